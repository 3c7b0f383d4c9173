"""Finds the hands in a file of any format. One bad hand never stops those after it."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from types import MappingProxyType
from typing import Any

from replay.formats.drafts import Answers
from replay.formats.encoding import decode_with_warnings, utf16_kind
from replay.formats.entries import Entry as Entry
from replay.formats.entries import as_match, failed_entry, read_entry
from replay.formats.foreign import is_botzone_log, is_foreign, is_foreign_archive
from replay.formats.json.records import hand_from, is_match, match_parts, one_line, parse
from replay.formats.paths import shown_path
from replay.formats.suspect_cards import with_joker_warnings, with_lost_suits_named
from replay.problems import Problem, RecordError, refusal

STANDARD_INPUT = Path("-")
LARGEST_RECORD_MB = 5
LARGEST_RECORD = LARGEST_RECORD_MB << 20
NO_ANSWERS: Answers = MappingProxyType({})
_FENCE = re.compile(r"(?m)^```\w*$")  # round a pasted block of code
_RANK_FIRST_STRING = re.compile(r'"(?:10|[2-9TJQKA])(?:[♠♥♣♦SHCDshcd][" ]|\\u266)')
_JSON_START = re.compile(r"\s*(?:\{|\[\s*[\[{\]])")


def read_file(path: Path) -> Iterator[Entry]:
    name = shown_path(path)
    try:
        if path == STANDARD_INPUT:
            yield from read_bytes(sys.stdin.buffer.read(LARGEST_RECORD + 1))
        elif path.is_dir():
            raise refusal("empty")
        elif path.suffix.lower() == ".jsonl":
            for number, line in archive_lines(path):
                yield from read_line(line, name, number)
        else:
            with path.open("rb") as file:
                yield from read_bytes(file.read(LARGEST_RECORD + 1), name)
    except OSError as error:
        yield failed_entry([Problem("unreadable", {"detail": error.strerror})], file=name)
    except RecordError as error:
        yield failed_entry(error.problems, file=name)


def archive_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The numbered lines of a .jsonl file, without holding it in memory. An overlong line is cut short."""
    if is_foreign_archive(line for _, line in _numbered_lines(path)):
        raise refusal("foreign_json")
    yield from _numbered_lines(path)


def _numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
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


def read_line(line: bytes, file: str | None, number: int, answers: Answers = NO_ANSWERS) -> Iterator[Entry]:
    file = file and shown_path(file)
    try:
        _check_size(line)
        text, warnings = decode_with_warnings(line)
        data = parse(text)
    except RecordError as error:
        yield failed_entry([replace(problem, line=None) for problem in error.problems], file=file, line=number)
    else:
        yield from _with_warnings(_json_text_entries(text, data, file, number, answers), warnings)


def read_bytes(data: bytes, file: str | None = None, answers: Answers = NO_ANSWERS) -> Iterator[Entry]:
    file = file and shown_path(file)
    try:
        _check_size(data)
        if data.startswith(b"PK\x03\x04"):
            from replay.formats.typed.documents import workbook_entries

            yield from workbook_entries(data, file)
        elif data.startswith(b"\xd0\xcf\x11\xe0"):
            raise refusal("bad_workbook")
        else:
            text, warnings = decode_with_warnings(data)
            yield from _with_warnings(read_text(text, file, answers), warnings)
    except RecordError as error:
        yield failed_entry(error.problems, file=file)


def read_upload(data: bytes, file: str, answers: Answers = NO_ANSWERS) -> Iterator[Entry]:
    """As `read_bytes`, but an archive may be larger than any one record."""
    if len(data) <= LARGEST_RECORD or not file.lower().endswith(".jsonl"):
        return read_bytes(data, file, answers)
    return _read_lines(data.splitlines(), file, answers)


