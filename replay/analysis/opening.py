"""Estimates for the banker's choice of trump and of the cards to bury."""

from collections.abc import Callable

from replay.analysis.dealing import plain_burial
from replay.analysis.estimates import Value, estimate, played_out
from replay.analysis.goal import Goal
from replay.cards import NO_TRUMP, PRINTED_SUIT, SUITS, Card, Cards, points, without
from replay.referee.auction import cards_to_name_trump
from replay.referee.judge import Judgement
from replay.referee.positions import positions, table_at
from replay.referee.table import Table
from replay.rules.order import Order, order_for
from replay.rules.seats import SEATS

PLAYOUTS = 40
_POINT_COSTS = (0.2, -3, 3)  # the usual burial, one that hides points, and one that keeps them out of the kitty


def opening_values(judgement: Judgement, checkpoint: Callable[[], None]) -> tuple[dict[str, Value], dict[Cards, Value]]:
    """By trump and by burial, best for the banker first. Empty unless the whole deal is known and his burial stood."""
    hand, rules, contract, kitty = judgement.hand, judgement.rules, judgement.contract, judgement.kitty
    start = table_at(steps[0]) if (steps := positions(hand)) and not hand.position else None
    if (
        start is None
        or steps[0].recalled_sizes
        or kitty is None
        or len(kitty) != rules.kitty
        or not contract.trump
        or hand.exchanges
        or not all(map(start.knows, SEATS))
    ):
        return {}, {}
    banker = start.banker
    taken: list[Card] = [*start.hands[banker], *kitty]

    def value(order: Order, buried: Cards) -> Value:
        goal, results = Goal(rules, points(buried), contract.bid), []
        for seed in range(PLAYOUTS):
            checkpoint()
            hands = {seat: list(start.hands[seat]) for seat in SEATS} | {banker: without(taken, buried)}
            results.append(goal.so_far(played_out(Table(order, banker, hands, banker), buried, seed)))
        return estimate(results, [goal.ending(result).banker_wins for result in results])

    real = judgement.order.sorted(kitty)
    tried = dict.fromkeys([real, *(plain_burial(judgement.order, taken, cost) for cost in _POINT_COSTS)])
    burials = {buried: value(judgement.order, buried) for buried in tried}
    trumps = {}
    if rules.auction != "level_call":
        held = {PRINTED_SUIT[card] for card in cards_to_name_trump(hand, rules, banker) or taken}
        for trump in (*(suit for suit in SUITS if suit in held), *([NO_TRUMP] if rules.no_trump else [])):
            order = order_for(rules, trump, contract.level)
            buried = plain_burial(order, taken)
            trumps[trump] = burials[buried] if trump == contract.trump else value(order, buried)
    return dict(sorted(trumps.items(), key=lambda item: item[1].mean)), dict(
        sorted(burials.items(), key=lambda item: item[1].mean)
    )
