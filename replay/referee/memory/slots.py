"""Lists who held what, and the slots. Every card of the deck lay in one: in a play, in the kitty, or unseen."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from replay.cards import ANY_CARD, DISCARD, SMALL_CARD, Card, Cards, is_named
from replay.problems import refusal
from replay.referee.burials import held_at_start
from replay.referee.memory.outline import Outline
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.rules.vague import Choices, choices_for, trick_choices

# In place of a seat: the kitty, and the tricks before a position.
KITTY, EARLIER = 0, -1


class Slot(NamedTuple):
    """`stretch` is None for a card that no play shows."""

    seat: int
    stretch: int | None
    told: Card


class Holding(NamedTuple):
    """Cards that a seat had at the start of stretch `since`.

    With `or_in`, they were seen before play, and may since have gone into the kitty or the earlier tricks.
    """

    seat: int
    since: int
    cards: Cards
    or_in: tuple[int, ...] = ()


def slots_of(outline: Outline, order: Order, trump_known: bool) -> Iterator[tuple[Slot, Choices]]:
    """The plays in order, then the kitty, then what is unseen."""
    hand, rules = outline.hand, outline.rules
    count = 0
    for index, stretch in enumerate(outline.stretches):
        for play, vague in zip(
            stretch.plays, trick_choices(order, [play.cards for play in stretch.plays]), strict=True
        ):
            for told, choices in zip(play.cards, vague.cards, strict=True):
                count += 1
                yield Slot(play.seat, index, told), choices
    buried = (ANY_CARD,) * rules.kitty if hand.last_buried is None else hand.last_buried
    for told in buried:
        yield Slot(KITTY, None, told), choices_for(order, told if trump_known else _whatever_is_trump(told))
    unseen = dict(outline.hidden)
    unseen[EARLIER] = len(rules.deck) - count - len(buried) - sum(outline.hidden.values())
    if unseen[EARLIER] < 0:
        raise refusal("kitty_too_large", path="buried", count=len(buried), most=len(buried) + unseen[EARLIER])
    for seat, hidden in unseen.items():
        yield from [(Slot(seat, None, ANY_CARD), choices_for(order, ANY_CARD))] * hidden


def _whatever_is_trump(told: Card) -> Card:
    """Without a trump suit, a card's suit says too little to rely on."""
    if told.endswith(SMALL_CARD):
        return SMALL_CARD
    return told if is_named(told) or told.startswith((ANY_CARD, DISCARD)) else ANY_CARD


def holdings_of(outline: Outline) -> list[Holding]:
    """The surest first: a card that was held late in the hand was held before that too."""
    hand, banker = outline.hand, outline.banker
    found = []
    for index, stretch in reversed(list(enumerate(outline.stretches))):
        found += [Holding(play.seat, index + 1, play.kept) for play in stretch.plays if play.kept]
        found += [Holding(play.seat, index, play.attempt) for play in stretch.plays if play.attempt]
    if hand.position:
        found += [Holding(seat, 0, hand.position.hands[seat - 1]) for seat in SEATS]
    if hand.exchanges and not hand.position:
        least = held_at_start(hand, outline.rules, banker).least
        found += [Holding(seat, 0, tuple(cards)) for seat, cards in least.items()]
    elif hand.deal:
        found += [Holding(seat, 0, hand.deal.hands[seat - 1]) for seat in SEATS if seat != banker]
    for seat, cards in zip(SEATS, hand.held or (), strict=False):
        if not hand.position and len(cards) > outline.sizes[seat]:
            raise refusal("hand_size", path="held", seat=seat, count=len(cards), due=outline.sizes[seat])
        found.append(Holding(seat, 0, cards, (EARLIER,) if hand.position else ()))
    if not hand.position and not hand.exchanges:
        shows = [(call.seat, call.cards) for call in hand.calls or ()]
        shows += [(banker, (hand.shown,))] if hand.shown else []
        found += [Holding(seat, 0, cards, (KITTY,) if seat == banker else ()) for seat, cards in shows]
    return found


def held_copies(holdings: list[Holding]) -> Iterator[tuple[Card, Holding]]:
    """Each named copy that was held, once. Two sightings of a card in one hand may be of the same copy."""
    seen: Counter[tuple[int, Card]] = Counter()
    for holding in holdings:
        for card, count in Counter(filter(is_named, holding.cards)).items():
            while seen[holding.seat, card] < count:
                seen[holding.seat, card] += 1
                yield card, holding
