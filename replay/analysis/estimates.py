"""Estimates from seeded playouts, and a short list of plays worth estimating."""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from replay.analysis.policy import plain_play
from replay.cards import Card, Cards, points
from replay.referee.table import Table
from replay.rules.following import breach_of
from replay.rules.plays import bombs, unit_leads
from replay.rules.throws import remainders, stoppers, throw_fine
from replay.rules.units import read_lead
from replay.rules.winning import beats

_PLAYS_SIFTED = 60


class Value(NamedTuple):
    """A value of the goal. `margin` is half its 95% interval, and `banker_wins` a share of the playouts."""

    mean: float
    margin: float = 0
    banker_wins: float = 0
    exact: bool = False


def margin_of(samples: Sequence[float]) -> float:
    """Half the 95% interval of the mean, by a close approximation to Student's t."""
    return (1.96 + 2.5 / (len(samples) - 1)) * stdev(samples) / sqrt(len(samples))


def estimate(samples: Sequence[int], banker_wins: Sequence[bool]) -> Value:
    return Value(fmean(samples), margin_of(samples), fmean(banker_wins))


def sign_of(table: Table, seat: int) -> int:
    """1 if this seat wants the goal's value high, and -1 if low."""
    return 1 if seat in table.defenders else -1


def after_trying(table: Table, cards: Cards) -> Table:
    """The table after a play. In an imagined deal a throw may fail, and is then sent back and fined."""
    onward, seat = table.copy(), table.waiting[0]
    lead = None if table.lead else read_lead(table.order, cards)
    if lead and lead.kind == "throw" and (found := stoppers(table.order, lead, table.others(seat))):
        cards = remainders(table.order, lead, found)[0].cards
        onward.defender_points -= sign_of(table, seat) * throw_fine(table.order.rules, lead.cards, cards)
    onward.play(cards)
    return onward


def played_out(table: Table, kitty: Sequence[Card], seed: int) -> Table:
    """Finishes this table with the plain policy. Plays that are compared share their seeds."""
    rng = Random(seed)
    while not table.over:
        table.play(plain_play(table, kitty, rng))
    return table


def candidates(table: Table, kitty: Sequence[Card], most: int, first: Sequence[Cards] = ()) -> list[Cards]:
    """`first`, what the plain policy would play, then plays of other kinds. None depends on how unseen cards lie."""
    order, hand, rng = table.order, table.hands[table.waiting[0]], Random(0)
    usual = [order.sorted(plain_play(table, kitty, rng)) for _ in range(3)]
    if table.lead:
        others = list(islice(table.legal_plays(), _PLAYS_SIFTED))
        others += [bomb for bomb in bombs(order, hand) if not breach_of(order, table.lead, bomb, hand)]
    else:
        others = [*bombs(order, hand), *unit_leads(order, hand)]

    def kind(cards: Cards) -> tuple[object, ...]:
        if table.lead:
            return (
                len(cards),
                points(cards),
                beats(order, table.lead, cards, table.plays[table.best]),
                order.suit[cards[0]],
            )
        return order.common_suit(cards), len(cards), order.height[cards[0]] > 8

    # Of each kind, the cheapest follow or the highest lead.
    others.sort(key=lambda cards: sum(order.height[card] for card in cards), reverse=not table.lead)
    kinds: dict[tuple[object, ...], Cards] = {}
    for cards in (*first, *usual, *others):
        kinds.setdefault(kind(cards), cards)
    varied = list(kinds.values())
    rng.shuffle(varied)
    return list(dict.fromkeys([*first, usual[0], *(cards for cards in usual if cards in varied), *varied, *others]))[
        :most
    ]
