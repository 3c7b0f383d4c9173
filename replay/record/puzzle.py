"""A puzzle: one seat's choices in a hand, with the right plays and the replies to them."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, StrictBool, model_validator
from pydantic_core import PydanticCustomError

from replay.record.parts import MOST_TRICKS, CardList, Name, Part, Play, Prose, SomeCards
from replay.record.step import Step
from replay.record.study import MOST_ANSWERS

Theme: TypeAlias = Literal["guard", "dig", "feed", "draw", "throw", "bomb"]
THEMES: tuple[Theme, ...] = get_args(Theme)
MOST_TURNS = 8


class Turn(Part):
    """One question. Every play in `answers` is right, and the puzzle goes on with the first."""

    at: Step
    answers: Annotated[tuple[SomeCards, ...], Field(min_length=1, max_length=MOST_ANSWERS)]
    reason: Prose = ""


class Puzzle(Part):
    """It holds no hand, and is good only for the one that it was made from."""

    made_for: Annotated[Name, Field(description="A digest of that hand's cards, rules and play.")]
    at: Annotated[Step, Field(description="Where the puzzle leaves the hand's own play.")]
    turns: Annotated[tuple[Turn, ...], Field(min_length=1, max_length=MOST_TURNS)]
    plays: Annotated[
        tuple[Play, ...],
        Field(max_length=4 * MOST_TRICKS, description="The right plays and the replies. None if a hand is unknown."),
    ] = ()
    theme: Theme | None = None
    all_hands: Annotated[StrictBool, Field(description="It is solved with all four hands open.")] = False
    played: Annotated[CardList, Field(description="What was played at the table, at the first turn.")] = ()

    @model_validator(mode="after")
    def _asks_one_seat(self) -> Self:
        seats = {turn.at.seat for turn in self.turns}
        if len(seats) > 1 or None in seats or not self.at.seat:
            raise PydanticCustomError("record_bad_step", "no such step: {text}", {"text": self.at})
        return self

    @property
    def seat(self) -> int:
        return self.turns[0].at.seat or 0

    @property
    def was_missed(self) -> bool:
        """At the table."""
        right = [sorted(cards) for cards in self.turns[0].answers]
        return bool(self.played) and sorted(self.played) not in right
