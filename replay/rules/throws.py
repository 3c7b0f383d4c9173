"""When a throw (甩牌) fails, what then stays on the table, and the fine."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from replay.cards import Card, Cards, without
from replay.rules.options import Rules
from replay.rules.order import Order
from replay.rules.units import Lead, Unit, highest_unit, singles, split


class Stopper(NamedTuple):
    """A unit of a throw, and another seat's cards that beat it."""

    beaten: Unit
    seat: int
    cards: Cards


def stoppers(order: Order, throw: Lead, others: Mapping[int, Sequence[Card]]) -> list[Stopper]:
    """One for each unit that can be beaten, lowest unit first. The throw stands if there are none."""
    pools = [(seat, pool) for seat, hand in others.items() if (pool := order.of_suit(hand, throw.suit))]
    best: dict[int, list[tuple[int, Unit]]] = {}
    found = []
    for unit in reversed(throw.units):
        if unit.pairs not in best:
            best[unit.pairs] = [(seat, top) for seat, pool in pools if (top := highest_unit(order, pool, unit.pairs))]
        for seat, top in best[unit.pairs]:
            if top.height > unit.height:
                found.append(Stopper(unit, seat, top.cards))
                break
    return found


def remainders(order: Order, throw: Lead, stopped_by: Sequence[Stopper]) -> list[Unit]:
    """What may stay on the table when the throw fails."""
    if order.rules.failed_throw == "lowest_card":
        return singles(order, throw.cards)[-1:]
    if order.rules.failed_throw == "lowest_unit":
        lowest = min(unit.height for unit in throw.units)
        return [unit for unit in reversed(throw.units) if unit.height == lowest]
    return [stopper.beaten for stopper in stopped_by]


def throw_fine(rules: Rules, attempt: Cards, stayed: Cards) -> int:
    """What a throw that is sent back costs its side."""
    times = max(0, len(attempt) - len(stayed)) if rules.throw_fine_per == "card_taken_back" else 1
    return rules.throw_fine * times


def is_remainder(order: Order, throw: Lead, allowed: Sequence[Unit], stayed: Cards) -> bool:
    """Equal cards may stand in for each other."""
    units = split(order, stayed)
    same_unit = len(units) == 1 and any(unit[:2] == units[0][:2] for unit in allowed)
    return same_unit and not without(stayed, throw.cards)
