"""What a coach adds to a hand."""

from collections.abc import Sequence
from typing import Annotated, Literal, Protocol, Self, TypeAlias, get_args

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from replay.record.parts import MOST_TRICKS, CardList, Name, Part, Play, Prose, SomeCards, any_from_memory
from replay.record.step import Step

Mark: TypeAlias = Literal["!", "!!", "?", "??", "!?", "?!"]
MARKS: tuple[Mark, ...] = get_args(Mark)
MOST_NOTES, MOST_QUIZZES, MOST_ANSWERS = 1000, 200, 100
MOST_VARIATIONS, DEEPEST_VARIATION = 200, 12
# The author of whatever the review adds.
ENGINE = "Koudi engine"


class Note(Part):
    at: Step = Step.START
    text: Prose = ""
    mark: Mark | None = None
    author: Name | None = None
    cards: CardList = ()


Notes: TypeAlias = Annotated[tuple[Note, ...], Field(max_length=MOST_NOTES)]


class Quiz(Part):
    """A question about the play at `at`. Every play in `answers` is right."""

    at: Step
    answers: Annotated[tuple[SomeCards, ...], Field(min_length=1, max_length=MOST_ANSWERS)]
    prompt: Prose = ""
    note: Prose = ""
    author: Name | None = None


Quizzes: TypeAlias = Annotated[tuple[Quiz, ...], Field(max_length=MOST_QUIZZES)]


class Variation(Part):
    """Other plays from the step `at` on. Its own notes, quizzes and variations name steps of the line that it makes."""

    at: Step
    plays: Annotated[tuple[Play, ...], Field(min_length=1, max_length=4 * MOST_TRICKS)]
    author: Name | None = None
    notes: Notes = ()
    quizzes: Quizzes = ()
    variations: Annotated[tuple["Variation", ...], Field(max_length=MOST_VARIATIONS)] = ()

    @model_validator(mode="after")
    def _names_its_cards(self) -> Self:
        if any_from_memory(self.plays):
            raise PydanticCustomError("record_vague_variation", "a variation's cards must be named")
        return self


class _Line(Protocol):
    @property
    def quizzes(self) -> Sequence[Quiz]: ...

    @property
    def variations(self) -> Sequence[Variation]: ...


def count_quizzes(line: _Line) -> int:
    """Of a hand or a variation, with those of all the variations in it."""
    return len(line.quizzes) + sum(map(count_quizzes, line.variations))


def check_size(variations: Sequence[Variation]) -> None:
    count, level = 0, list(variations)
    for _ in range(DEEPEST_VARIATION):
        count += len(level)
        level = [child for variation in level for child in variation.variations]
    if level or count > MOST_VARIATIONS:
        limits = {"limit": MOST_VARIATIONS, "depth": DEEPEST_VARIATION}
        raise PydanticCustomError("record_too_many_variations", "too many variations", limits)
