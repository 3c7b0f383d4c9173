"""The forms that correct a record. Each is filled from a hand, and makes the corrected one."""

import datetime
from dataclasses import dataclass, field
from typing import Self

from replay.cards import Card, Cards
from replay.formats import calculator_input
from replay.formats.typed.fields import cards_in, items_in
from replay.formats.typed.names import Names
from replay.formats.typed.phrases import cards_text
from replay.problems import refusal
from replay.record import corrections, omissions
from replay.record.corrections import Spot
from replay.record.hand import Hand
from replay.record.parts import Forgotten, MissedTrick, Play, Shape
from replay.referee.judge import Judgement, judge
from replay.rules.options import Side
from replay.rules.seats import SEATS, SEATS_AFTER
from replay.wording.words import Words
from replay.workspace.drafts import reworded
from replay.workspace.table_form import refuse_shared_name


def _told(text: str) -> Cards:
    return tuple(cards_in(text, vague=True))


def _as_typed(cards: Cards | None, words: Words) -> str:
    return cards_text(cards, words) if cards else ""


def _some_cards(text: str, words: Words) -> Cards:
    if not text.strip():
        raise refusal("fill_in", text=words("correct.cards"))
    return _told(text)


@dataclass
class PlayForm:
    trick: int
    place: int
    seat: int
    cards: str
    attempt: str

    @classmethod
    def of(cls, trick: int, place: int, play: Play, words: Words) -> Self:
        return cls(trick, place, play.seat, _as_typed(play.cards, words), _as_typed(play.attempt, words))

    def applied(self, hand: Hand, words: Words) -> Hand:
        cards = _some_cards(self.cards, words)
        return corrections.with_play(hand, self.trick, self.place, self.seat, cards, _told(self.attempt))


@dataclass
class MissedTrickForm:
    trick: int
    winner: int
    points: int

    def applied(self, hand: Hand, words: Words) -> Hand:
        return corrections.with_missed_trick(hand, self.trick, self.winner, self.points)


@dataclass
class GapForm:
    trick: int
    count: int | None
    defender_points: int | None
    last_trick: Side | None

    @classmethod
    def of(cls, trick: int, gap: Forgotten) -> Self:
        return cls(trick, gap.count, gap.defender_points, gap.last_trick)

    def applied(self, hand: Hand, words: Words) -> Hand:
        return corrections.with_gap(
            hand,
            self.trick,
            forgotten=self.count or True,
            defender_points=self.defender_points,
            last_trick=self.last_trick,
        )


@dataclass
class MissingPlayForm:
    trick: int
    seat: int
    cards: str = ""
    leads: bool = False

    def applied(self, hand: Hand, words: Words) -> Hand:
        play = Play(seat=self.seat, cards=_some_cards(self.cards, words))
        return omissions.with_play_added(hand, self.trick, play, leads=self.leads)


@dataclass
class MissingTrickForm:
    """`plays` are by seat. Without any, the trick is known by its `winner` and `points` alone."""

    number: int
    leader: int
    plays: list[str] = field(default_factory=lambda: [""] * len(SEATS))
    winner: int | None = None
    points: int = 0

    def applied(self, hand: Hand, words: Words) -> Hand:
        typed = {seat: self.plays[seat - 1] for seat in (self.leader, *SEATS_AFTER[self.leader])}
        plays = tuple(Play(seat=seat, cards=_told(text)) for seat, text in typed.items() if text.strip())
        if plays:
            return omissions.with_trick_added(hand, self.number, plays)
        if self.winner is None:
            raise refusal("fill_in", text=words("missing.cards_or_winner"))
        return omissions.with_trick_added(hand, self.number, MissedTrick(winner=self.winner, points=self.points))


@dataclass
class WrongCopyForm:
    wrong: Spot
    right: Card

    def applied(self, hand: Hand, words: Words) -> Hand:
        if self.wrong not in corrections.spots(hand):
            raise refusal("fill_in", text=words("correct.which_copy"))
        return corrections.with_card(hand, self.wrong, self.right)


@dataclass
class SwapForm:
    first: Spot | None = None
    second: Spot | None = None

    def applied(self, hand: Hand, words: Words) -> Hand:
        written = set(corrections.spots(hand))
        if self.first not in written or self.second not in written:
            raise refusal("fill_in", text=words("correct.second" if self.first in written else "correct.first"))
        return corrections.with_swap(hand, self.first, self.second, judge(hand).contract.banker)


@dataclass
class ContractForm:
    banker: int | None
    trump: str | None
    bid: int | None
    level: str
    buried: str

    @classmethod
    def of(cls, judgement: Judgement, words: Words) -> Self:
        contract, buried = judgement.contract, _as_typed(judgement.hand.buried, words)
        return cls(contract.banker, contract.trump, contract.bid, contract.level, buried)

    def applied(self, hand: Hand, words: Words) -> Hand:
        """What the auction gave is written into the record only if it is changed."""
        contract = judge(hand).contract
        chosen = {"banker": self.banker, "trump": self.trump, "bid": self.bid, "level": self.level}
        changes = {name: value for name, value in chosen.items() if value != getattr(contract, name)}
        return hand.changed(**changes, buried=_told(self.buried) or None)


@dataclass
class TotalsForm:
    """For a hand that is known only by its totals."""

    defender_points: int
    kitty_points: int
    last_trick: Side
    won_with: Shape
    not_trump: bool
    placings: str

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
            PlacingsForm.of(hand).placings,
        )

    def applied(self, hand: Hand, words: Words) -> Hand:
        assert hand.figures is not None
        shape = self.won_with.changed(trump=False) if self.not_trump else self.won_with
        figures = hand.figures.changed(
            defender_points=self.defender_points, kitty_points=self.kitty_points, last_trick=self.last_trick
        )
        if shape != (figures.won_with or Shape()):
            figures = figures.changed(won_with=shape)
        return PlacingsForm(self.placings).applied(hand.changed(figures=figures), words)


@dataclass
class PlacingsForm:
    placings: str

    @classmethod
    def of(cls, hand: Hand) -> Self:
        return cls(" ".join(map(str, hand.finish_order or ())))

    def applied(self, hand: Hand, words: Words) -> Hand:
        if not self.placings.strip():
            return hand.changed(finish_order=None)
        (order,) = calculator_input.placings(self.placings, Names(hand.players))
        return hand.changed(finish_order=order)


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


@dataclass
class RememberedForm:
    """What only a hand from memory states: its totals, and the cards that each seat held."""

    table_points: int | None
    kitty_points: int | None
    held: list[str]

    @classmethod
    def of(cls, hand: Hand, words: Words) -> Self:
        held = [words.cards(cards) for cards in hand.held or [()] * len(SEATS)]
        return cls(hand.table_points, hand.kitty_points, held)

    def applied(self, hand: Hand, words: Words) -> Hand:
        held = [cards_in(text) for text in self.held]
        return hand.changed(
            table_points=self.table_points, kitty_points=self.kitty_points, held=held if any(held) else None
        )


@dataclass
class WinnerForm:
    trick: int
    seat: int | None

    def applied(self, hand: Hand, words: Words) -> Hand:
        return corrections.with_winner(hand, self.trick, self.seat)
