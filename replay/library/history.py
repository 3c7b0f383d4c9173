"""Every version of a hand: the first, and then what each change altered."""

import datetime
from collections.abc import Iterator
from typing import Literal, NamedTuple, Self, TypeAlias

from pydantic import Field

from replay.library.content import Content, content_of, digest, new_id
from replay.record.hand import Hand
from replay.record.parts import Part

Kind: TypeAlias = Literal[
    "correction",
    "dispute",
    "note",
    "quiz",
    "variation",
    "review",
    "recording",
    "calculator",
    "names",
    "earlier_version",
    "choice",
    "undo",
    "file",
]


class Cause(NamedTuple):
    """Why a hand changes. Changes in a row with one `series`, such as the typing of a note, are undone as one.

    `introduces` has the names that the change brings to the hand's whole sheet.
    """

    kind: Kind
    by: str | None = None
    series: str | None = None
    undoes: tuple[str, ...] = ()
    introduces: tuple[str, ...] = ()


class Splice(Part):
    """The items from `start` up to `stop` were replaced."""

    start: int
    stop: int
    items: tuple[object, ...] = ()


class Change(Part):
    id: str
    kind: Kind
    when: datetime.datetime
    by: str | None = None
    series: str | None = None
    undoes: tuple[str, ...] = ()
    introduces: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    replaced: Content = Field(default_factory=dict)
    spliced: dict[str, Splice] = Field(default_factory=dict)

    @classmethod
    def between(cls, before: Content, after: Content, cause: Cause, id: str | None = None) -> Self:
        replaced, spliced = {}, {}
        for field, value in after.items():
            if field in before and before[field] == value:
                continue
            if isinstance(value, list) and isinstance(before.get(field), list):
                spliced[field] = _splice(before[field], value)
            else:
                replaced[field] = value
        removed = [field for field in before if field not in after]
        fields = cause._asdict() | {"removed": removed, "replaced": replaced, "spliced": spliced}
        given = {name: value for name, value in fields.items() if value}
        return cls(id=id or new_id(), when=now(), **given)

    def applied(self, before: Content) -> Content:
        after = {field: value for field, value in before.items() if field not in self.removed} | self.replaced
        for field, splice in self.spliced.items():
            items = before.get(field, [])
            after[field] = [*items[: splice.start], *splice.items, *items[splice.stop :]]
        return after


def _splice(before: list[object], after: list[object]) -> Splice:
    start, old_stop, new_stop = 0, len(before), len(after)
    while start < min(old_stop, new_stop) and before[start] == after[start]:
        start += 1
    while start < min(old_stop, new_stop) and before[old_stop - 1] == after[new_stop - 1]:
        old_stop -= 1
        new_stop -= 1
    return Splice(start=start, stop=old_stop, items=tuple(after[start:new_stop]))


def now() -> datetime.datetime:
    return datetime.datetime.now().astimezone().replace(microsecond=0)


class SetAside(Part):
    """The version that lost when someone chose between two."""

    when: datetime.datetime
    content: Content


class Edit(NamedTuple):
    """What a user thinks of as one edit: the changes from `start` up to `stop`."""

    start: int
    stop: int
    last: Change


class History(Part):
    format: Literal[2] = 2
    first: Content
    changes: tuple[Change, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    # By the name of each version of another copy that has been merged in: how many changes this copy had by then.
    merged: dict[str, int] = Field(default_factory=dict)
    # The ids of the rivals on which someone has chosen.
    settled: tuple[str, ...] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.changes or self.set_aside or self.merged or self.settled)

    def names(self) -> list[str]:
        """One for each version, oldest first. A version has the same name in every library."""
        return [digest(self.first), *(change.id for change in self.changes)]

    def contents(self) -> Iterator[Content]:
        """Oldest first."""
        content = self.first
        yield content
        for change in self.changes:
            content = change.applied(content)
            yield content

    @property
    def latest(self) -> Content:
        *_, latest = self.contents()
        return latest

    def version(self, changes_made: int) -> Hand:
        return Hand.model_validate(list(self.contents())[changes_made])

    def has_known(self, content: Content) -> bool:
        return content in self.contents() or any(content == lost.content for lost in self.set_aside)

    def until(self, changes_made: int) -> Self:
        merged = {name: made for name, made in self.merged.items() if made <= changes_made}
        return self.changed(changes=self.changes[:changes_made], merged=merged)

    def includes(self, other: "History") -> bool:
        """Whether the other copy's latest version is one of this one's, or has been merged in."""
        name = other.names()[-1]
        return name in self.merged or name in self.names()

    def then(self, change: Change) -> Self:
        return self.changed(changes=(*self.changes, change))

    def caught_up_with(self, hand: Hand) -> Self:
        """The hand's file may have been edited in another program."""
        latest, content = self.latest, content_of(hand)
        if latest == content:
            return self
        return self.then(Change.between(latest, content, Cause("file"), digest(len(self.changes), content)))

    def edits(self) -> list[Edit]:
        found: list[Edit] = []
        for place, change in enumerate(self.changes):
            continues = found and change.series and found[-1].last.series == change.series
            start = found.pop().start if continues else place
            found.append(Edit(start, place + 1, change))
        return found

    def undoable(self) -> list[Edit]:
        """Oldest first. A recorder's taps are taken back in the recorder."""
        undone = {id for change in self.changes for id in change.undoes}
        edits = [edit for edit in self.edits() if edit.last.kind not in ("undo", "recording")]
        return [edit for edit in edits if edit.last.id not in undone]