def read_text(text: str, file: str | None = None, answers: Answers = NO_ANSWERS) -> Iterator[Entry]:
    """`answers` settle the questions that a message or a log leaves open."""
    try:
        _check_size(text)
        text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
        if "```" in text:
            text = _FENCE.sub(lambda fence: " " * len(fence[0]), text)
        lines = text.split("\n")
        first_two = list(islice(filter(None, map(str.strip, lines)), 2))
        if not first_two:
            raise refusal("empty")
        if _is_json_lines(first_two, file):
            yield from _read_lines([line.rstrip().encode(errors="replace") for line in lines], file, answers)
        elif _JSON_START.match(text):
            yield from _json_text_entries(text, parse(text), file, None, answers)
        else:
            yield from _text_entries(text, file, answers)
    except RecordError as error:
        yield failed_entry(error.problems, file=file)


def _text_entries(text: str, file: str | None, answers: Answers) -> Iterable[Entry]:
    # These readers are imported only when needed: compiling their patterns would slow the start for JSON.
    from replay.formats.logs.chat_events import is_chat_log

    if is_chat_log(text):
        from replay.formats.logs.chat import chat_entries

        return chat_entries(text, file, answers)
    if (file or "").lower().endswith(".json"):
        return _json_entries(parse(text), file, None, answers)
    from replay.formats.typed.documents import typed_entries

    try:
        entries = typed_entries(text, file)
    except RecordError as error:
        entries = [failed_entry(error.problems, file=file)]
    if len(entries) == 1 and entries[0].hand is None:
        from replay.formats.messages.choosing import message_entry

        if message := message_entry(text, file, answers, entries[0].problems):
            entries = [with_joker_warnings(message, enumerate(text.split("\n"), 1))]
    return with_lost_suits_named(entries, text)


def _with_warnings(entries: Iterator[Entry], warnings: list[Problem]) -> Iterator[Entry]:
    """What concerns the whole file is said once, with its first hand."""
    if not warnings:
        return entries
    return chain([next(entries).warned(warnings)], entries)


def _is_json_lines(first: list[str], file: str | None) -> bool:
    whole_objects = len(first) > 1 and all(line.startswith("{") and line.endswith("}") for line in first)
    return whole_objects or (file or "").lower().endswith(".jsonl")


def _read_lines(lines: list[bytes], file: str | None, answers: Answers) -> Iterator[Entry]:
    if is_foreign_archive(line for line in lines if line.strip()):
        yield failed_entry([Problem("foreign_json")], file=file)
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield from read_line(line, file, number, answers)


def _check_size(data: bytes | str) -> None:
    if len(data) > LARGEST_RECORD:
        raise refusal("too_big", limit=LARGEST_RECORD_MB)


def _json_text_entries(text: str, data: Any, file: str | None, line: int | None, answers: Answers) -> Iterator[Entry]:
    """`data` is what the text holds."""
    entries = _json_entries(data, file, line, answers)
    if not _RANK_FIRST_STRING.search(text):
        return entries
    return chain([with_joker_warnings(next(entries), [(line, one_line(data))])], entries)


def _json_entries(data: Any, file: str | None, line: int | None, answers: Answers) -> Iterator[Entry]:
    if is_foreign(data):
        yield failed_entry([Problem("foreign_json")], file=file, line=line)
    elif isinstance(data, list) and data:
        for number, item in enumerate(data, 1):
            yield _json_entry(item, answers, file=file, line=line, number=number)
    elif is_match(data):
        try:
            header, hands = match_parts(data)
        except RecordError as error:
            yield failed_entry(error.problems, file=file, line=line)
        else:
            entries = [
                read_entry(hand_from, hand, file=file, line=line, number=number) for number, hand in enumerate(hands, 1)
            ]
            yield from as_match(header, entries)
    else:
        yield _json_entry(data, answers, file=file, line=line)


def _json_entry(data: Any, answers: Answers, **place: Any) -> Entry:
    if is_botzone_log(data):
        from replay.formats.logs.botzone import botzone_entry

        return botzone_entry(data, answers, **place)
    return read_entry(hand_from, data, **place)
