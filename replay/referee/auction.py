"""Before play: bids or calls, and the banker, bid and trump that follow from them."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.cards import BIG_JOKER, JOKERS, LITTLE_JOKER, NO_TRUMP, PRINTED_SUIT, RANK_OF, Card, Cards
from replay.problems import refusal
from replay.record.hand import Bid, Call, Hand
from replay.referee.facts import Violation
from replay.rules.options import Rules
from replay.rules.seats import SEATS, SEATS_AFTER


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
    if hand.bids:
        due = _after_bids(hand.bids, hand.dealer, rules, violations)
    elif hand.calls and (call := _standing_call(hand.calls, rules, level, violations)):
        trump = PRINTED_SUIT[call.cards[0]] if rules.auction == "level_call" else None
        due = Contract(None if hand.first_hand is False else call.seat, trump=trump)
    elif hand.calls is not None and rules.auction == "joker_call" and hand.first_hand is not False and hand.deal:
        holders = [seat for seat in SEATS if BIG_JOKER in hand.deal.hands[seat - 1]]
        if hand.banker and holders and hand.banker not in holders:
            facts = {"why": "no_big_joker", "due_seat": holders[0], "by_ruling": True}
            violations.append(Violation("wrong_banker", 0, hand.banker, (), (BIG_JOKER,), holders[0], facts=facts))
        elif len(holders) == 1:
            due = Contract(holders[0])

    banker = hand.banker or due.banker
    trump = hand.trump or due.trump or (PRINTED_SUIT[hand.shown] if hand.shown else None)
    contract = Contract(banker, due.bid if hand.bid is None else hand.bid, trump, level, due.void and not banker)
    if banker is None:
        return contract
    if due.void:
        violations.append(Violation("wrong_banker", 0, banker, facts={"why": "all_passed", "by_ruling": True}))
    elif due.banker not in (None, banker):
        violations.append(Violation("wrong_banker", 0, banker, facts={"why": "auction", "due_seat": due.banker}))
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
        seat, facts = spoken.seat, {"turn": turn, "bid": spoken.bid}
        # The seat that holds the bid has nothing to answer, so it may be passed over.
        if seat not in due[: 2 if due[:1] == [standing.banker] else 1]:
            why = {"why": "passed"} if seat in passed else {"why": "early", "due_seat": due[0]}
            violations.append(Violation("bid_out_of_turn", 0, seat, facts=facts | why))
        if spoken.bid == "pass":
            passed.add(seat)
        elif spoken.bid not in rules.bids:
            violations.append(Violation("bid_not_allowed", 0, seat, facts=facts | {"allowed": rules.bids}))
        elif standing.bid is not None and rules.bids.index(spoken.bid) <= rules.bids.index(standing.bid):
            violations.append(Violation("bid_not_better", 0, seat, facts=facts | {"standing": standing.bid}))
        else:
            standing = Contract(seat, spoken.bid)
        due = [other for other in (*SEATS_AFTER[seat], seat) if other not in passed]
    return standing if standing.banker else Contract(void=len(passed) == len(SEATS))


def _standing_call(calls: Sequence[Call], rules: Rules, level: str, violations: list[Violation]) -> Call | None:
    standing, to_beat = None, (0, 0)
    for turn, call in enumerate(calls, 1):
        strength = call_strength(rules, level, call.cards)
        if strength is None:
            facts = {"turn": turn, "why": rules.auction}
            violations.append(Violation("call_not_allowed", 0, call.seat, call.cards, facts=facts))
        elif standing and strength <= to_beat:
            facts = {"turn": turn, "by_ruling": rules.auction == "joker_call"}
            violations.append(
                Violation("call_not_better", 0, call.seat, call.cards, standing.cards, standing.seat, facts=facts)
            )
        else:
            standing, to_beat = call, strength
    return standing


def call_strength(rules: Rules, level: str, cards: Cards) -> tuple[int, int] | None:
    """A key that is higher for the stronger call, or None if these cards cannot call."""
    if rules.auction == "joker_call":
        return (len(cards), cards.count(BIG_JOKER)) if all(card in JOKERS for card in cards) else None
    if len(set(cards)) > 1:
        return None
    if RANK_OF[cards[0]] == level:
        return len(cards), 0
    if len(cards) == 2 and cards[0] in JOKERS and rules.no_trump:
        return 2, 1 if cards[0] == LITTLE_JOKER else 2
    return None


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
    if hand.shown and PRINTED_SUIT[hand.shown] != trump:
        return "shown"
    held = cards_to_name_trump(hand, rules, banker)
    if held is None or trump == NO_TRUMP or rules.auction == "level_call":
        return None
    return None if any(PRINTED_SUIT[card] == trump for card in held) else "not_held"
