"""The forms that correct what the editor has no cards for. Each is filled from a hand, and makes the corrected one."""

import datetime
from dataclasses import dataclass
from typing import Self

from replay.formats import calculator_input
from replay.formats.typed.fields import items_in
from replay.formats.typed.names import Names
from replay.record.hand import Hand
from replay.record.parts import Shape
from replay.referee.judge import Judgement, judge
from replay.rules.options import Side
from replay.rules.seats import SEATS
from replay.wording.words import Words
from replay.workspace.drafts import reworded
from replay.workspace.placings import Placings
from replay.workspace.table_form import refuse_shared_name


@dataclass
class ContractForm:
    """For a hand that is known only by its totals."""

    banker: int | None
    trump: str | None
    bid: int | None
    level: str
    defenders_level: str | None = None

    @classmethod
    def of(cls, judgement: Judgement) -> Self:
        contract = judgement.contract
        return cls(contract.banker, contract.trump, contract.bid, contract.level, judgement.hand.defenders_level)

    def applied(self, hand: Hand, words: Words) -> Hand:
        """What the auction gave is written into the record only if it is changed."""
        contract = judge(hand).contract
        chosen = {"banker": self.banker, "trump": self.trump, "bid": self.bid, "level": self.level}
        changes = {name: value for name, value in chosen.items() if value != getattr(contract, name)}
        return hand.changed(defenders_level=self.defenders_level, **changes)


@dataclass
class TotalsForm(Placings):
    """For a hand that is known only by its totals."""

    defender_points: int
    kitty_points: int
    last_trick: Side
    won_with: Shape
    not_trump: bool
    placings: str
    with_jack: bool = False

    @classmethod
    def of(cls, hand: Hand) -> Self:
        figures = hand.figures
        assert figures is not None
        shape = figures.won_with or Shape()
        return cls(
            figures.defender_points,
            figures.kitty_points,
            figures.last_trick,
            shape.changed(trump=None),
            not shape.trump,
            " ".join(map(str, hand.finish_order or ())),
            bool(hand.won_with_jack),
        )

    def applied(self, hand: Hand, words: Words) -> Hand:
        assert hand.figures is not None
        shape = self.won_with.changed(trump=False) if self.not_trump else self.won_with
        figures = hand.figures.changed(
            defender_points=self.defender_points, kitty_points=self.kitty_points, last_trick=self.last_trick
        )
        if shape != (figures.won_with or Shape()):
            figures = figures.changed(won_with=shape)
        if self.with_jack != bool(hand.won_with_jack):
            hand = hand.changed(won_with_jack=self.with_jack)
        if not self.placings.strip():
            return hand.changed(figures=figures, finish_order=None)
        (order,) = calculator_input.placings(self.placings, Names(hand.players))
        return hand.changed(figures=figures, finish_order=order)


@dataclass
class DetailsForm:
    title: str
    date: datetime.date | None
    tags: str
    names: list[str]
    renames_on_sheet: bool = True

    @classmethod
    def of(cls, hand: Hand, words: Words) -> Self:
        return cls(words.prose(hand.title), hand.date, ", ".join(hand.tags), list(hand.players or [""] * len(SEATS)))

    def applied(self, hand: Hand, words: Words) -> Hand:
        # A tag may hold a comma, so the tags are read again only if they were changed.
        tags = hand.tags if self.tags == ", ".join(hand.tags) else items_in(self.tags)
        names = [name.strip() for name in self.names]
        if tuple(names) != hand.players:
            refuse_shared_name(names)
        return hand.changed(
            title=reworded(hand.title, self.title, words),
            date=self.date,
            tags=tags or None,
            players=names if any(names) else None,
        )
