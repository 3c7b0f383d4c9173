"""The banker's bid, trump and burial, each judged from the cards that he had when he chose."""

from functools import cache, lru_cache

import numpy as np

from replay.analysis.dealing import longest_suit, plain_burial
from replay.analysis.findings import Opening
from replay.analysis.goal import Goal, Value
from replay.analysis.imagining import Imagination, Layout, Outcomes
from replay.analysis.seat_view import NOBODY, Kitty, SeatView, Sighting
from replay.cards import ANY_CARD, NO_TRUMP, PRINTED_SUIT, SUITS, Cards, all_named, without
from replay.referee.auction import Contract
from replay.referee.judge import Judgement
from replay.referee.positions import positions
from replay.rules.options import Rules
from replay.rules.order import order_for
from replay.rules.seats import SEATS

DEALS = 400
_POINT_COSTS = (0.2, -3, 3)  # the usual burial, one that hides points, and one that keeps them out of the kitty
_ANY_PLAY = [()]


def opening_values(judgement: Judgement) -> Opening:
    """A part is empty where the record lacks those cards, or another seat took the kitty."""
    hand, rules, banker = judgement.hand, judgement.rules, judgement.contract.banker
    if not banker or not judgement.contract.trump or hand.position or hand.exchanges or judgement.errors:
        return Opening()
    dealt = hand.deal.hands[banker - 1] if hand.deal else ()
    taken = (*dealt, *hand.deal.kitty_in(rules.deck)) if hand.deal else _hand_and_burial(judgement, banker)
    calls = tuple((call.seat, call.cards) for call in hand.calls or ())
    trials = BankersTrials(rules, judgement.contract, calls, DEALS)
    named_from = taken if rules.trump_named == "after_kitty" else dealt
    return Opening(
        trials.by_bid(dealt) if dealt and rules.auction == "bids" else {},
        trials.trump_values(named_from) if named_from and rules.auction != "level_call" else {},
        trials.by_burial(taken, judgement.kitty or ()) if taken and rules.kitty else {},
    )


def _hand_and_burial(judgement: Judgement, banker: int) -> Cards:
    start, rules = positions(judgement.hand)[:1], judgement.rules
    cards = (*start[0].hands[banker - 1], *(judgement.kitty or ())) if start else ()
    return cards if len(cards) == rules.hand_size + rules.kitty and all_named(cards) else ()


def _for_the_defenders(value: Value) -> tuple[float, float]:
    """Chances are compared in tenths, since the deals cannot tell them more finely."""
    return -round(10 * value.banker_wins), value.mean


class BankersTrials:
    """Plays out hands for the contract's banker, from his own cards and the others' `calls`, which are by seat."""

    def __init__(self, rules: Rules, contract: Contract, calls: tuple[tuple[int, Cards], ...], deals: int) -> None:
        assert contract.banker and contract.trump
        self._rules, self._contract, self._seat, self._calls = rules, contract, contract.banker, calls
        self._order, self._deals = order_for(rules, contract.trump, contract.level), deals
        # Where trump is named before the kitty, the bid and the trump are judged from the same trials.
        self.by_trump = cache(self._by_trump)

    def _imagine(self, trump: str, hand: Cards, kitty: Kitty) -> Imagination:
        contract, rules = self._contract, self._rules
        order = order_for(rules, trump, contract.level)
        calls = [Sighting(seat, 0, cards) for seat, cards in self._calls]
        view = SeatView(
            order, self._seat, contract.bid, self._seat, order.sorted(hand), (rules.hand_size,) * 4, rules.deck, kitty
        )
        return Imagination(view._replace(sightings=tuple(call for call in calls if call.seat != self._seat)), seed=0)

    def _layouts(self, held: Cards) -> list[Layout]:
        """With `held` as his hand, or as his hand and the kitty."""
        size = self._rules.hand_size
        kitty = Kitty(NOBODY, held[size:] or (ANY_CARD,) * self._rules.kitty)
        imagination = self._imagine(self._order.trump, held[:size], kitty)
        return [imagination.layout(deal) for deal in imagination.deals(self._deals)]

    def _played_out(self, trump: str, layouts: list[Layout], buried: Cards | None = None) -> Outcomes:
        """With an ordinary burial in each deal, unless one is given."""
        order, deals = order_for(self._rules, trump, self._contract.level), []
        for layout in layouts:
            taken = (*layout.hands[self._seat - 1], *layout.kitty)
            kitty = buried or plain_burial(order, taken)
            kept = tuple(without(taken, kitty))
            deals.append([*(kept if seat == self._seat else layout.hands[seat - 1] for seat in SEATS), kitty])
        imagination = self._imagine(trump, kept, Kitty(self._seat, kitty))
        return imagination.outcomes(_ANY_PLAY, imagination.deals_of(deals))

    def _by_trump(self, held: Cards) -> tuple[dict[str, Outcomes], list[Layout]]:
        layouts, printed = self._layouts(held), {PRINTED_SUIT[card] for card in held}
        trumps = [*(suit for suit in SUITS if suit in printed), *[NO_TRUMP] * self._rules.no_trump]
        trumps = list(dict.fromkeys([*trumps, self._order.trump]))
        return {trump: self._played_out(trump, layouts) for trump in trumps}, layouts

    def trump_values(self, held: Cards) -> dict[str, Value]:
        """Best first."""
        values = {trump: found.value() for trump, found in self.by_trump(held)[0].items()}
        return dict(sorted(values.items(), key=lambda item: _for_the_defenders(item[1])))

    def by_bid(self, dealt: Cards) -> dict[int, float]:
        """With his best trump, or where he names it after seeing the kitty, his longest suit in each deal."""
        found, layouts = self.by_trump(dealt)
        best = min(found, key=lambda trump: found[trump].points.mean())
        named = [best] * len(layouts)
        if self._rules.trump_named == "after_kitty":
            named = [longest_suit((*dealt, *layout.kitty)) for layout in layouts]
        points = np.array([found.get(trump, found[best]).points[index, 0] for index, trump in enumerate(named)])
        return {bid: float((points < Goal(self._rules, 0, bid).target).mean()) for bid in self._rules.bids}

    def by_burial(self, taken: Cards, real: Cards = ()) -> dict[Cards, Value]:
        """Best first."""
        order, layouts = self._order, self._layouts(taken)
        tried = [order.sorted(real)] if len(real) == self._rules.kitty and all_named(real) else []
        tried += [plain_burial(order, taken, cost) for cost in _POINT_COSTS]
        values = {buried: self._played_out(order.trump, layouts, buried).value() for buried in dict.fromkeys(tried)}
        return dict(sorted(values.items(), key=lambda item: _for_the_defenders(item[1])))


# A seat is asked to bid more than once, and its trials are the same each time.
trials_as_banker = lru_cache(maxsize=16)(BankersTrials)
