"""Finds the hands in a file of any format. One bad hand never stops those after it."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from replay.formats.drafts import Answers, Draft
from replay.formats.encoding import decode, utf16_kind
from replay.formats.json_record import hand_from, is_match, match_parts, parse
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.match import Match, in_match_order

# The typed reader is imported only when needed: compiling its patterns would slow the start for JSON.
if TYPE_CHECKING:
    from replay.formats.typed.rows import Row

STANDARD_INPUT = Path("-")
_SUFFIXES = (".json", ".jsonl", ".txt", ".csv", ".tsv", ".xlsx")
LARGEST_RECORD_MB = 5
LARGEST_RECORD = LARGEST_RECORD_MB << 20
NO_ANSWERS: Answers = MappingProxyType({})
_JSON_START = re.compile(r"\s*(?:\{|\[\s*[\[{\]])")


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


def files_under(path: Path, besides: Path | None = None) -> list[Path]:
    """A folder's records in order of name, or the path itself. A library's own sub-folders hold no hands."""
    if not os.path.isdir(path):  # noqa: PTH112 (it swallows every OSError)
        return [path]
    left_out = ("trash", "rules", "club") if (path / ".lock").exists() else ()
    written = {besides.resolve() / f"{table}.csv" for table in ("hands", "tricks", "violations")} if besides else set()

    def is_record(file: Path) -> bool:
        parts = file.relative_to(path).parts
        hidden = parts[0] in left_out or any(part.startswith((".", "~$")) for part in parts)
        return (
            file.suffix.lower() in _SUFFIXES
            and not hidden
            and file.is_file()
            and not (written and file.resolve() in written)
        )

    return sorted(filter(is_record, path.rglob("*"))) or [path]


def read_file(path: Path) -> Iterator[Entry]:
    try:
        if path == STANDARD_INPUT:
            yield from read_bytes(sys.stdin.buffer.read(LARGEST_RECORD + 1))
        elif path.is_dir():
            raise refusal("empty")
        elif path.suffix.lower() == ".jsonl":
            for number, line in archive_lines(path):
                yield from read_line(line, str(path), number)
        else:
            with path.open("rb") as file:
                yield from read_bytes(file.read(LARGEST_RECORD + 1), str(path))
    except OSError as error:
        yield _failed([Problem("unreadable", {"detail": error.strerror})], file=str(path))
    except RecordError as error:
        yield _failed(error.problems, file=str(path))


def archive_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The numbered lines of a .jsonl file, without holding it in memory. An overlong line is cut short."""
    with path.open("rb") as file:
        wide = utf16_kind(file.read(64))
    found = False
    # Latin-1 gives every byte back unchanged, so each line is decoded by itself.
    with path.open(encoding=wide or "latin-1") as text:
        try:
            for number, line in enumerate(iter(lambda: text.readline(LARGEST_RECORD + 1), ""), 1):
                rest = line
                while len(rest) > LARGEST_RECORD and not rest.endswith("\n"):
                    rest = text.readline(LARGEST_RECORD + 1)
                if line.strip(" \t\n\ufeff\xef\xbb\xbf"):
                    found = True
                    yield number, line.encode("utf-8" if wide else "latin-1")
        except UnicodeError:
            raise refusal("bad_encoding") from None
    if not found:
        raise refusal("empty")


def read_line(line: bytes, file: str | None, number: int) -> Iterator[Entry]:
    try:
        _check_size(line)
        data = parse(decode(line))
    except RecordError as error:
        yield _failed([replace(problem, line=None) for problem in error.problems], file=file, line=number)
    else:
        yield from _entries(data, file, number)


def read_bytes(data: bytes, file: str | None = None, answers: Answers = NO_ANSWERS) -> Iterator[Entry]:
    try:
        _check_size(data)
        if data.startswith(b"PK\x03\x04"):
            yield from _read_workbook(data, file)
        elif data.startswith(b"\xd0\xcf\x11\xe0"):
            raise refusal("bad_workbook")
        else:
            yield from read_text(decode(data), file, answers)
    except RecordError as error:
        yield _failed(error.problems, file=file)


def read_upload(data: bytes, file: str, answers: Answers = NO_ANSWERS) -> Iterator[Entry]:
    """As `read_bytes`, but an archive may be larger than any one record."""
    if len(data) <= LARGEST_RECORD or not file.lower().endswith(".jsonl"):
        yield from read_bytes(data, file, answers)
        return
    for number, line in enumerate(data.splitlines(), 1):
        if line.strip():
            yield from read_line(line, file, number)


