"""What people say about a hand, and the ways in which it can be known or end without all its tricks."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, StrictBool, StrictInt, model_validator
from pydantic_core import PydanticCustomError

from replay.record.parts import MOST_TRICKS, Name, Part, Points, Prose, Seat, Shape
from replay.rules.options import Amount, Rank, Side

Figure: TypeAlias = Annotated[StrictInt, Field(ge=-(10**9), le=10**9)]
Payments: TypeAlias = Annotated[tuple[Figure, ...], Field(min_length=4, max_length=4)]
TrickNumber: TypeAlias = Annotated[StrictInt, Field(ge=1, le=MOST_TRICKS)]
CLAIMABLE = ("defender_total", "kitty_multiplier", "winner", "payments", "trick_winner", "next_level", "next_banker")


class Claim(Part):
    """What one person says. Each figure given is judged by itself."""

    seat: Seat | None = None
    defender_total: Figure | None = None
    kitty_multiplier: Figure | None = None
    winner: Side | None = None
    payments: Payments | None = None
    trick: TrickNumber | None = None
    trick_winner: Seat | None = None
    next_level: Rank | None = None
    side: Annotated[Side | None, Field(description="Whose next level is meant, if not that of the seat's side.")] = None
    next_banker: Seat | None = None

    @property
    def fits_format_1(self) -> bool:
        return self.model_fields_set.isdisjoint(("next_level", "side", "next_banker"))

    def figures(self) -> dict[str, Any]:
        return {name: value for name in CLAIMABLE if (value := getattr(self, name)) is not None}

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.figures() or (self.trick is None) != (self.trick_winner is None):
            raise PydanticCustomError("record_empty_claim", "a claim needs a figure")
        if self.next_level and not (self.seat or self.side):
            raise PydanticCustomError("record_whose_level", "say whose level is meant")
        return self


class Incident(Part):
    """Something that no card shows, such as a look at the kitty."""

    text: Prose
    seat: Seat | None = None
    trick: TrickNumber | None = None


class Decision(Part):
    """An organiser's final word. With only a winner, the other side pays the smallest stake."""

    reason: Prose
    by: Name | None = None
    winner: Side | None = None
    payments: Payments | None = None


class Ending(Part):
    """A hand that stopped early: `seat` conceded (认输) or claimed the rest (摊牌), or it was redealt (重发)."""

    kind: Literal["concede", "claim", "redeal"]
    seat: Seat | None = None
    stake: Annotated[Amount | None, Field(description="For a concession: the stake that the table set.")] = None
    accepted: Annotated[StrictBool, Field(description="If false, play went on.")] = True
    won_with: Shape | None = None

    @model_validator(mode="after")
    def _names_a_seat(self) -> Self:
        if self.kind != "redeal" and self.seat is None:
            raise PydanticCustomError("record_ending_needs_seat", "say who ended the hand")
        return self


class Figures(Part):
    """A hand known only by its totals."""

    defender_points: Points
    kitty_points: Points = 0
    last_trick: Side = "banker"
    won_with: Shape | None = None
