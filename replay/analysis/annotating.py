"""A review as notes, variations and quizzes in the record."""

import hashlib
import json
from typing import Any

from replay.analysis.choice_wording import finding_text
from replay.analysis.findings import Finding, Review
from replay.record.hand import Hand
from replay.record.parts import Translated
from replay.record.study import ENGINE, MOST_ANSWERS, Note, Quiz
from replay.referee.variations import with_plays
from replay.wording.words import translated

BLUNDER = 30  # points
_NOT_OF_THE_PLAY = {"id", "title", "date", "tags", "players", "claims", "decision", "notes", "quizzes", "variations"}


def _in_both_languages(finding: Finding, hand: Hand) -> Translated:
    return translated(lambda words: finding_text(finding, words), hand.players)


def play_of(hand: Hand) -> str:
    """All of a hand that can change what the engine says of it."""
    return hand.model_dump_json(exclude=_NOT_OF_THE_PLAY)


def play_digest(hand: Hand) -> str:
    """Short enough to store. It leaves out defaults, so that a field added in a later release changes none."""
    play = hand.model_dump(mode="json", exclude=_NOT_OF_THE_PLAY | {"format"}, exclude_defaults=True)
    return hashlib.sha256(json.dumps(play, sort_keys=True).encode()).hexdigest()[:20]


def without_outdated_advice(before: Hand, after: Hand) -> Hand:
    """Once the cards or the rules are corrected, the notes and quizzes that the engine wrote earlier may be false."""
    earlier: list[Note | Quiz] = [*before.notes, *before.quizzes]
    outdated = [each for each in earlier if each.author == ENGINE]
    if not outdated or play_of(before) == play_of(after):
        return after
    notes, quizzes = ([each for each in some if each not in outdated] for some in (after.notes, after.quizzes))
    return after.changed(notes=notes or None, quizzes=quizzes or None)


def with_engine_notes(hand: Hand, review: Review) -> Hand:
    """Replaces the engine's earlier notes, and adds best play at each solved turning point. A coach's stay."""
    notes: list[Any] = [note for note in hand.notes if note.author != ENGINE]
    for finding in (finding for finding in review.in_order() if finding.blame):
        note = {"at": finding.at, "author": ENGINE, "text": _in_both_languages(finding, hand)}
        if finding.made and finding.is_mistake:
            note["mark"] = "??" if finding.made.loss >= BLUNDER else "?"
        notes.append(note)
    for finding in review.turning_points():
        if finding.as_it_lay and finding.as_it_lay.line and finding.as_it_lay.best != finding.played:
            hand = with_plays(hand, (), finding.at, finding.as_it_lay.line, ENGINE)[0]
    return hand.changed(notes=notes or None)


def with_mistakes_as_quizzes(hand: Hand, review: Review, seat: int) -> Hand:
    """Every play that the review would not call a mistake is a right answer."""
    # This loads numba, which a finished review has done already.
    from replay.analysis.engine import plays_as_good

    quizzes: list[Any] = [quiz for quiz in hand.quizzes if quiz.author != ENGINE]
    for finding in (finding for finding in review.in_order(seat) if finding.is_mistake):
        answers = plays_as_good(finding.suggestion)[:MOST_ANSWERS]
        quizzes.append(
            {"at": finding.at, "author": ENGINE, "answers": answers, "note": _in_both_languages(finding, hand)}
        )
    return hand.changed(quizzes=quizzes or None)
