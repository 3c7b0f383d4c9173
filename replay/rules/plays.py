"""Lists the legal plays. Lazily, since a two-deck hand can have millions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from replay.cards import JOKERS, RANK_OF, Card, Cards, without
from replay.rules.following import breach_of, pairs_owed, simple_follow
from replay.rules.order import Order
from replay.rules.throws import stoppers
from replay.rules.units import SMALLEST_BOMB, Lead, bomb_strength, highest_unit, read_lead


def legal_leads(order: Order, hand: Sequence[Card], others: Mapping[int, Sequence[Card]]) -> Iterator[Cards]:
    """Units, bombs, then the throws that none of the `others` can stop."""
    yield from unit_leads(order, hand)
    yield from bombs(order, hand)
    if order.rules.throws == "none":
        return
    for suit in dict.fromkeys(order.suit[card] for card in order.sorted(hand)):
        usable = _throwable(
            order, order.of_suit(hand, suit), order.of_suit((c for h in others.values() for c in h), suit)
        )
        for size in range(2, len(usable) + 1):
            for cards in selections(order, usable, size):
                lead = read_lead(order, cards)
                if lead.kind == "throw" and not stoppers(order, lead, others):
                    yield cards


def _throwable(order: Order, ours: list[Card], theirs: list[Card]) -> list[Card]:
    """Leaves out cards that could only be beaten singles."""
    top = highest_unit(order, theirs, 0)
    copies = Counter(order.pair_key[card] for card in ours)
    return [card for card in ours if not top or order.height[card] >= top.height or copies[order.pair_key[card]] > 1]


def unit_leads(order: Order, hand: Sequence[Card]) -> Iterator[Cards]:
    """Every single, pair and tractor."""
    held = order.sorted(hand)
    yield from ((card,) for card in dict.fromkeys(held))
    if order.rules.pairs == "none":
        return
    on_step: dict[int, list[Cards]] = {}
    for group in _groups(held, order.pair_key):
        for pair in dict.fromkeys(combinations(group, 2)):
            on_step.setdefault(order.height[pair[0]], []).append(pair)
            yield pair
    seen = set()
    for top in on_step:
        bottom = top - 1
        while bottom in on_step:
            for run in product(*(on_step[step] for step in range(top, bottom - 1, -1))):
                cards = order.sorted(card for pair in run for card in pair)
                if cards not in seen and not without(cards, held) and read_lead(order, cards).kind == "tractor":
                    seen.add(cards)
                    yield cards
            bottom -= 1


def bombs(order: Order, hand: Sequence[Card]) -> Iterator[Cards]:
    if order.rules.bombs == "none":
        return
    for group in _groups(hand, _BOMB_KEY):
        for size in range(SMALLEST_BOMB, len(group) + 1):
            yield from selections(order, group, size)


def legal_follows(order: Order, lead: Lead, hand: Sequence[Card]) -> Iterator[Cards]:
    # One is built directly, so that the first comes at once however many must be sifted.
    first = order.sorted(simple_follow(order, lead, hand, order.height.__getitem__))
    yield first
    size = min(len(lead.cards), len(hand))
    pool = order.of_suit(hand, lead.suit)
    if len(pool) > size:
        candidates = selections(order, pool, size, pairs_owed(order, lead, pool))
    else:
        candidates = (order.sorted((*pool, *rest)) for rest in selections(order, without(hand, pool), size - len(pool)))
    for cards in candidates:
        if cards != first and not bomb_strength(order, cards) and not breach_of(order, lead, cards, hand):
            yield cards
    yield from (bomb for bomb in bombs(order, hand) if bomb != first and not breach_of(order, lead, bomb, hand))


def selections(order: Order, cards: Sequence[Card], size: int, pairs: int = 0) -> Iterator[Cards]:
    """Each different way to take `size` of the cards with at least `pairs` pairs among them."""
    groups = _groups(order.sorted(cards), order.pair_key)
    cards_from = [sum(map(len, groups[index:])) for index in range(len(groups) + 1)]
    pairs_from = [sum(len(group) // 2 for group in groups[index:]) for index in range(len(groups) + 1)]

    def extend(index: int, taken: Cards, size: int, pairs: int) -> Iterator[Cards]:
        if size > cards_from[index] or pairs > min(pairs_from[index], size // 2):
            return
        if size == 0:
            yield order.sorted(taken)
            return
        for count in range(min(size, len(groups[index])), -1, -1):
            for part in dict.fromkeys(combinations(groups[index], count)):
                yield from extend(index + 1, taken + part, size - count, pairs - count // 2)

    return extend(0, (), size, pairs)


_BOMB_KEY = RANK_OF | dict.fromkeys(JOKERS, "jokers")


def _groups(cards: Sequence[Card], key: Mapping[Card, str]) -> list[list[Card]]:
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(key[card], []).append(card)
    return list(groups.values())
