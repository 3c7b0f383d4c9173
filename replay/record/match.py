"""Hands in order."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from replay.record.hand import Game, Hand, Overrides
from replay.record.parts import Name, Part, Players, Prose
from replay.rules.format_1 import fit_format_1
from replay.rules.options import Rank

MOST_HANDS = 500
# A hand that lacks one of these takes the match's.
SHARED_FIELDS = ("game", "players", "rules", "date")


class MatchHeading(Part):
    """All that a match says besides its hands."""

    format: Literal[1, 2] = 1
    id: Name | None = None
    title: Prose | None = None
    date: datetime.date | None = None
    game: Game | None = None
    rules: Overrides = Field(default_factory=dict)
    players: Players | None = None
    levels: Annotated[
        tuple[Rank, ...], Field(min_length=2, max_length=2, description="Where seats 1 and 3, and 2 and 4, start.")
    ] = ("2", "2")


class Match(MatchHeading):
    hands: Annotated[tuple[Hand, ...], Field(min_length=1, max_length=MOST_HANDS)]

    @model_validator(mode="after")
    def _takes_its_hands_format(self) -> Self:
        self.__dict__["format"] = max(hand.format for hand in self.hands) if fit_format_1(self.rules) else 2
        return self


class MatchHands(tuple[Hand, ...]):
    """A match's hands, which remember their match so that saving them loses nothing."""

    match: Match

    @classmethod
    def of(cls, match: Match) -> Self:
        hands = cls(match.hands)
        hands.match = match
        return hands


def in_match_order(hands: Sequence[Hand | None]) -> list[Hand | None]:
    """Calls pick the banker only until a hand has been played, so later hands are marked as not the first."""
    marked, under_way = [], False
    for hand in hands:
        unmarked = hand and under_way and hand.calls is not None and hand.first_hand is None
        marked.append(hand.changed(first_hand=False) if hand and unmarked else hand)
        under_way |= not (hand and hand.accepted_ending and hand.accepted_ending.kind == "redeal")
    return marked
