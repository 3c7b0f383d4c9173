"""A review as the JSON that `koudi analyze --json` prints."""

from typing import Any

from replay.analysis.estimates import Value
from replay.analysis.findings import Finding, Review
from replay.analysis.review_wording import finding_text, shown_sign
from replay.rules.seats import SEATS
from replay.wording.words import Words


def review_summary(review: Review, words: Words) -> dict[str, Any]:
    deciding = review.deciding_play()
    return {
        "finished": review.state == "done",
        "deciding_play": deciding.at if deciding else None,
        "turning_points": [finding.at for finding in review.turning_points()],
        "points_lost": [round(review.points_lost(seat).total, 1) for seat in SEATS],
        "trumps": {trump: _value(value, review) for trump, value in review.trumps.items()},
        "burials": [{"cards": cards, **_value(value, review)} for cards, value in review.burials.items()],
        "decisions": [_finding(finding, review, words) for finding in review.in_order()],
        "skipped": review.skipped,
    }


def _value(value: Value, review: Review) -> dict[str, Any]:
    return {
        "value": round(shown_sign(review) * value.mean, 1),
        "margin": round(value.margin, 1),
        "exact": value.exact,
        "banker_wins": round(float(value.banker_wins), 2),
    }


def _finding(finding: Finding, review: Review, words: Words) -> dict[str, Any]:
    return {
        "at": finding.at,
        "played": finding.played,
        "exact": finding.exact,
        "plays": [{"cards": cards, **_value(value, review)} for cards, value in finding.options.items()],
        "loss": round(finding.loss.mean, 1),
        "blame": finding.blame,
        "line": [play.as_data() for play in finding.line],
        "message": finding_text(finding, words) if finding.loss.mean else None,
    }
