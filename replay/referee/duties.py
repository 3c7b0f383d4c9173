"""The violations in one lead or follow of named cards."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from replay.cards import RANK_OF, Card, Cards
from replay.referee.facts import Fine, Violation
from replay.rules.following import Breach, simple_follow
from replay.rules.order import Order
from replay.rules.throws import is_remainder, remainders, stoppers, throw_fine
from replay.rules.units import SMALLEST_BOMB, Lead, read_lead, split


class Move(NamedTuple):
    """The cards that a seat left on the table in a trick."""

    order: Order
    trick: int
    seat: int
    cards: Cards

    def violation(
        self, code: str, proof: Cards = (), holder: int | None = None, legal: Cards = (), **facts: object
    ) -> Violation:
        ordered = self.order.sorted
        return Violation(code, self.trick, self.seat, self.cards, ordered(proof), holder, ordered(legal), facts=facts)


def fine_for(move: Move, attempt: Cards, bankers: Collection[int]) -> Fine:
    """For a throw that was sent back."""
    points = throw_fine(move.order.rules, attempt, move.cards)
    return Fine(move.trick, move.seat, points if move.seat in bankers else -points)


def lead_violation(move: Move, others: Mapping[int, Sequence[Card]]) -> Violation | None:
    """For a lead that stood. `others` has the cards that the other seats are known to hold."""
    order = move.order
    lead = read_lead(order, move.cards)
    if lead.kind == "illegal":
        return _illegal_lead(move, move.cards)
    found = stoppers(order, lead, others) if lead.kind == "throw" else []
    if not found:
        return None
    legal = remainders(order, lead, found)[0].cards
    return move.violation("throw_beatable", found[0].cards, found[0].seat, legal, beaten_cards=found[0].beaten.cards)


def sent_back_violations(
    move: Move, attempt: Cards, may_hold: Callable[[Lead], Mapping[int, Sequence[Card]]]
) -> Iterator[Violation]:
    """The table is given the benefit of every card that the other seats `may_hold`."""
    order = move.order
    throw, stayed = read_lead(order, attempt), read_lead(order, move.cards)
    if throw.kind != "illegal":
        found = stoppers(order, throw, may_hold(throw)) if throw.kind == "throw" else []
        allowed = remainders(order, throw, found)
        if not found:
            yield move.violation("throw_wrongly_refused", attempt, move.seat, attempt)
        elif not is_remainder(order, throw, allowed, move.cards):
            yield move.violation("throw_wrong_remainder", attempt, move.seat, allowed[0].cards)
    if stayed.kind == "illegal":
        yield _illegal_lead(move, move.cards)
    elif throw.kind == "illegal":
        yield _illegal_lead(move, attempt)


def _illegal_lead(move: Move, cards: Cards) -> Violation:
    order = move.order
    legal = split(order, order.of_suit(cards, order.suit[cards[0]]))[0].cards
    why = order.rules.throws if order.common_suit(cards) else "mixed"
    return move.violation("illegal_lead", cards, move.seat, legal, why=why)


def follow_violation(move: Move, lead: Lead, breach: Breach, hand: Sequence[Card], count: int) -> Violation:
    """`hand` has the known cards among the `count` that the seat held."""
    order, cards = move.order, move.cards
    legal = simple_follow(order, lead, hand, lambda card: order.height[card] - 100 * (card in cards))
    # Part of a hand may not hold a whole legal play.
    due = min(len(lead.cards), count)
    facts = {"suit": lead.suit, "count": len(cards), "due": due, "by_ruling": lead.suit is None}
    facts["is_bomb_shaped"] = len(cards) >= SMALLEST_BOMB and len({RANK_OF[card] for card in cards}) == 1
    return move.violation(breach.code, breach.proof, move.seat, legal if len(legal) == due else (), **facts)
