"""A review as notes, variations and quizzes in the record."""

from typing import Any

from replay.analysis.findings import Finding, Review
from replay.analysis.review_wording import finding_text
from replay.locales import LANGUAGES
from replay.record.hand import Hand
from replay.record.study import ENGINE, MOST_ANSWERS
from replay.referee.variations import with_plays
from replay.wording.words import Words

BLUNDER = 30  # points


def _in_both_languages(finding: Finding, hand: Hand) -> dict[str, str]:
    return {language: finding_text(finding, Words(language, hand.players)) for language in LANGUAGES}


def with_engine_notes(hand: Hand, review: Review) -> Hand:
    """Replaces the engine's earlier notes, and adds the best line at each turning point. A coach's stay as they are."""
    notes: list[Any] = [note for note in hand.notes if note.author != ENGINE]
    for finding in review.costly():
        note = {"at": finding.at, "author": ENGINE, "text": _in_both_languages(finding, hand)}
        if finding.blame == "mistake":
            note["mark"] = "??" if finding.loss.mean >= BLUNDER else "?"
        notes.append(note)
    for finding in review.turning_points():
        hand = with_plays(hand, (), finding.at, finding.line, ENGINE)[0]
    return hand.changed(notes=notes or None)


def with_mistakes_as_quizzes(hand: Hand, review: Review, seat: int | None) -> Hand:
    """Right answers are those that the seat's own view favours, and any that the solver finds as good as they."""
    quizzes: list[Any] = [quiz for quiz in hand.quizzes if quiz.author != ENGINE]
    for finding in review.in_order():
        if finding.blame == "mistake" and seat in (None, finding.seat):
            advised = {finding.options[cards] for cards in finding.advice}
            answers = [
                cards
                for cards, found in finding.options.items()
                if cards in finding.advice or (found.exact and found in advised)
            ]
            quizzes.append(
                {
                    "at": finding.at,
                    "author": ENGINE,
                    "answers": answers[:MOST_ANSWERS],
                    "note": _in_both_languages(finding, hand),
                }
            )
    return hand.changed(quizzes=quizzes or None)
