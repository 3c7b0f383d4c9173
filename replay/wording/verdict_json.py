"""A judgement as the JSON object that scripts read."""

from collections.abc import Sequence
from typing import Any

from replay.problems import Problem
from replay.record.parts import Shape
from replay.referee.alternatives import alternatives, deciding_rulings
from replay.referee.claims import ClaimCheck, judge_claims
from replay.referee.facts import Violation
from replay.referee.judge import Judgement
from replay.referee.memory.facts import Question
from replay.referee.next_hand import levels_after, move_after
from replay.rules.scoring import Score
from replay.wording.dispute import alternative_text, check_lines
from replay.wording.memory import question_text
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
        "score": _score(judgement, judgement.score),
    }
    decision = judgement.hand.decision
    extras = {
        "after_penalty": judgement.after_penalty and _score(judgement, judgement.after_penalty),
        "decision": decision
        and {
            "winner": judgement.final.winner,
            "payments": judgement.final.payments,
            "reason": words.prose(decision.reason),
        },
        "claims": [_claim(judgement, check, words) for check in judge_claims(judgement)],
        "turns_on": [
            {"option": variant.option, "value": variant.value, "winner": winner}
            for variant, winner in deciding_rulings(judgement)
        ],
        "levels_after": _levels_after(judgement),
        "ranges": any(judgement.ranges) and {name: span for name, span in judgement.ranges._asdict().items() if span},
        "question": judgement.question and _question(judgement, judgement.question, words),
        "remarks": remarks(judgement, words),
        "errors": [_error(problem, words) for problem in errors],
    }
    return found | {name: items for name, items in extras.items() if items}


def _levels_after(judgement: Judgement) -> dict[str, object] | None:
    """Only where a house rule can make them differ from what `level_gain` says."""
    move = move_after(judgement, judgement.final) if judgement.rules.bends_levels else None
    if move is None:
        return None
    return levels_after(judgement, judgement.final)._asdict() | {
        "hooked": move.hooked,
        "stopped_at": move.stopped_at,
        "wins_match": move.wins_match,
    }


def unreadable_summary(name: str | None, problems: Sequence[Problem], words: Words) -> dict[str, Any]:
    errors = [_error(problem, words) for problem in problems]
    return {"id": name, "status": "invalid", "complete": False, "winners": [], "violations": [], "errors": errors}


def _error(problem: Problem, words: Words) -> dict[str, Any]:
    place = {part: value for part, value in vars(problem).items() if part != "facts" and value is not None}
    return place | {"message": problem_text(problem, words)}


def _question(judgement: Judgement, question: Question, words: Words) -> dict[str, Any]:
    answers = [answer.as_data() if isinstance(answer, Shape) else answer for answer in question.answers]
    return question._asdict() | {"answers": answers, "message": question_text(judgement, words)}


def _violation(violation: Violation, words: Words) -> dict[str, Any]:
    fields = {name: value for name, value in vars(violation).items() if name != "facts"}
    return fields | {"legal_seat": violation.legal_seat, "message": violation_text(violation, words)}


def _claim(judgement: Judgement, check: ClaimCheck, words: Words) -> dict[str, Any]:
    found = {
        "seat": check.claim.seat,
        "figure": check.figure,
        "claimed": check.claimed,
        "actual": check.actual,
        "status": check.status,
        "explanations": [explanation._asdict() for explanation in check.explanations],
        "message": words.sentences(*check_lines(judgement, check, words)),
    }
    return found | ({"only": check.only} if check.only else {})


def alternatives_summary(judgement: Judgement, words: Words) -> list[dict[str, Any]]:
    return [
        {name: value for name, value in found._asdict().items() if name != "judgement"}
        | {"message": alternative_text(judgement, found, words)}
        for found in alternatives(judgement)
    ]


def _score(judgement: Judgement, score: Score) -> dict[str, Any]:
    figures = score._asdict()
    if not judgement.complete:
        return {"defender_points": figures["defender_points"]}
    rules = judgement.rules
    if rules.levels == "none":
        del figures["level_gain"]
    if rules.finish == "none":
        del figures["finish_order"], figures["finish"]
    return figures
