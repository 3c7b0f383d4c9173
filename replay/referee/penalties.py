"""The result after the table's penalty, and after an organiser's decision."""

from collections.abc import Sequence

from replay.record.dispute import Decision
from replay.referee.facts import Violation
from replay.rules.options import Rules, Side
from replay.rules.scoring import Outcome, Score, conceded_gain, conceded_stake, payments
from replay.rules.seats import other_side, side_of


def penalty_shift(rules: Rules, banker: int, violations: Sequence[Violation]) -> int:
    """What the penalties add to the defenders' total: each violation counts, as a fine does."""
    sides = [side_of(rules, banker, violation.seat) for violation in violations]
    return rules.penalty_points * (sides.count("banker") - sides.count("defenders"))


def with_points_penalty(rules: Rules, outcome: Outcome, violations: Sequence[Violation]) -> Outcome:
    shift = penalty_shift(rules, outcome.banker, violations)
    # Where the banker's own total decides the hand, a penalty that left it alone would be none.
    from_banker = shift if rules.contract == "banker_reaches_bid" else 0
    return outcome._replace(fines=outcome.fines + shift, banker_points=outcome.banker_points - from_banker)


def lost_by(rules: Rules, outcome: Outcome, result: Score, loser: Side) -> Score:
    """The loser goes down by the smallest margin, unless it had already lost by more."""
    winner = other_side(loser)
    if result.winner != winner:
        result = result._replace(winner=winner, level_gain=conceded_gain(rules, outcome.bid, winner))
    bankers_payment = result.payments[outcome.banker - 1] if result.payments else 0
    if bankers_payment >= 0 if loser == "banker" else bankers_payment <= 0:
        owed = conceded_stake(rules, outcome.bid, winner)
        result = result._replace(
            payments=payments(rules, outcome.banker, owed) if owed else None, finish=None, finish_order=None
        )
    return result


def decided(rules: Rules, outcome: Outcome | None, result: Score, decision: Decision) -> Score:
    if decision.winner:
        loser = other_side(decision.winner)
        result = lost_by(rules, outcome, result, loser) if outcome else result._replace(winner=decision.winner)
    return result._replace(payments=decision.payments) if decision.payments else result
