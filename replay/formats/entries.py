"""What every reader gives back: a hand, or the reasons why there is none."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from replay.formats.drafts import Draft
from replay.problems import Problem, RecordError
from replay.record.hand import Hand
from replay.record.match import Match, in_match_order


class Entry(NamedTuple):
    """A hand, or the reasons why it could not be read, and where it stood."""

    hand: Hand | None
    problems: tuple[Problem, ...] = ()
    id: str | None = None
    file: str | None = None
    line: int | None = None
    number: int | None = None
    typed_lines: dict[str | int, int] | None = None
    match: Match | None = None  # set when the hand is number `number` of a match that was read whole
    warnings: tuple[Problem, ...] = ()  # things that were read, but are worth a look
    draft: Draft | None = None  # for a message or a log; while it has questions, `hand` is None

    def place(self, problem: Problem) -> Problem:
        line = problem.line_in(self.typed_lines) if self.typed_lines else self.line
        return problem.at(file=self.file, line=line, hand=self.id or self.number)

    def warned(self, warnings: Iterable[Problem]) -> "Entry":
        return self._replace(warnings=(*self.warnings, *map(self.place, warnings)))


def read_entry(read: Callable[[Any], Hand], data: Any, **place: Any) -> Entry:
    try:
        hand = read(data)
    except RecordError as error:
        name = data.get("id") if isinstance(data, dict) else None
        return failed_entry(error.problems, id=str(name)[:200] if isinstance(name, str | int) else None, **place)
    return Entry(hand, (), hand.id, **place)


def failed_entry(problems: Iterable[Problem], **place: Any) -> Entry:
    entry = Entry(None, **place)
    return entry._replace(problems=tuple(map(entry.place, problems)))


def draft_entry(draft: Draft, **place: Any) -> Entry:
    """A draft is judged only once it has no questions left."""
    if draft.questions:
        return failed_entry((question.problem for question in draft.questions), draft=draft, **place)
    return Entry(draft.hand, draft=draft, **place)


def as_match(header: Match, entries: list[Entry]) -> list[Entry]:
    """A score sheet with a hand missing would be wrong, so then the hands stand alone."""
    hands = in_match_order([entry.hand for entry in entries])
    match = header.changed(hands=hands) if all(hands) else None
    return [entry._replace(hand=hand, match=match) for entry, hand in zip(entries, hands, strict=True)]
