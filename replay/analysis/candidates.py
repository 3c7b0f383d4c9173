"""The plays worth trying. They come from the referee's rules, and from nothing but the seat's view."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from replay.analysis.equals import kind_of_play, lowest_equals
from replay.analysis.seat_view import SeatView, shown_voids, unplaced
from replay.cards import POINTS, RANK_OF, TRUMP, Card, Cards, is_named, without
from replay.rules.following import breach_of, simple_follow
from replay.rules.order import Order
from replay.rules.plays import bombs, legal_follows, selections, unit_leads
from replay.rules.seats import SEATS_AFTER
from replay.rules.units import Lead, Unit, joined, pairs_in, read_lead, runs, split

MOST_FOLLOWS = 48  # beyond this, follows are chosen by style
_FEW_CARDS = 5  # so few that every throw from them is tried
_PAIRS_RISKED = 3  # higher pairs or tractors out, for a throw that is still worth a trial


@lru_cache(maxsize=256)
def equal_cards(view: SeatView) -> dict[Card, Card]:
    on_table = [card for play in view.on_table for card in play.cards if is_named(card)]
    return lowest_equals(view.order, view.hand, [*unplaced(view), *on_table])


def distinct(view: SeatView, plays: Iterable[Cards]) -> list[Cards]:
    """The first of each set of plays that differ only in equal cards."""
    found: dict[Cards, Cards] = {}
    for cards in plays:
        found.setdefault(kind_of_play(equal_cards(view), cards), view.order.sorted(cards))
    return list(found.values())


def is_allowed(view: SeatView, cards: Cards) -> bool:
    """As far as the seat can tell: a throw may yet be stopped."""
    if not cards or without(cards, view.hand):
        return False
    if view.lead:
        return not breach_of(view.order, view.lead, cards, view.hand)
    return read_lead(view.order, cards).kind != "illegal"


def plays_to_try(view: SeatView, most_follows: int = MOST_FOLLOWS) -> list[Cards]:
    """Among equal plays the lowest comes first."""
    order, hand, lead = view.order, view.hand, view.lead
    if lead is None:
        plays = [*unit_leads(order, hand), *bombs(order, hand), *_throws(view)]
    else:
        plays = list(islice(legal_follows(order, lead, hand), most_follows + 1))
        if len(plays) > most_follows:
            plays = [cards for cards in _follows_by_style(order, lead, hand) if is_allowed(view, cards)]
    return sorted(dict.fromkeys(map(order.sorted, plays)), key=lambda cards: sum(order.height[card] for card in cards))


def _throws(view: SeatView) -> Iterator[Cards]:
    order = view.order
    for suit in dict.fromkeys(order.suit[card] for card in view.hand):
        units = _safest_units(view, suit)
        cards = [card for unit in units for card in unit.cards]
        if len(cards) <= _FEW_CARDS:
            ways = [way for size in range(2, len(cards) + 1) for way in selections(order, cards, size)]
        else:
            growing = [units[:count] for count in range(2, len(units) + 1)]
            less_one = [[*units[:index], *units[index + 1 :]] for index in range(len(units))]
            ways = [tuple(card for unit in some for card in unit.cards) for some in (*growing, *less_one)]
        yield from (way for way in ways if way and read_lead(order, order.sorted(way)).kind == "throw")


def _safest_units(view: SeatView, suit: str) -> list[Unit]:
    """Those that are sure or likely to stand in a throw, the surest first."""
    order = view.order
    units = split(order, order.of_suit(view.hand, suit))
    void_seats = {void.seat for void in shown_voids(view) if void.suit == suit}
    if len(view.hand) <= _FEW_CARDS or void_seats.issuperset(SEATS_AFTER[view.seat]):
        return list(units)
    out = order.of_suit(unplaced(view), suit)

    def rivals(unit: Unit) -> int:
        if not unit.pairs:
            return sum(order.height[card] > unit.height for card in out)
        return sum(run[0].height > unit.height for run in runs(order, pairs_in(order, out), unit.pairs))

    return sorted((unit for unit in units if rivals(unit) <= (_PAIRS_RISKED if unit.pairs else 0)), key=rivals)


def _follows_by_style(order: Order, lead: Lead, hand: Cards) -> Iterator[Cards]:
    """Ways to win, and ways to give or keep points while keeping pairs or emptying a suit."""
    pool = order.of_suit(hand, lead.suit) or order.of_suit(hand, TRUMP)
    if lead.kind in ("pair", "tractor"):
        yield from (joined(run).cards for run in runs(order, pairs_in(order, pool), lead.pairs))
    yield from bombs(order, hand)
    for cost in _costs(order, hand):
        yield simple_follow(order, lead, hand, cost)
    for per_step, per_point in ((1, 0), (1, -3), (-1, 0)) if len(pool) >= len(lead.cards) else ():
        costs = {card: per_step * order.height[card] + per_point * POINTS[card] for card in pool}
        yield simple_follow(order, lead._replace(suit=None), pool, costs.__getitem__)


def _costs(order: Order, hand: Cards) -> Iterator[Callable[[Card], float]]:
    copies, ranks = Counter(order.pair_key[card] for card in hand), Counter(RANK_OF[card] for card in hand)
    bombs_count = order.rules.bombs != "none"
    for emptied in dict.fromkeys((None, *(order.suit[card] for card in hand if order.suit[card] != TRUMP))):
        for per_point, per_pair in ((3, 8), (3, 0), (-3, 8), (-3, 30), (0, 8)):
            yield {
                card: order.height[card]
                + 50 * (order.suit[card] == TRUMP)
                - 15 * (order.suit[card] == emptied)
                + per_point * POINTS[card]
                + per_pair * (copies[order.pair_key[card]] > 1)
                + 30 * (bombs_count and ranks[RANK_OF[card]] > 3)
                for card in hand
            }.__getitem__
