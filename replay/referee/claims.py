"""Marks each claim right or wrong, and looks for the one slip or rule that gives a wrong one's figure."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from replay.record.dispute import Claim
from replay.record.parts import Forgotten
from replay.referee.alternatives import rejudged
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick, Span
from replay.referee.next_hand import asks_about_a_jack, banker_after, levels_after
from replay.referee.settlement import results_of
from replay.rules.options import Side
from replay.rules.scoring import Outcome, Score
from replay.rules.seats import SEATS, other_side, side_of

# Simplest first.
CAUSES = ("kitty_forgotten", "kitty_not_multiplied", "contested_rule", "rule", "trick", "last_trick", "unlikely_rule")


class Explanation(NamedTuple):
    """One cause. `values` are equivalent: those of `option`, or tricks of which any one would do."""

    cause: str
    option: str | None = None
    values: tuple[Any, ...] = ()


_NO_SLIP = Explanation("")


class ClaimCheck(NamedTuple):
    """One figure of a claim, against the result that counts. It is `open` while the record does not give that.

    With placings there are two things to win. A claim to have won is right about either, and `only` says which.
    """

    claim: Claim
    figure: str
    claimed: Any
    actual: Any
    status: Literal["right", "wrong", "open"]
    explanations: tuple[Explanation, ...] = ()
    only: Literal["placings", "bank"] | None = None
    by_decision: bool = False  # the true figure is an organiser's, and not what the rules give


class _Reckoning(NamedTuple):
    """How the hand comes out after one slip or under one other rule."""

    explanation: Explanation
    score: Score
    judgement: Judgement

    @property
    def placed_first(self) -> Side | None:
        return self.judgement.placed_first(self.score)

    def figure(self, name: str, claim: Claim) -> Any:
        if name == "trick_winner":
            winners = self.judgement.winners
            return winners[claim.trick - 1] if claim.trick and claim.trick <= len(winners) else None
        if name == "next_banker":
            return banker_after(self.judgement, self.score)
        if name == "next_level":
            return self._next_level(side_claimed_for(self.judgement, claim))
        return getattr(self.score, name)

    def _next_level(self, side: Side) -> str | None:
        levels = levels_after(self.judgement, self.score)
        if side == "defenders":
            return levels.defenders
        return None if asks_about_a_jack(self.judgement) else levels.banker

    def gives(self, name: str, claim: Claim, claimed: Any) -> bool:
        return bool(self.figure(name, claim) == claimed or (name == "winner" and self.placed_first == claimed))


def side_claimed_for(judgement: Judgement, claim: Claim) -> Side:
    """Whose next level a claim is about."""
    return claim.side or side_of(judgement.rules, judgement.contract.banker or SEATS[0], claim.seat or SEATS[0])


def judge_claims(judgement: Judgement) -> list[ClaimCheck]:
    if not judgement.hand.claims and judgement.hand.table_points is None:
        return []
    reckonings: list[_Reckoning] | None = None
    checks = []
    for claim, name, claimed in _claimed_figures(judgement):
        check = _marked(judgement, claim, name, claimed)
        if check.status == "wrong" and check.by_decision:
            was_right = _by_the_rules(judgement).gives(name, claim, claimed)
            check = check._replace(explanations=(Explanation("decision"),) if was_right else ())
        elif check.status == "wrong" and not isinstance(check.actual, Span | None):
            reckonings = list(_reckonings(judgement)) if reckonings is None else reckonings
            fitting = [reckoning.explanation for reckoning in reckonings if reckoning.gives(name, claim, claimed)]
            check = check._replace(explanations=_grouped(fitting))
        checks.append(check)
    return checks


def _by_the_rules(judgement: Judgement, explanation: Explanation = _NO_SLIP) -> _Reckoning:
    """With the table's penalty, but before any decision."""
    return _Reckoning(explanation, judgement.result, judgement)


def _marked(judgement: Judgement, claim: Claim, name: str, claimed: Any) -> ClaimCheck:
    if name == "winner" and (paid := judgement.newly_paid):
        return ClaimCheck(claim, name, claimed, paid, "right" if paid == claimed else "wrong", by_decision=True)
    if name == "winner" and judgement.has_two_results:
        return _of_two_results(judgement, claim, claimed)
    ruled = _by_the_rules(judgement)
    truth = ruled._replace(score=judgement.final)
    actual = truth.figure(name, claim)
    if actual is None:
        return _of_an_open_figure(judgement, claim, name, claimed)
    overturned = actual != ruled.figure(name, claim) or (name == "winner" and truth.placed_first != ruled.placed_first)
    return ClaimCheck(claim, name, claimed, actual, "right" if actual == claimed else "wrong", by_decision=overturned)


def _of_two_results(judgement: Judgement, claim: Claim, claimed: Side) -> ClaimCheck:
    """A claim to have won, where the placings and the bank can go to different sides."""
    final = judgement.final
    placed_first = judgement.placed_first(final)
    right = ClaimCheck(claim, "winner", claimed, claimed, "right")
    if claimed == placed_first == final.winner:
        return right
    if claimed == placed_first:
        return right._replace(only="placings")
    if claimed == final.winner:
        return right._replace(only="bank")
    if final.winner and (placed_first or final.finish == "tie"):
        return ClaimCheck(claim, "winner", claimed, final.winner, "wrong")
    return ClaimCheck(claim, "winner", claimed, None, "open")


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
        yield _by_the_rules(other, Explanation(cause, variant.option, (variant.value,)))
    outcomes = judgement.outcomes
    slips = [list(_slips(judgement, outcome)) for outcome in outcomes]
    for same_slip in zip(*slips, strict=True):
        as_played, penalised = results_of(judgement.rules, [outcome for _, outcome in same_slip], judgement.violations)
        yield _Reckoning(same_slip[0][0], penalised or as_played, judgement)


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
