"""A hand's earlier versions, and how one version differs from another."""

import datetime
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from replay.formats.files import dumps
from replay.library.content import Content
from replay.library.history import History, Kind
from replay.record.hand import Hand
from replay.wording.words import Words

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
    """The lines of the typed text that each version alone has."""

    first: str
    second: str


def difference(first: Hand, second: Hand, words: Words) -> Difference:
    ours, theirs = (dumps(hand, format="text", language=words.language).splitlines() for hand in (first, second))
    changes = [change for change in SequenceMatcher(None, ours, theirs).get_opcodes() if change[0] != "equal"]
    only_ours = [line for _, start, stop, _, _ in changes for line in ours[start:stop]]
    only_theirs = [line for _, _, _, start, stop in changes for line in theirs[start:stop]]
    return Difference("\n".join(_shortened(only_ours, words)), "\n".join(_shortened(only_theirs, words)))


def _shortened(lines: list[str], words: Words) -> Iterator[str]:
    if not lines:
        yield words("edit.lacks_it")
    for line in lines[:MOST_LINES_COMPARED]:
        yield line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
    if len(lines) > MOST_LINES_COMPARED:
        yield words("edit.more_lines", count=len(lines) - MOST_LINES_COMPARED)
