"""Cards in one hand between which there is nothing to choose."""

from collections import Counter
from collections.abc import Mapping, Sequence

from replay.cards import POINTS, RANK_OF, Card, Cards
from replay.rules.order import Order
from replay.rules.units import SMALLEST_BOMB


def lowest_equals(order: Order, hand: Sequence[Card], rivals: Sequence[Card]) -> dict[Card, Card]:
    """For each card of the hand. Two are equal if neither can join a pair or bomb, they have the same suit and points,
    and each rival card compares with both in the same way.
    """
    copies, ranks = Counter(order.pair_key[card] for card in hand), Counter(RANK_OF[card] for card in hand)

    def kind(card: Card) -> object:
        if copies[order.pair_key[card]] > 1 or ranks[RANK_OF[card]] >= SMALLEST_BOMB:
            return card
        gaps = [order.height[rival] - order.height[card] for rival in order.of_suit(rivals, order.suit[card])]
        return order.suit[card], POINTS[card], sum(gap > 0 for gap in gaps), gaps.count(0)

    kinds = {card: kind(card) for card in order.sorted(hand)}
    lowest = {found: card for card, found in kinds.items()}
    return {card: lowest[kinds[card]] for card in hand}


def kind_of_play(equals: Mapping[Card, Card], cards: Cards) -> Cards:
    """The same for plays that differ only in equal cards."""
    return tuple(sorted(equals[card] for card in cards))
