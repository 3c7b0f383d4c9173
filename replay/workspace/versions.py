"""A hand's earlier versions."""

import datetime
from typing import NamedTuple

from replay.library.content import Content
from replay.library.history import History, Kind
from replay.record.hand import Hand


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
