"""A judgement as the JSON object that scripts read."""

from collections.abc import Sequence
from typing import Any

from replay.problems import Problem
from replay.referee.facts import Violation
from replay.referee.judge import Judgement
from replay.wording.problems import problem_text
from replay.wording.verdict import remarks, violation_text
from replay.wording.words import Words


def summary(judgement: Judgement, errors: Sequence[Problem], words: Words) -> dict[str, Any]:
    """`errors` are the judgement's own, with their place in the file added."""
    found = {
        "id": judgement.hand.id,
        "status": judgement.status,
        "complete": judgement.complete,
        "winners": judgement.winners,
        "violations": [_violation(violation, words) for violation in judgement.violations],
        "score": _score(judgement),
    }
    extras = {"remarks": remarks(judgement, words), "errors": [_error(problem, words) for problem in errors]}
    return found | {name: items for name, items in extras.items() if items}


def unreadable_summary(name: str | None, problems: Sequence[Problem], words: Words) -> dict[str, Any]:
    errors = [_error(problem, words) for problem in problems]
    return {"id": name, "status": "invalid", "complete": False, "winners": [], "violations": [], "errors": errors}


def _error(problem: Problem, words: Words) -> dict[str, Any]:
    place = {part: value for part, value in vars(problem).items() if part != "facts" and value is not None}
    return place | {"message": problem_text(problem, words)}


def _violation(violation: Violation, words: Words) -> dict[str, Any]:
    fields = {name: value for name, value in vars(violation).items() if name != "facts"}
    return fields | {"message": violation_text(violation, words)}


def _score(judgement: Judgement) -> dict[str, Any]:
    figures = judgement.score._asdict()
    if not judgement.complete:
        return {"defender_points": figures["defender_points"]}
    rules = judgement.rules
    lacking = ["level_gain"] * (rules.levels == "none") + ["finish_order", "finish"] * (rules.finish == "none")
    return {name: value for name, value in figures.items() if name not in lacking}
