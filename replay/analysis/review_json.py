"""The JSON that `koudi analyze --json` and `koudi hint --json` print."""

from collections.abc import Sequence
from typing import Any

from replay.analysis.choice_wording import finding_text, reason_texts, shown_sign
from replay.analysis.findings import Finding, Review
from replay.analysis.goal import Goal, Value
from replay.analysis.suggestion import Candidate, Suggestion
from replay.cards import Cards
from replay.referee.facts import Remark
from replay.rules.seats import SEATS
from replay.wording.words import Words


def review_summary(review: Review, words: Words) -> dict[str, Any]:
    deciding, opening = review.deciding_play(), review.opening
    return {
        "finished": review.state == "done",
        "deciding_play": deciding.at if deciding else None,
        "turning_points": [finding.at for finding in review.turning_points()],
        "points_lost": [round(sum(finding.loss for finding in review.in_order(seat)), 1) for seat in SEATS],
        "bids": {str(bid): round(share, 2) for bid, share in opening.bids.items()},
        "trumps": {trump: _value(value, review.goal) for trump, value in opening.trumps.items()},
        "burials": [{"cards": cards, **_value(value, review.goal)} for cards, value in opening.burials.items()],
        "decisions": [_finding(finding, words) for finding in review.in_order()],
        "skipped": review.not_judged(),
    }


def suggestion_summary(suggestion: Suggestion, reasons: Sequence[Remark], words: Words) -> dict[str, Any]:
    return {
        "seat": suggestion.seat,
        "cards": suggestion.cards,
        "candidates": [_candidate(candidate) for candidate in suggestion.candidates],
        "reasons": reason_texts(reasons, words),
    }


def _candidate(candidate: Candidate) -> dict[str, Any]:
    return {
        "cards": candidate.cards,
        "loss": round(candidate.loss, 1) + 0.0,  # not -0.0
        "wins": round(candidate.wins, 2),
        "stake": round(candidate.stake, 2) + 0.0,
        "deals": candidate.deals,
    }


def _value(value: Value, goal: Goal | None) -> dict[str, Any]:
    return {
        "value": round(shown_sign(goal) * value.mean, 1),
        "margin": round(value.margin, 1),
        "exact": value.exact,
        "banker_wins": round(float(value.banker_wins), 2),
    }


def _plays(finding: Finding) -> dict[Cards, Value]:
    """On the real deal, or where that is unknown, over the deals that fit."""
    if finding.as_it_lay:
        return dict(finding.as_it_lay.values)
    return {each.cards: each.value for each in finding.suggestion.candidates}


def _finding(finding: Finding, words: Words) -> dict[str, Any]:
    goal = finding.suggestion.goal
    return {
        "at": finding.at,
        "played": finding.played,
        "exact": finding.exact,
        "plays": [{"cards": cards, **_value(value, goal)} for cards, value in _plays(finding).items()],
        "loss": round(finding.loss, 1),
        "blame": finding.blame,
        "line": [play.as_data() for play in finding.as_it_lay.line] if finding.as_it_lay else [],
        "message": finding_text(finding, words) if finding.blame else None,
        "own_view": suggestion_summary(finding.suggestion, finding.reasons, words),
    }
