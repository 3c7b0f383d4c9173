"""What the referee finds in a hand from memory, beyond what it finds in any hand."""

from typing import Literal, NamedTuple, TypeAlias

from replay.cards import Card, Cards
from replay.record.parts import Shape
from replay.rules.options import Side
from replay.rules.units import Lead


class Span(NamedTuple):
    """The least and the most that a figure can be."""

    least: int
    most: int

    @property
    def exact(self) -> int | None:
        return self.least if self.least == self.most else None

    @property
    def width(self) -> int:
        return self.most - self.least

    def __str__(self) -> str:
        return f"{self.least}–{self.most}" if self.width else str(self.least)

    def holds(self, value: int) -> bool:
        return self.least <= value <= self.most


class Ranges(NamedTuple):
    """A range for each figure of the score that the record leaves open. `payments` is by seat."""

    defender_points: Span | None = None
    kitty_points: Span | None = None
    kitty_multiplier: Span | None = None
    defender_total: Span | None = None
    banker_total: Span | None = None
    payments: tuple[Span, ...] | None = None
    level_gain: Span | None = None


QuestionCode: TypeAlias = Literal[
    "who_won", "which_card", "table_points", "kitty_points", "last_trick", "won_with", "finish_order"
]
Answer: TypeAlias = int | Card | Side | Shape | tuple[int, ...]


class Question(NamedTuple):
    """The one fact that would best settle what is open. `answers` has the likely ones, where they are few.

    | code | an answer is | and goes into the record as |
    |---|---|---|
    | `who_won` | a seat | `won` on that seat's play in `trick` |
    | `which_card` | a named card | the vague `card` in the play of `seat` in `trick` |
    | `table_points`, `kitty_points` | points | the hand's field of that name |
    | `last_trick`, `won_with` | a side, a `Shape` | the field of that name on the gap that holds `trick` |
    | `finish_order` | seats | the hand's `finish_order` |
    """

    code: QuestionCode
    trick: int | None = None
    seat: int | None = None
    card: Card | None = None
    answers: tuple[Answer, ...] = ()


class RecalledTrick(NamedTuple):
    """A finished trick of a hand from memory, or a forgotten stretch of `span` trick numbers.

    It starts with the fields of a `TrickResult`, but `winner` and `points` are None where they are open, `plays` may
    hold vague cards, and `lead` is None unless every card is named. A stretch's winner is that of its last trick.
    """

    number: int
    winner: int | None
    points: int | None
    seats: tuple[int, ...]
    plays: tuple[Cards, ...]
    lead: Lead | None
    span: int
    possible_winners: tuple[int, ...]
    point_range: Span
    to_defenders: Span
    to_banker: Span
    running_total: Span  # the defenders' points once it is over
