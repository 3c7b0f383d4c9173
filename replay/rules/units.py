"""Singles, pairs, tractors and bombs, and what a lead is made of."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from replay.cards import JOKERS, RANK_OF, TRUMP, Card, Cards, without
from replay.rules.order import Order

LeadKind: TypeAlias = Literal["single", "pair", "tractor", "throw", "bomb", "illegal"]
SMALLEST_BOMB = 4
_FOUR_JOKERS = (99, 0)


class Unit(NamedTuple):
    """A single (no pairs), a pair or a tractor. Its height is that of its top card."""

    pairs: int
    height: int
    cards: Cards


class Lead(NamedTuple):
    """What the followers must answer. `suit` is None for a suitless lead, a bomb and an illegal lead."""

    kind: LeadKind
    cards: Cards
    suit: str | None = None
    units: tuple[Unit, ...] = ()
    pairs: int = 0
    tractors: tuple[int, ...] = ()


def pairs_in(order: Order, cards: Sequence[Card]) -> list[Unit]:
    """As many separate pairs as the cards make, highest first."""
    if order.rules.pairs == "none":
        return []
    height, pair_key = order.height, order.pair_key
    unmatched: dict[str, Card] = {}
    pairs = []
    # Cards of one rank may differ in height, and the higher pair up first. Copies need no sorting.
    for card in sorted(cards, key=height.__getitem__, reverse=True) if order.rules.pairs == "same_rank" else cards:
        key = pair_key[card]
        if key in unmatched:
            top = unmatched.pop(key)
            pairs.append(Unit(1, height[top], (top, card)))
        else:
            unmatched[key] = card
    pairs.sort(reverse=True)
    return pairs


def runs(order: Order, pairs: Sequence[Unit], length: int) -> Iterator[list[Unit]]:
    """Each stretch of `length` consecutive steps that these pairs cover, highest first."""
    on_step = {pair.height: pair for pair in pairs if length == 1 or pair.height in order.tractor_heights}
    for top in on_step:
        steps = range(top, top - length, -1)
        if all(step in on_step for step in steps):
            yield [on_step[step] for step in steps]


def longest_run(order: Order, pairs: Sequence[Unit], most: int) -> int:
    """The most pairs, up to `most`, that link."""
    length = min(1, len(pairs))
    while length < most and any(runs(order, pairs, length + 1)):
        length += 1
    return length


def joined(run: Sequence[Unit]) -> Unit:
    return Unit(len(run), run[0].height, tuple(card for pair in run for card in pair.cards))


def remaining(pairs: Sequence[Unit], used: Iterable[Unit]) -> list[Unit]:
    left = list(pairs)
    for pair in used:
        left.remove(pair)
    return left


def singles(order: Order, cards: Iterable[Card]) -> list[Unit]:
    return sorted((Unit(0, order.height[card], (card,)) for card in cards), reverse=True)


def split(order: Order, cards: Sequence[Card]) -> tuple[Unit, ...]:
    """Cards as units: the longest first, and the highest among those."""
    units = []
    pairs = pairs_in(order, cards)
    if not pairs or len(cards) == 2:
        return tuple(pairs or singles(order, cards))
    while (length := longest_run(order, pairs, len(pairs))) > 1:
        run = next(runs(order, pairs, length))
        units.append(joined(run))
        pairs = remaining(pairs, run)
    units += pairs
    return (*units, *singles(order, without(cards, (card for unit in units for card in unit.cards))))


def highest_unit(order: Order, cards: Sequence[Card], pairs: int) -> Unit | None:
    """The highest unit of this many pairs that the cards can make."""
    if pairs == 0:
        top = max(cards, key=order.height.__getitem__, default=None)
        return Unit(0, order.height[top], (top,)) if top else None
    held = pairs_in(order, cards)
    if len(held) < pairs:
        return None
    run = next(runs(order, held, pairs), None)
    return joined(run) if run else None


def bomb_strength(order: Order, cards: Sequence[Card]) -> tuple[int, int] | None:
    """A key that is higher for the better bomb, or None if the cards are no bomb."""
    if len(cards) < SMALLEST_BOMB or order.rules.bombs == "none":
        return None
    ranks = {RANK_OF[card] for card in cards}
    if ranks.issubset(JOKERS):
        return _FOUR_JOKERS
    return (len(cards), order.bomb_height.get(ranks.pop(), -1)) if len(ranks) == 1 else None


@lru_cache(maxsize=1 << 14)
def read_lead(order: Order, cards: Cards) -> Lead:
    if len(cards) == 1:
        return Lead("single", cards, order.suit[cards[0]], (Unit(0, order.height[cards[0]], cards),))
    if bomb_strength(order, cards):
        return Lead("bomb", cards)
    rules, suit, units = order.rules, order.common_suit(cards), split(order, cards)
    kind: LeadKind
    if len(units) == 1 and (suit or rules.pairs == "same_rank"):
        kind = "pair" if len(cards) == 2 else "tractor"
    elif suit and rules.may_throw(suit == TRUMP):
        kind = "throw"
    else:
        return Lead("illegal", cards)
    lengths = [unit.pairs for unit in units]
    return Lead(kind, cards, suit, units, sum(lengths), tuple(length for length in lengths if length > 1))
