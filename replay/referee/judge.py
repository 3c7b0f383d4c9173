"""Judges one hand from its first bid to its score."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from replay.cards import NO_TRUMP, Cards, all_named, points
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.referee.auction import Contract, judge_auction
from replay.referee.burials import last_to_bury, miscounted_burials
from replay.referee.facts import Fine, Remark, TrickResult, Violation
from replay.referee.holdings import Holdings, check_layout, check_shown
from replay.referee.memory.facts import Question, Ranges, RecalledTrick, Span
from replay.referee.penalties import decided
from replay.referee.play import Playback, Watcher
from replay.referee.settlement import Settlement, bankers_head_start, settle
from replay.referee.sources import with_source
from replay.referee.table import Table
from replay.rules.levels import SideLevels
from replay.rules.options import Rules, Side
from replay.rules.order import Order, order_for
from replay.rules.presets import rules_for
from replay.rules.scoring import Outcome, Score
from replay.rules.seats import SEATS, side_of

if TYPE_CHECKING:
    from replay.referee.memory.recall import Recalled

_NONE_OPEN = Ranges()


@dataclass(frozen=True)
class Judgement:
    """All that the referee found. An invalid hand has `errors`, and whatever came before the fault."""

    hand: Hand
    rules: Rules
    contract: Contract
    kitty: Cards | None
    tricks: tuple[TrickResult | RecalledTrick, ...]
    fines: tuple[Fine, ...]
    violations: tuple[Violation, ...]
    errors: tuple[Problem, ...]
    complete: bool
    score: Score
    after_penalty: Score | None
    outcomes: tuple[Outcome, ...]
    remarks: tuple[Remark, ...]
    # For a hand from memory: the figures of `score` that are open, and what would best settle them.
    ranges: Ranges = _NONE_OPEN
    question: Question | None = None
    # For a hand that is judged as part of a match.
    levels_on_sheet: SideLevels | None = None

    @property
    def levels_before(self) -> SideLevels:
        """Totals alone do not depend on the level, so such a hand need not state it."""
        hand = self.hand
        bankers = hand.level if hand.figures else self.contract.level
        return self.levels_on_sheet or SideLevels(bankers, hand.defenders_level)

    @property
    def outcome(self) -> Outcome | None:
        return self.outcomes[0] if self.outcomes else None

    @property
    def last_side(self) -> Side | None:
        """The side that took the last trick, if the record shows it."""
        sides = {outcome.last.side for outcome in self.outcomes}
        return sides.pop() if len(sides) == 1 else None

    def side_of_all(self, seats: Iterable[int]) -> Side | None:
        """The side that these seats are on, unless they are on both."""
        sides = {side_of(self.rules, self.contract.banker or 0, seat) for seat in seats}
        return sides.pop() if len(sides) == 1 else None

    def figure(self, name: str) -> int | Span | None:
        """A number of the score, or its range if it is open."""
        exact: int | None = getattr(self.score, name)
        return getattr(self.ranges, name) if exact is None else exact

    @property
    def kitty_points(self) -> int | None:
        """As far as they are known. The score has them only once the hand is over."""
        if self.kitty is not None and all_named(self.kitty):
            return points(self.kitty)
        return self.hand.kitty_points if self.score.kitty_points is None else self.score.kitty_points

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
    def has_two_results(self) -> bool:
        """Whether placings and the bank are won apart. A concession, a forfeit or a decision gives one side both."""
        conceded = self.outcome and self.outcome.conceded_by
        forfeited = self.after_penalty and self.rules.penalty == "lose_hand"
        awarded = self.hand.decision and self.hand.decision.winner
        return self.rules.finish != "none" and not (conceded or forfeited or awarded)

    @property
    def newly_paid(self) -> Side | None:
        """The side to which a decision turns the payments without naming a winner. Players call that a win too."""
        decision = self.hand.decision
        if decision is None or decision.winner or self.contract.banker is None:
            return None
        paid = self._side_paid(self.final)
        return None if paid == self._side_paid(self.result) else paid

    def _side_paid(self, result: Score) -> Side | None:
        """The side whose players, and no others, are paid."""
        paid = {seat for seat, amount in enumerate(result.payments or (), 1) if amount > 0}
        side, others = self.side_of_all(paid), self.side_of_all(set(SEATS) - paid)
        return side if others and others != side else None

    def placed_first(self, result: Score) -> Side | None:
        """The side that wins by its placings in one of this hand's results. None for a tie, or if that is open."""
        if result.finish in (None, "tie"):
            return None
        return self.side_of_all(outcome.finish_order[0] for outcome in self.outcomes)

    @property
    def hides_a_fault(self) -> bool:
        """Whether every deal that fits breaks some rule, though no one violation is in them all."""
        return any(remark.code.startswith("hidden_fault") for remark in self.remarks)

    @property
    def status(self) -> Literal["clean", "violations", "invalid"]:
        return "invalid" if self.errors else "violations" if self.violations else "clean"

    @property
    def winners(self) -> tuple[int | None, ...]:
        """The winner of each finished trick by its number, or None where the record leaves it open."""
        if not self.hand.from_memory:
            return tuple([trick.winner for trick in self.tricks])
        winners: list[int | None] = []
        for trick in self.tricks:
            if isinstance(trick, RecalledTrick):
                winners += [None] * (trick.span - 1)
            winners.append(trick.winner)
        return tuple(winners)

    @property
    def order(self) -> Order:
        return _order(self.rules, self.contract)


