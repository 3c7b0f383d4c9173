"""What the referee finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from replay.cards import Cards
from replay.rules.presets import Source
from replay.rules.units import Lead


@dataclass(frozen=True)
class Violation:
    """A broken rule. `trick` is 0 before play; `proof` lies with `proof_seat`; `legal` could have been played."""

    code: str
    trick: int
    seat: int
    cards: Cards = ()
    proof: Cards = ()
    proof_seat: int | None = None
    legal: Cards = ()
    source: Source = "text"
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def legal_seat(self) -> int:
        """Who could have played `legal`: after a play out of turn, the seat that was due."""
        return int(self.facts.get("due_seat", self.seat)) if self.legal else self.seat


class TrickResult(NamedTuple):
    """A finished trick. A missed one has no seats, plays or lead."""

    number: int
    winner: int
    points: int
    seats: tuple[int, ...] = ()
    plays: tuple[Cards, ...] = ()
    lead: Lead | None = None


class Fine(NamedTuple):
    """A throw that was sent back, and its effect on the defenders' total."""

    trick: int
    seat: int
    points: int


class Remark(NamedTuple):
    """Something that the reader of a verdict should know: what could not be checked, or what is still needed."""

    code: str
    facts: Mapping[str, Any]


class LedgerLine(NamedTuple):
    """One line of the ledger. The columns above `total` add up to it; the lines below draw conclusions.

    A conclusion is `overturned` if a penalty or a decision further down replaces it.
    """

    kind: str
    code: str
    facts: Mapping[str, Any]
    defenders: int | None = None
    banker: int | None = None
    overturned: bool = False
