"""The value of a position under best play."""

from contextlib import suppress
from typing import Any

from replay.analysis.choices import Choice, choice_due
from replay.analysis.goal import Goal
from replay.analysis.solver import OutOfReach, Solver
from replay.referee.judge import Judgement


def solve_position(judgement: Judgement, seconds: float) -> dict[str, Any]:
    """For a record that stops with someone to play. `exact` is false, and the total None, if it is out of reach."""
    _, choice = choice_due(judgement) or (None, "irregular")
    if not isinstance(choice, Choice) or choice.table is None:
        return {"best_total": None, "exact": False, "skipped": choice if isinstance(choice, str) else "hidden"}
    table, goal = choice.table, Goal(judgement.rules, judgement.kitty_points or 0, judgement.contract.bid)
    found: dict[str, Any] = {"best_total": None, "exact": False}
    solver = Solver(table, goal._replace(points_only=True))
    with suppress(OutOfReach), solver.within(seconds):
        totals: dict[str, Any] = {"best_total": solver.value(table), "exact": True}
        solver.aim(goal)
        if goal.dig_value:
            totals |= {
                "objective": "defenders_win",
                "best_value": int(not goal.ending(solver.value(table)).banker_wins),
            }
        elif goal.counts_banker:
            totals |= {"objective": "banker_total", "best_value": -goal.ending(solver.value(table)).points}
        found = totals
    return found
