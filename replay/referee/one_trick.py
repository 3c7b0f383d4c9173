"""One trick on its own: who wins it, and whether each play was legal."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from replay.cards import Card, Cards, points, without
from replay.problems import refusal
from replay.referee.duties import Move, follow_violation, lead_violation
from replay.referee.facts import TrickResult, Violation
from replay.referee.sources import with_source
from replay.rules.following import breach_of, may_be_excused
from replay.rules.order import Order, order_for
from replay.rules.presets import with_value
from replay.rules.seats import SEATS
from replay.rules.units import Lead, pairs_in, read_lead
from replay.rules.winning import winning_place

LEADER = SEATS[0]
# What must be true of the cards that nobody has named, for a play to be legal.
Proviso: TypeAlias = Literal[
    "unbeatable", "none_of_suit", "no_more_of_suit", "no_other_pair", "no_tractor", "last_cards", "pair_in_tractor"
]


class PlayCheck(NamedTuple):
    """With neither a violation nor a proviso, the play is legal whatever else was held."""

    seat: int
    violation: Violation | None = None
    proviso: Proviso | None = None


class TrickCheck(NamedTuple):
    """`result` is of the plays so far. An illegal lead has none."""

    lead: Lead
    plays: list[PlayCheck]
    result: TrickResult | None


def check_trick(game: str, order: Order, plays: Mapping[int, Cards], kept: Mapping[int, Cards]) -> TrickCheck:
    """Seat 1 leads. `kept` has cards that a seat is known to have held besides its play.

    Raises `RecordError` if the deck does not have all these cards.
    """
    unnamed = _unnamed(order, [card for cards in (*plays.values(), *kept.values()) for card in cards])
    known = {seat: [*plays.get(seat, ()), *kept.get(seat, ())] for seat in SEATS}
    lead, seats = read_lead(order, plays[LEADER]), tuple(sorted(plays))
    checks = [_check_lead(Move(order, 1, LEADER, lead.cards), known, unnamed)]
    checks += [_check_follow(game, Move(order, 1, seat, plays[seat]), lead, known[seat], unnamed) for seat in seats[1:]]
    checks = [_with_source(check, game, order) for check in checks]
    if lead.kind == "illegal":
        return TrickCheck(lead, checks[:1], None)
    in_turn = tuple(plays[seat] for seat in seats)
    in_trick = points(card for cards in in_turn for card in cards)
    return TrickCheck(
        lead, checks, TrickResult(1, seats[winning_place(order, in_turn)], in_trick, seats, in_turn, lead)
    )


def _unnamed(order: Order, named: list[Card]) -> list[Card]:
    if surplus := without(named, order.rules.deck):
        raise refusal("beyond_the_deck", card=surplus[0], count=order.rules.deck.count(surplus[0]))
    return without(order.rules.deck, named)


def _with_source(check: PlayCheck, game: str, order: Order) -> PlayCheck:
    return check._replace(violation=with_source(check.violation, game, order.rules)) if check.violation else check


def _check_lead(move: Move, known: Mapping[int, list[Card]], unnamed: list[Card]) -> PlayCheck:
    others = {seat: known[seat] for seat in SEATS[1:]}
    if violation := lead_violation(move, others):
        return PlayCheck(LEADER, violation)
    may_be_stopped = lead_violation(move, {seat: cards + unnamed for seat, cards in others.items()})
    return PlayCheck(LEADER, proviso="unbeatable" if may_be_stopped else None)


def _check_follow(game: str, move: Move, lead: Lead, known: list[Card], unnamed: list[Card]) -> PlayCheck:
    order, seat, cards = move.order, move.seat, move.cards
    # Only bombs make hands unequal.
    held = max(len(known), len(lead.cards) if order.rules.bombs == "none" else 0)
    if breach := breach_of(order, lead, cards, known, held):
        is_excusable = may_be_excused(order, lead, breach, cards, known, lambda: known + unnamed)
        violation = follow_violation(move, lead, breach, known, max(held, len(lead.cards)))
        return PlayCheck(seat, violation, "pair_in_tractor" if is_excusable else None)
    if breach_of(order, lead, cards, known + without(unnamed, order.of_suit(unnamed, lead.suit))):
        return PlayCheck(seat, proviso="last_cards")
    # With every card in one hand, all its pairs would lie in protected tractors.
    unprotected = order_for(with_value(game, order.rules, "protect_tractors", False), order.trump, order.level)
    possible = breach_of(unprotected, lead, cards, known + unnamed)
    if possible is None:
        return PlayCheck(seat)
    followed = order.of_suit(cards, lead.suit)
    if possible.code in ("must_follow_pair", "must_follow_tractor"):
        return PlayCheck(seat, proviso="no_other_pair" if len(pairs_in(order, followed)) < lead.pairs else "no_tractor")
    if lead.suit is None:
        return PlayCheck(seat, proviso="last_cards")
    return PlayCheck(seat, proviso="no_more_of_suit" if followed else "none_of_suit")
