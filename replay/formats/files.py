"""`load` and `dump`: the same pair for every format."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal, TypeAlias

from replay.formats.json.records import laid_out, one_line, record_data
from replay.formats.reading import Entry, read_bytes, read_file, read_text
from replay.locales import Language
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.match import MatchHands
from replay.wording.problems import problem_text
from replay.wording.words import Words

Format: TypeAlias = Literal["json", "jsonl", "text"]
FORMAT_OF_SUFFIX: dict[str, Format] = {".json": "json", ".jsonl": "jsonl", ".txt": "text"}


def load(path: str | os.PathLike[str]) -> Sequence[Hand]:
    """The hands in a file. Raises `RecordError`, with every fault, if any cannot be read."""
    return gathered(read_file(Path(path)))


def loads(data: str | bytes) -> Sequence[Hand]:
    """The hands in a file's contents."""
    return gathered(read_text(data) if isinstance(data, str) else read_bytes(data))


def is_one_record(entries: Sequence[Entry]) -> bool:
    """Whether they are one sound hand, or one whole match."""
    if not entries or not all(entry.hand for entry in entries):
        return False
    match = entries[0].match
    return len(entries) == (len(match.hands) if match else 1)


def gathered(entries: Iterable[Entry]) -> Sequence[Hand]:
    entries = list(entries)
    if problems := [problem for entry in entries for problem in entry.problems]:
        error = RecordError(problems)
        error.args = ("\n".join(problem_text(problem, Words("en"), exact_path=True) for problem in problems),)
        raise error
    if entries and (match := entries[0].match) and len(entries) == len(match.hands):
        return MatchHands.of(match)
    return tuple(entry.hand for entry in entries if entry.hand)


def records_in(entries: Iterable[Entry]) -> Iterator[tuple[Entry, ...]]:
    """Each lone hand by itself, and each match's hands together."""
    remaining = iter(entries)
    for entry in remaining:
        yield (entry, *islice(remaining, len(entry.match.hands) - 1 if entry.match else 0))


def dumps(hands: Hand | Sequence[Hand], *, format: Format = "json", language: Language = "en") -> str:
    """Hands as the text of a file. `language` is that of the keys in the typed format, "text"."""
    hands = [hands] if isinstance(hands, Hand) else hands
    if format == "text":
        from replay.formats.typed.writer import hand_text, match_line

        heading = match_line(hands.match, language) if isinstance(hands, MatchHands) else ""
        return heading + "---\n".join(hand_text(hand, language) for hand in hands)
    records = [record_data(hands.match)] if isinstance(hands, MatchHands) else [record_data(hand) for hand in hands]
    if format == "jsonl":
        return "".join(one_line(record) + "\n" for record in records)
    return laid_out(records[0] if len(records) == 1 else records)


def dump(hands: Hand | Sequence[Hand], path: str | os.PathLike[str]) -> None:
    """Save hands in the format that the path's suffix names."""
    target = Path(path)
    write_whole(target, dumps(hands, format=FORMAT_OF_SUFFIX.get(target.suffix.lower(), "json")).encode())


def write_whole(path: Path, data: bytes) -> None:
    """Whenever the process dies, the path holds either its old contents or all of the new."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a device or a pipe cannot be replaced
        return
    try:
        _replace(path.resolve(), data)
    except OSError as error:
        error.filename = str(path)  # the user has never heard of the draft
        raise


def _replace(path: Path, data: bytes) -> None:
    # `tempfile` would make the draft private to its owner, and the saved file with it.
    draft = path.with_name(f".{secrets.token_hex(8)}.saving")
    file = draft.open("xb")
    try:
        with file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
