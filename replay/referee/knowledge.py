"""What one seat can know at a point in the play."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from replay.cards import Card, Cards, is_named, without
from replay.referee.facts import TrickResult
from replay.referee.judge import Judgement
from replay.referee.table import Table
from replay.rules.following import spares_tractors
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.rules.units import Lead, bomb_strength, pairs_in


class Shown(NamedTuple):
    """The suits in which each seat has shown no card, or no pair. None stands for the whole hand."""

    voids: Mapping[int, frozenset[str]]
    no_pairs: Mapping[int, frozenset[str | None]]


def cards_out(judgement: Judgement, table: Table, seat: int) -> Cards:
    """The cards that this seat has not seen: the other hands, and the kitty unless it buried it."""
    hand = judgement.hand
    kitty = tuple(filter(is_named, judgement.kitty or ()))
    # Whoever sat through the earlier tricks of a position saw the cards that it leaves out.
    in_play = (*sum(hand.position.hands, ()), *kitty) if hand.position else judgement.rules.deck
    seen: list[Card] = [card for trick in _tricks(table) for play in trick.plays for card in play]
    return table.order.sorted(without(in_play, [*seen, *table.hands[seat], *(kitty if seat == table.burier else ())]))


def shown_by_play(table: Table) -> Shown:
    """Taking every play as legal, until a later one proves otherwise."""
    order = table.order
    voids: dict[int, set[str]] = {seat: set() for seat in SEATS}
    no_pairs: dict[int, set[str | None]] = {seat: set() for seat in SEATS}
    for trick in _tricks(table):
        for place, (seat, cards) in enumerate(zip(trick.seats, trick.plays, strict=True)):
            voids[seat] -= {order.suit[card] for card in cards}
            no_pairs[seat] -= {suit for suit in no_pairs[seat] if pairs_in(order, order.of_suit(cards, suit))}
            lead = trick.lead
            if place and lead and lead.units and len(cards) <= len(lead.cards) and not bomb_strength(order, cards):
                from_pool = order.of_suit(cards, lead.suit)
                if lead.suit and len(from_pool) < len(cards):
                    voids[seat].add(lead.suit)
                elif _short_of_pairs(order, lead, from_pool):
                    no_pairs[seat].add(lead.suit)
    return Shown(
        {seat: frozenset(voids[seat]) for seat in SEATS},
        {seat: frozenset(no_pairs[seat] - voids[seat]) for seat in SEATS},
    )


def _short_of_pairs(order: Order, lead: Lead, from_pool: Sequence[Card]) -> bool:
    owes_every_pair = order.rules.follow != "suit_only" and not spares_tractors(order, lead)
    return owes_every_pair and len(pairs_in(order, from_pool)) < lead.pairs


def _tricks(table: Table) -> list[TrickResult]:
    return [*table.tricks, TrickResult(0, 0, 0, tuple(table.seats), tuple(table.plays), table.lead)]
