"""Before play: bids or calls, and the banker, bid and trump that follow from them."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.cards import BIG_JOKER, NO_TRUMP, PRINTED_SUIT, Card
from replay.problems import refusal
from replay.record.hand import Bid, Call, Exchange, Hand
from replay.referee.facts import Violation
from replay.rules.calling import call_strength, may_call_again, suit_called, why_no_call
from replay.rules.options import Rules
from replay.rules.seats import NEXT_SEAT, ROUND_FROM, SEATS


class Contract(NamedTuple):
    """How the hand was really played. `void` means that all four passed, or that it was redealt."""

    banker: int | None = None
    bid: int | None = None
    trump: str | None = None
    level: str = "2"
    void: bool = False


def judge_auction(hand: Hand, rules: Rules, violations: list[Violation]) -> Contract:
    """The record's own banker, bid and trump stand; the auction fills in those left out."""
    if hand.bids and rules.auction != "bids":
        raise refusal("bids_in_calling_game", path="bids")
    if hand.calls and rules.auction == "bids":
        raise refusal("calls_in_bidding_game", path="calls")
    level = hand.level or "2"
    if rules.has_level and level in rules.removed_ranks:
        raise refusal("trump_rank_removed", path="level")

    due = Contract()
    calls = _calls_that_count(hand.calls, [], rules, level, violations) if hand.calls else []
    if hand.bids:
        due = _after_bids(hand.bids, hand.dealer, rules, violations)
    elif calls:
        banking = calls[0] if rules.first_banker == "first_caller" else calls[-1]
        due = Contract(None if hand.first_hand is False else banking.seat, trump=suit_called(rules, calls[-1].cards))
    elif hand.calls is not None and rules.auction == "joker_call" and hand.first_hand is not False and hand.deal:
        holders = [seat for seat in SEATS if BIG_JOKER in hand.deal.hands[seat - 1]]
        if hand.banker and holders and hand.banker not in holders:
            facts = {"why": "no_big_joker", "due_seat": holders[0], "by_ruling": True}
            violations.append(Violation("wrong_banker", 0, hand.banker, (), (BIG_JOKER,), holders[0], facts=facts))
        elif len(holders) == 1:
            due = Contract(holders[0])
    if hand.exchanges and (exchanges := _calls_that_count(hand.exchanges, calls, rules, level, violations)):
        due = due._replace(trump=suit_called(rules, exchanges[-1].cards))

    banker = hand.banker or due.banker
    trump = hand.trump or due.trump or (PRINTED_SUIT[hand.shown] if hand.shown else None)
    contract = Contract(banker, due.bid if hand.bid is None else hand.bid, trump, level, due.void and not banker)
    if banker is None:
        return contract
    if due.void:
        violations.append(Violation("wrong_banker", 0, banker, facts={"why": "all_passed", "by_ruling": True}))
    elif due.banker not in (None, banker):
        violations.append(
            Violation("wrong_banker", 0, banker, facts={"why": _why_banker(hand, rules), "due_seat": due.banker})
        )
    spoken = [
        violation.facts["bid"]
        for violation in violations
        if violation.code == "bid_not_allowed" and violation.seat == banker
    ]
    if rules.auction == "bids" and contract.bid not in (None, *rules.bids, *spoken):
        violations.append(Violation("bid_not_allowed", 0, banker, facts={"bid": contract.bid, "allowed": rules.bids}))
    if due.bid not in (None, contract.bid):
        violations.append(Violation("wrong_bid", 0, banker, facts={"bid": contract.bid, "due": due.bid}))
    if trump and (why := _trump_fault(hand, rules, banker, trump, due.trump)):
        facts = {"why": why, "suit": trump, "due_suit": due.trump}
        violations.append(Violation("wrong_trump", 0, banker, (hand.shown,) if hand.shown else (), facts=facts))
    return contract


