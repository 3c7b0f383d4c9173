"""Judges one hand from its first bid to its score."""

from dataclasses import dataclass
from typing import Any, Literal

from replay.cards import NO_TRUMP, Cards, points
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.referee.auction import Contract, judge_auction
from replay.referee.facts import Fine, Remark, TrickResult, Violation
from replay.referee.holdings import Holdings, check_layout, check_shown
from replay.referee.penalties import decided
from replay.referee.play import Playback, Watcher
from replay.referee.settlement import Settlement, bankers_head_start, settle
from replay.referee.sources import with_source
from replay.referee.table import Table
from replay.rules.options import Rules
from replay.rules.order import Order, order_for
from replay.rules.presets import rules_for
from replay.rules.scoring import Outcome, Score


@dataclass(frozen=True)
class Judgement:
    """All that the referee found. An invalid hand has `errors`, and whatever came before the fault."""

    hand: Hand
    rules: Rules
    contract: Contract
    kitty: Cards | None
    tricks: tuple[TrickResult, ...]
    fines: tuple[Fine, ...]
    violations: tuple[Violation, ...]
    errors: tuple[Problem, ...]
    complete: bool
    score: Score
    after_penalty: Score | None
    outcomes: tuple[Outcome, ...]
    remarks: tuple[Remark, ...]

    @property
    def outcome(self) -> Outcome | None:
        return self.outcomes[0] if self.outcomes else None

    @property
    def result(self) -> Score:
        """By the rules in force, penalties included."""
        return self.after_penalty or self.score

    @property
    def final(self) -> Score:
        """What counts in a score sheet: the result, or the organiser's decision over it."""
        decision = self.hand.decision
        return decided(self.rules, self.outcome, self.result, decision) if decision else self.result

    @property
    def status(self) -> Literal["clean", "violations", "invalid"]:
        return "invalid" if self.errors else "violations" if self.violations else "clean"

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(trick.winner for trick in self.tricks)

    @property
    def order(self) -> Order:
        return _order(self.rules, self.contract)


def judge(hand: Hand) -> Judgement:
    """Replay a hand, find every broken rule and work out the score. The record is never repaired."""
    return judge_watched(hand, None)


def judge_watched(hand: Hand, watch: Watcher | None) -> Judgement:
    rules = rules_for(hand.game, hand.rules)
    contract = Contract(hand.banker, hand.bid, hand.trump, hand.level or "2")
    violations: list[Violation] = []
    playback: Playback | None = None
    errors: tuple[Problem, ...] = ()
    try:
        check_layout(hand, rules)
        contract = judge_auction(hand, rules, violations)
        check_shown(hand, rules, contract.banker)
        if (ending := hand.accepted_ending) and ending.kind == "redeal":
            contract = contract._replace(void=True)
        if hand.tricks or hand.position or hand.figures or (ending and not contract.void):
            has_cards = bool(hand.position) or any(isinstance(trick, tuple) for trick in hand.tricks)
            require_contract(rules, contract, needs_trump=has_cards)
        if contract.banker:
            if hand.buried is not None and len(hand.buried) != rules.kitty:
                facts: dict[str, Any] = {"count": len(hand.buried), "due": rules.kitty}
                violations.append(Violation("wrong_kitty_size", 0, contract.banker, hand.buried, facts=facts))
            playback = _lay_table(hand, rules, contract, contract.banker, violations, watch)
            buried_points = points(playback.holdings.buried or ())
            playback.run(hand.finished, buried_points + bankers_head_start(hand, rules.deck_points, buried_points))
        result = settle(hand, rules, contract, playback, violations)
    except RecordError as error:
        errors = error.problems
        result = Settlement(False, Score(playback.table.defender_points if playback else 0))
    return Judgement(
        hand,
        rules,
        contract,
        playback.holdings.buried if playback else hand.buried,
        tuple(playback.table.tricks) if playback else (),
        tuple(playback.fines) if playback else (),
        tuple(with_source(violation, hand.game, rules) for violation in violations),
        errors,
        *result,
    )


def require_contract(rules: Rules, contract: Contract, *, needs_trump: bool) -> None:
    """Nothing can be played or scored without these, and they are never guessed."""
    lacking = {
        "banker": contract.banker is None,
        "bid": contract.bid is None and rules.needs_bid,
        "trump": contract.trump is None and needs_trump,
    }
    if any(lacking.values()):
        raise RecordError(Problem(f"needs_{field}", path=field) for field, lacks in lacking.items() if lacks)


def _lay_table(
    hand: Hand, rules: Rules, contract: Contract, banker: int, violations: list[Violation], watch: Watcher | None
) -> Playback:
    holdings = Holdings(hand, rules, banker)
    leader = hand.position.leader if hand.position else banker
    table = Table(_order(rules, contract), banker, holdings.at_start(), leader, dict(holdings.sizes))
    if hand.position:
        if table.over or not table.counts[leader]:
            raise refusal("nothing_to_play", path="position")
        table.defender_points = hand.position.defender_points
    if watch:
        watch(table, None)
    return Playback(table, holdings, violations, watch)


def _order(rules: Rules, contract: Contract) -> Order:
    return order_for(rules, contract.trump or NO_TRUMP, contract.level)