def read_text(text: str, file: str | None = None, answers: Answers = NO_ANSWERS) -> Iterator[Entry]:
    """`answers` settle the questions that a message or a log leaves open."""
    try:
        _check_size(text)
        text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
        if "```" in text:
            text = re.sub(r"(?m)^```\w*$", "", text)  # the fence round a pasted block of code
        lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        if not lines:
            raise refusal("empty")
        if _is_json_lines([line.strip() for _, line in lines[:2]], file):
            for number, line in lines:
                yield from read_line(line.encode(errors="replace"), file, number)
        elif _JSON_START.match(text) or (file or "").lower().endswith(".json"):
            yield from _entries(parse(text), file, None)
        else:
            from replay.formats.typed.rows import text_rows

            yield from _typed_entries(list(text_rows(text)), file)
    except RecordError as error:
        yield _failed(error.problems, file=file)


def _read_workbook(data: bytes, file: str | None) -> Iterator[Entry]:
    """A sheet with no key and no trick, such as the template's instructions, holds no hand."""
    from replay.formats.typed.reader import has_a_hand
    from replay.formats.typed.rows import workbook_sheets

    sheets = [(name, rows) for name, rows in workbook_sheets(data) if has_a_hand(rows)]
    if not sheets:
        raise refusal("empty")
    for name, rows in sheets:
        yield from _typed_entries(rows, f"{file or ''} [{name}]" if len(sheets) > 1 else file)


def _typed_entries(rows: "list[Row]", file: str | None) -> Iterator[Entry]:
    from replay.formats.typed.reader import TypedHand, split_hands

    hands = split_hands(rows)
    if not hands:
        raise refusal("empty")
    typed = [TypedHand(own_rows) for own_rows in hands]
    entries = [
        _entry(TypedHand.read, hand, file=file, number=number if len(hands) > 1 else None, typed_lines=hand.lines)
        for number, hand in enumerate(typed, 1)
    ]
    if (opened := typed[0].match) and len(entries) == 1 and opened.keys() == {"title"} and (hand := entries[0].hand):
        entries = [
            entries[0]._replace(hand=hand.changed(title=hand.title or opened["title"]))
        ]  # "比赛：决赛" is a title
    elif typed[0].match:
        header, filled = match_parts(
            typed[0].match | {"hands": [entry.hand and entry.hand.as_data() for entry in entries]}
        )
        shared = [
            entry._replace(hand=entry.hand and hand_from(data), number=number)
            for number, (entry, data) in enumerate(zip(entries, filled, strict=True), 1)
        ]
        entries = _as_match(header, shared)
    yield from entries


def _is_json_lines(first: list[str], file: str | None) -> bool:
    whole_objects = len(first) > 1 and all(line.startswith("{") and line.endswith("}") for line in first)
    return whole_objects or (file or "").lower().endswith(".jsonl")


def _check_size(data: bytes | str) -> None:
    if len(data) > LARGEST_RECORD:
        raise refusal("too_big", limit=LARGEST_RECORD_MB)


def _entries(data: Any, file: str | None, line: int | None) -> Iterator[Entry]:
    if isinstance(data, list) and data:
        for number, item in enumerate(data, 1):
            yield _entry(hand_from, item, file=file, line=line, number=number)
    elif is_match(data):
        try:
            header, hands = match_parts(data)
        except RecordError as error:
            yield _failed(error.problems, file=file, line=line)
        else:
            yield from _as_match(header, list(_entries(hands, file, line)))
    else:
        yield _entry(hand_from, data, file=file, line=line)


def _as_match(header: Match, entries: list[Entry]) -> list[Entry]:
    """A score sheet with a hand missing would be wrong, so then the hands stand alone."""
    hands = in_match_order([entry.hand for entry in entries])
    match = header.changed(hands=hands) if all(hands) else None
    return [entry._replace(hand=hand, match=match) for entry, hand in zip(entries, hands, strict=True)]


def _entry(read: Callable[[Any], Hand], data: Any, **place: Any) -> Entry:
    try:
        hand = read(data)
    except RecordError as error:
        name = data.get("id") if isinstance(data, dict) else None
        return _failed(error.problems, id=str(name)[:200] if isinstance(name, str | int) else None, **place)
    return Entry(hand, (), hand.id, **place)


def _failed(problems: Any, **place: Any) -> Entry:
    entry = Entry(None, **place)
    return entry._replace(problems=tuple(map(entry.place, problems)))
