"""All that one seat knew when it had to play. The engine is given nothing else."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from replay.analysis.goal import Goal
from replay.cards import Card, Cards, all_named, is_named, without
from replay.referee.memory.facts import Span
from replay.rules.order import Order
from replay.rules.seats import SEATS, SEATS_AFTER, bankers_side
from replay.rules.units import Lead, read_lead
from replay.rules.vague import VaguePlay, choices_for, is_bomb, leaves_suit, readings, suits_in, sure_suit

NOBODY = 0  # as the burier of a kitty that is still as it was dealt


class SeenPlay(NamedTuple):
    """`told` has what each card may be, and `attempt` is a throw that was sent back."""

    seat: int
    cards: Cards
    told: VaguePlay
    attempt: Cards = ()

    @classmethod
    def alone(cls, order: Order, seat: int, cards: Cards) -> "SeenPlay":
        """For cards that mean the same in any trick, as small cards and discards do not."""
        return cls(seat, cards, VaguePlay(tuple(choices_for(order, card) for card in cards)))


class SeenTrick(NamedTuple):
    """A trick, or a gap whose plays are all "any card". `winners` may have taken it, and `points` is a missed one's."""

    plays: tuple[SeenPlay, ...]
    winners: tuple[int, ...] = SEATS
    is_gap: bool = False
    points: int | None = None


class Sighting(NamedTuple):
    """Cards that a seat had at the start of the trick with this index, unless it buried them."""

    seat: int
    since: int
    cards: Cards
    may_be_buried: bool = False


class Kitty(NamedTuple):
    """`cards` are vague but for the seat that buried them. An ending may give only the `points`."""

    burier: int
    cards: Cards
    points: int | None = None


class SeatView(NamedTuple):
    """`deck` has the cards that were in play where the record starts, and `counts` the size of each hand now."""

    order: Order
    banker: int
    bid: int | None
    seat: int
    hand: Cards
    counts: tuple[int, ...]
    deck: Cards
    kitty: Kitty
    tricks: tuple[SeenTrick, ...] = ()
    on_table: tuple[SeenPlay, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    starting_points: int = 0  # the defenders', where the record starts
    defender_points: Span = Span(0, 0)
    fines: int = 0
    out: tuple[int, ...] = ()

    @property
    def bankers(self) -> tuple[int, ...]:
        return bankers_side(self.order.rules, self.banker)

    @property
    def goal(self) -> Goal:
        """With no points in the kitty, since each imagined deal has its own."""
        return Goal(self.order.rules, 0, self.bid)

    @property
    def sign(self) -> int:
        """1 if this seat wants the defenders' figures high, and -1 if low."""
        return -1 if self.seat in self.bankers else 1

    @property
    def leader(self) -> int:
        return self.on_table[0].seat if self.on_table else self.seat

    @property
    def lead(self) -> Lead | None:
        """What is to be followed. A vague single card is read as any one that it may be, all being of one suit."""
        if not self.on_table:
            return None
        cards = self.on_table[0].cards
        if not all_named(cards):
            cards = next(readings(self.order, self.on_table[0].told, frozenset()))
        return read_lead(self.order, cards)

    @property
    def to_come(self) -> list[int]:
        """The seats that play after this one in the open trick."""
        played = {play.seat for play in self.on_table}
        return [seat for seat in SEATS_AFTER[self.seat] if seat not in played and self.counts[seat - 1]]

    def is_ally(self, seat: int) -> bool:
        return (seat in self.bankers) == (self.seat in self.bankers)

    def every_trick(self) -> tuple[SeenTrick, ...]:
        return (*self.tricks, SeenTrick(self.on_table))


@lru_cache(maxsize=256)
def unplaced(view: SeatView) -> Cards:
    """The cards that it cannot place: in the other hands, in the kitty, or played where the record is vague."""
    played = [card for trick in view.every_trick() for play in trick.plays for card in play.cards]
    placed: list[Card] = [*view.hand, *filter(is_named, (*played, *view.kitty.cards))]
    return view.order.sorted(without(view.deck, placed))


@lru_cache(maxsize=1024)
def _failures_to_follow(order: Order, plays: tuple[SeenPlay, ...]) -> tuple[tuple[int, str], ...]:
    """Each seat that played off the suit led, with that suit."""
    if not plays or (all_named(plays[0].cards) and not read_lead(order, plays[0].cards).units):
        return ()
    lead = plays[0]
    suit = sure_suit(order, lead.told)
    if suit is None:
        return ()
    return tuple(
        (play.seat, suit)
        for play in plays[1:]
        if len(play.cards) <= len(lead.cards) and not is_bomb(order, play.told) and leaves_suit(order, play.told, suit)
    )


class Void(NamedTuple):
    """A seat has had none of a suit since the end of the trick with this index."""

    seat: int
    suit: str
    since: int


@lru_cache(maxsize=256)
def shown_voids(view: SeatView) -> tuple[Void, ...]:
    """Every play is taken as legal, until the seat shows a card of the suit after all."""
    tricks, order = view.every_trick(), view.order
    found = []
    for index, trick in enumerate(tricks):
        for seat, suit in () if trick.is_gap else _failures_to_follow(order, trick.plays):
            later = set(_suits_played(order, tricks[index + 1 :], seat))
            if suit not in later and not (seat == view.seat and order.holds(view.hand, suit)):
                found.append(Void(seat, suit, index))
    return tuple(found)


def _suits_played(order: Order, tricks: Sequence[SeenTrick], seat: int) -> Iterator[str]:
    for trick in tricks:
        yield from _sure_suits(order, trick.plays).get(seat, ())


@lru_cache(maxsize=1024)
def _sure_suits(order: Order, plays: tuple[SeenPlay, ...]) -> dict[int, set[str]]:
    found = {}
    for play in plays:
        each = [suits_in(order, choices) for choices in play.told.cards]
        found[play.seat] = {min(suits) for suits in each if len(suits) == 1}
    return found
