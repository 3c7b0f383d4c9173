"""Marks each claim right or wrong, and looks for the one slip or rule that gives a wrong one's figure."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from replay.record.dispute import Claim
from replay.record.parts import Forgotten
from replay.referee.alternatives import rejudged
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick, Span
from replay.referee.settlement import results_of
from replay.rules.scoring import Outcome, Score
from replay.rules.seats import other_side, side_of

# Simplest first.
CAUSES = ("kitty_forgotten", "kitty_not_multiplied", "contested_rule", "rule", "trick", "last_trick", "unlikely_rule")


class Explanation(NamedTuple):
    """One cause. `values` are equivalent: those of `option`, or tricks of which any one would do."""

    cause: str
    option: str | None = None
    values: tuple[Any, ...] = ()


class ClaimCheck(NamedTuple):
    """One figure of a claim. It is `open` while the record does not give the true one."""

    claim: Claim
    figure: str
    claimed: Any
    actual: Any
    status: Literal["right", "wrong", "open"]
    explanations: tuple[Explanation, ...] = ()


class _Reckoning(NamedTuple):
    """How the hand comes out after one slip or under one other rule."""

    explanation: Explanation
    score: Score
    winners: tuple[int | None, ...]

    def figure(self, name: str, claim: Claim) -> Any:
        if name == "trick_winner":
            return self.winners[claim.trick - 1] if claim.trick and claim.trick <= len(self.winners) else None
        return getattr(self.score, name)


def judge_claims(judgement: Judgement) -> list[ClaimCheck]:
    truth = _Reckoning(Explanation(""), judgement.result, judgement.winners)
    reckonings: list[_Reckoning] | None = None
    checks = []
    for claim, name, claimed in _claimed_figures(judgement):
        actual = truth.figure(name, claim)
        if actual is None:
            checks.append(_of_an_open_figure(judgement, claim, name, claimed))
        elif actual == claimed:
            checks.append(ClaimCheck(claim, name, claimed, actual, "right"))
        else:
            reckonings = list(_reckonings(judgement)) if reckonings is None else reckonings
            fitting = [reckoning.explanation for reckoning in reckonings if reckoning.figure(name, claim) == claimed]
            checks.append(ClaimCheck(claim, name, claimed, actual, "wrong", _grouped(fitting)))
    return checks


def _claimed_figures(judgement: Judgement) -> Iterator[tuple[Claim, str, Any]]:
    """The table's count is a claim by nobody in particular, unless it filled a gap."""
    hand = judgement.hand
    if hand.table_points is not None and not judgement.errors and not judgement.contract.void:
        filled_a_gap = any(remark.code == "total_from_table" for remark in judgement.remarks)
        # After a claim of the rest, the table may have counted with those points or without them.
        before_claim = [
            trick.running_total.exact for trick in judgement.tricks[-1:] if isinstance(trick, RecalledTrick)
        ]
        if not filled_a_gap and not (hand.accepted_ending and hand.table_points in before_claim):
            yield Claim.model_construct(), "defender_points", hand.table_points
    for claim in hand.claims:
        yield from ((claim, name, claimed) for name, claimed in claim.figures().items())


def _of_an_open_figure(judgement: Judgement, claim: Claim, name: str, claimed: Any) -> ClaimCheck:
    """It is wrong all the same if it is out of the figure's range, or about a trick that was never played."""
    if name == "trick_winner":
        uncounted = any(isinstance(trick, Forgotten) and trick.count is None for trick in judgement.hand.tricks)
        never_played = judgement.complete and (claim.trick or 0) > len(judgement.winners) and not uncounted
        return ClaimCheck(claim, name, claimed, None, "wrong" if never_played else "open")
    span = None if judgement.after_penalty else getattr(judgement.ranges, name, None)
    if isinstance(span, Span) and not span.holds(claimed):
        return ClaimCheck(claim, name, claimed, span, "wrong")
    return ClaimCheck(claim, name, claimed, None, "open")


def _grouped(explanations: list[Explanation]) -> tuple[Explanation, ...]:
    groups: dict[tuple[str, str | None], tuple[Any, ...]] = {}
    for cause, option, values in sorted(explanations, key=lambda explanation: CAUSES.index(explanation.cause)):
        groups[cause, option] = groups.get((cause, option), ()) + values
    return tuple(Explanation(*key, values) for key, values in groups.items())


def _reckonings(judgement: Judgement) -> Iterator[_Reckoning]:
    for variant, other in rejudged(judgement):
        # Nobody at the table was playing by a rule that they kept breaking.
        unlikely = len(other.violations) > len(judgement.violations)
        cause = "unlikely_rule" if unlikely else "rule" if variant.source in ("text", "preset") else "contested_rule"
        yield _Reckoning(Explanation(cause, variant.option, (variant.value,)), other.result, other.winners)
    outcomes = judgement.outcomes
    slips = [list(_slips(judgement, outcome)) for outcome in outcomes]
    for same_slip in zip(*slips, strict=True):
        as_played, penalised = results_of(judgement.rules, [outcome for _, outcome in same_slip], judgement.violations)
        yield _Reckoning(same_slip[0][0], penalised or as_played, judgement.winners)


def _slips(judgement: Judgement, outcome: Outcome) -> Iterator[tuple[Explanation, Outcome]]:
    if judgement.score.kitty_multiplier:
        yield Explanation("kitty_forgotten"), outcome._replace(multiplier=0)
        yield Explanation("kitty_not_multiplied"), outcome._replace(multiplier=1)
    moved = None
    for trick in judgement.tricks:
        moved = None
        if trick.winner is None or trick.points is None or (isinstance(trick, RecalledTrick) and not trick.plays):
            continue
        to_defenders = (
            trick.points if side_of(judgement.rules, outcome.banker, trick.winner) == "banker" else -trick.points
        )
        moved = outcome._replace(
            defender_points=outcome.defender_points + to_defenders, banker_points=outcome.banker_points - to_defenders
        )
        if trick.points:
            yield Explanation("trick", None, (trick.number,)), moved
    if not judgement.hand.accepted_ending and judgement.last_side:
        other_last = outcome.last._replace(side=other_side(outcome.last.side))
        yield Explanation("last_trick"), (moved or outcome)._replace(last=other_last)