def judge(hand: Hand) -> Judgement:
    """Replay a hand, find every broken rule and work out the score. The record is never repaired."""
    return judge_from_memory(hand)[0] if hand.from_memory else judge_watched(hand, None)


def judge_watched(hand: Hand, watch: Watcher | None) -> Judgement:
    """For a hand in which every card is named."""
    rules = rules_for(hand.game, hand.rules)
    contract = Contract(hand.banker, hand.bid, hand.trump, hand.level or "2")
    violations: list[Violation] = []
    playback: Playback | None = None
    errors: tuple[Problem, ...] = ()
    try:
        check_layout(hand, rules)
        contract = judge_auction(hand, rules, violations)
        contract = _before_play(hand, rules, contract, violations)
        if contract.banker:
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
        playback.holdings.buried if playback else hand.last_buried,
        tuple(playback.table.tricks) if playback else (),
        tuple(playback.fines) if playback else (),
        tuple([with_source(violation, hand.game, rules) for violation in violations]),
        errors,
        *result,
    )


def judge_from_memory(hand: Hand) -> tuple[Judgement, "Recalled | None"]:
    """With what the record proves about the cards, unless it is invalid or never reaches the play."""
    # Loaded only when needed, which keeps the command quick to start.
    from replay.referee.memory.recall import recall

    rules = rules_for(hand.game, hand.rules)
    contract = Contract(hand.banker, hand.bid, hand.trump, hand.level or "2")
    violations: list[Violation] = []
    recalled: Recalled | None = None
    errors: tuple[Problem, ...] = ()
    try:
        check_layout(hand, rules)
        contract = judge_auction(hand, rules, violations)
        contract = _before_play(hand, rules, contract, violations)
        if contract.banker and not contract.void:
            recalled = recall(hand, _order(rules, contract), contract, contract.banker, violations)
        result = recalled.settlement if recalled else settle(hand, rules, contract, None, violations)
    except RecordError as error:
        errors = tuple(_with_trick_name(problem, hand) for problem in error.problems)
        result = Settlement(False, Score())
    found = tuple(with_source(violation, hand.game, rules) for violation in violations)
    judgement = Judgement(hand, rules, contract, hand.last_buried, (), (), found, errors, *result)
    if recalled:
        judgement = replace(judgement, kitty=recalled.kitty, tricks=recalled.tricks, fines=recalled.fines)
        judgement = replace(judgement, ranges=recalled.ranges, question=recalled.question)
    return judgement, recalled


def _with_trick_name(problem: Problem, hand: Hand) -> Problem:
    if problem.trick is None:
        return problem
    return replace(problem, facts={**problem.facts, "when": trick_name(hand, problem.trick)})


def _before_play(hand: Hand, rules: Rules, contract: Contract, violations: list[Violation]) -> Contract:
    """Checks the cards shown and buried, and that the contract has what the play needs."""
    check_shown(hand, rules, contract.banker)
    ending = hand.accepted_ending
    if ending and ending.kind == "redeal":
        contract = contract._replace(void=True)
    if hand.tricks or hand.position or hand.figures or (ending and not contract.void):
        has_cards = bool(hand.position) or tuple in map(type, hand.tricks)
        require_contract(rules, contract, needs_trump=has_cards)
    for burial in miscounted_burials(hand, rules, contract.banker) if contract.banker else ():
        facts = {"count": burial.count_buried, "due": burial.count_taken, "exchange": burial.turn}
        violations.append(Violation("wrong_kitty_size", 0, burial.seat, burial.buried or (), facts=facts))
    return contract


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
    table.burier = last_to_bury(hand, banker)
    if hand.position:
        if table.over or not table.counts[leader]:
            raise refusal("nothing_to_play", path="position")
        table.defender_points = hand.position.defender_points
    if watch:
        watch(table, None)
    return Playback(table, holdings, violations, watch)


def _order(rules: Rules, contract: Contract) -> Order:
    return order_for(rules, contract.trump or NO_TRUMP, contract.level)
