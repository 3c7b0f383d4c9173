"""A hand's earlier versions, and how one version differs from another."""

import datetime
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from replay.formats.files import dumps
from replay.library.content import Content
from replay.library.history import History, Kind
from replay.record.hand import Hand
from replay.record.parts import Prose, Translated
from replay.record.step import Step
from replay.record.study import Note, Quiz, Variation
from replay.wording.words import Words
from replay.workspace.pasting import shared_start

MOST_LINES_COMPARED = 6
_LONGEST_LINE = 400


class Version(NamedTuple):
    """The hand before an edit of this `kind`; or without one, a version that was set aside for another."""

    when: datetime.datetime
    kind: Kind | None
    content: Content

    @property
    def hand(self) -> Hand:
        return Hand.model_validate(self.content)


def earlier_versions(history: History) -> list[Version]:
    """Latest first."""
    contents = list(history.contents())
    versions = [Version(edit.last.when, edit.last.kind, contents[edit.start]) for edit in history.edits()]
    versions += [Version(lost.when, None, lost.content) for lost in history.set_aside]
    versions.sort(key=lambda version: version.when.timestamp())
    return [version for version in reversed(versions) if version.content != contents[-1]]


class Difference(NamedTuple):
    """The lines that each version alone has."""

    first: str
    second: str


def difference(first: Hand, second: Hand, words: Words) -> Difference:
    return different_lines(_as_text(first, words), _as_text(second, words), words)


def _as_text(hand: Hand, words: Words) -> str:
    """The typed text, but with a coach's work in words: much of that has no typed form, and would be one long line."""
    played = hand.changed(title=None, notes=None, quizzes=None, variations=None)
    lines = [*_in_each_language(hand.title), dumps(played, format="text", language=words.language).rstrip()]
    return "\n".join([*lines, *_study_lines(hand, words)])


def _study_lines(line: Hand | Variation, words: Words) -> Iterator[str]:
    def described(kind: str, item: Note | Quiz | Variation, *parts: str | None) -> str:
        place = words("coach.whole_hand") if item.at == Step.START else str(item.at)
        heading = words(f"edit.{kind}_at", text=place)
        return " · ".join(filter(None, (heading, *parts, item.author)))

    for note in line.notes:
        yield described("note", note, note.mark, *_in_each_language(note.text), words.cards(note.cards))
    for quiz in line.quizzes:
        answers = map(words.cards, quiz.answers)
        yield described("quiz", quiz, *_in_each_language(quiz.prompt), *answers, *_in_each_language(quiz.note))
    for variation in line.variations:
        yield described("variation", variation, *(words.cards(play.cards) for play in variation.plays))
        yield from _study_lines(variation, words)


def _in_each_language(text: Prose | None) -> list[str]:
    return [text.zh, text.en] if isinstance(text, Translated) else [text] if text else []


def different_lines(first: str, second: str, words: Words) -> Difference:
    ours, theirs = first.splitlines(), second.splitlines()
    changes = [change for change in SequenceMatcher(None, ours, theirs).get_opcodes() if change[0] != "equal"]
    only_ours = [line for _, start, stop, _, _ in changes for line in ours[start:stop]]
    only_theirs = [line for _, _, _, start, stop in changes for line in theirs[start:stop]]
    if only_ours and only_theirs:
        only_ours[0], only_theirs[0] = _from_where_they_differ(only_ours[0], only_theirs[0])
    return Difference("\n".join(_shortened(only_ours, words)), "\n".join(_shortened(only_theirs, words)))


def _from_where_they_differ(first: str, second: str) -> tuple[str, str]:
    """Otherwise two long lines could be cut short before the difference."""
    skipped = shared_start(first, second) - _LONGEST_LINE // 2
    return ("…" + first[skipped:], "…" + second[skipped:]) if skipped > 0 else (first, second)


def _shortened(lines: list[str], words: Words) -> Iterator[str]:
    if not lines:
        yield words("edit.lacks_it")
    for line in lines[:MOST_LINES_COMPARED]:
        yield line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
    if len(lines) > MOST_LINES_COMPARED:
        yield words("edit.more_lines", count=len(lines) - MOST_LINES_COMPARED)