def _after_bids(bids: Sequence[Bid], dealer: int | None, rules: Rules, violations: list[Violation]) -> Contract:
    standing = Contract()
    passed: set[int] = set()
    due = [dealer or bids[0].seat]
    for turn, spoken in enumerate(bids, 1):
        seat, bid = spoken.seat, spoken.bid
        faults: list[tuple[str, dict[str, object]]] = []
        # The seat that holds the bid has nothing to answer, so it may be passed over.
        if seat not in due[: 2 if due[:1] == [standing.banker] else 1]:
            faults.append(
                ("bid_out_of_turn", {"why": "passed"} if seat in passed else {"why": "early", "due_seat": due[0]})
            )
        if bid == "pass":
            passed.add(seat)
        elif bid not in rules.bids:
            faults.append(("bid_not_allowed", {"allowed": rules.bids}))
        elif standing.bid is not None and rules.bids.index(bid) <= rules.bids.index(standing.bid):
            faults.append(("bid_not_better", {"standing": standing.bid}))
        else:
            standing = Contract(seat, bid)
        for code, facts in faults:
            violations.append(Violation(code, 0, seat, facts={"turn": turn, "bid": bid} | facts))
        due = [other for other in ROUND_FROM[NEXT_SEAT[seat]] if other not in passed]
    if standing.banker or len(passed) < len(SEATS):
        return standing
    return Contract(dealer or bids[0].seat, rules.bids[0]) if rules.all_pass == "dealer_banks" else Contract(void=True)


def next_to_bid(bids: Sequence[Bid], dealer: int, holder: int | None) -> int | None:
    """None once all have passed but the seat that holds the bid."""
    passed = {spoken.seat for spoken in bids if spoken.bid == "pass"}
    turns = ROUND_FROM[NEXT_SEAT[bids[-1].seat] if bids else dealer]
    return next((seat for seat in turns if seat not in passed and seat != holder), None)


def _why_banker(hand: Hand, rules: Rules) -> str:
    if hand.bids and all(spoken.bid == "pass" for spoken in hand.bids):
        return "dealer"
    return "first_caller" if hand.calls and rules.first_banker == "first_caller" else "auction"


def _calls_that_count(
    calls: Sequence[Call], earlier: Sequence[Call], rules: Rules, level: str, violations: list[Violation]
) -> list[Call]:
    """Those that are allowed and beat the one before. Exchanges are calls too, made after the `earlier` ones."""
    counting: list[Call] = []
    for turn, call in enumerate(calls, 1):
        standing = next(reversed(counting or earlier), None)
        place = {"exchange" if isinstance(call, Exchange) else "turn": turn}
        if why := _why_not_allowed(call, standing, rules, level):
            violations.append(Violation("call_not_allowed", 0, call.seat, call.cards, facts={**place, "why": why}))
        elif standing and call_strength(rules, call.cards) <= call_strength(rules, standing.cards):
            facts = {**place, "by_ruling": rules.auction == "joker_call"}
            violations.append(
                Violation("call_not_better", 0, call.seat, call.cards, standing.cards, standing.seat, facts=facts)
            )
        else:
            counting.append(call)
    return counting


def _why_not_allowed(call: Call, standing: Call | None, rules: Rules, level: str) -> str | None:
    if isinstance(call, Exchange) and (not rules.kitty_exchange or rules.auction == "bids"):
        return "no_exchange"
    if standing and standing.seat == call.seat:
        if isinstance(call, Exchange):
            return "own_exchange"
        if not may_call_again(rules, standing.cards, call.cards):
            return "own_call"
    return why_no_call(rules, level, call.cards)


def cards_to_name_trump(hand: Hand, rules: Rules, banker: int) -> Sequence[Card] | None:
    """What the banker held when he named trump, or None without a deal."""
    if hand.deal is None:
        return None
    dealt = hand.deal.hands[banker - 1]
    return dealt if rules.trump_named == "before_kitty" else (*dealt, *hand.deal.kitty_in(rules.deck))


def _trump_fault(hand: Hand, rules: Rules, banker: int, trump: str, called: str | None) -> str | None:
    if trump == NO_TRUMP and not rules.no_trump:
        return "no_trump"
    if called not in (None, trump):
        return "called"
    if hand.shown and PRINTED_SUIT[hand.shown] != trump and not (hand.exchanges and called):
        return "shown"
    held = cards_to_name_trump(hand, rules, banker)
    if held is None or trump == NO_TRUMP or rules.auction == "level_call":
        return None
    return None if trump in map(PRINTED_SUIT.__getitem__, held) else "not_held"
