"""What is in the library's files, without reading each one every time. The cache may be deleted."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict, ValidationError

from replay.formats.paths import shown_path
from replay.formats.reading import Entry, read_bytes
from replay.library import layout
from replay.library.content import Signature, signature_of
from replay.library.files import Files, stem
from replay.library.rows import HandRow, hand_row
from replay.library.store import Stamp
from replay.problems import Problem, RecordError
from replay.referee.judge import judge

# Told how many files are done, and how many there are.
Progress: TypeAlias = Callable[[int, int], None]
_FILES_PER_REPORT = 200


class OneHand(NamedTuple):
    stamp: Stamp
    row: HandRow
    signature: Signature


class OtherFile(NamedTuple):
    """One that holds several hands, or is damaged."""

    stamp: Stamp
    problems: tuple[Problem, ...]


class _Cache(BaseModel):
    model_config = ConfigDict(defer_build=True)
    # Raise this when a row's fields or any verdict may have changed.
    version: Literal[7]
    files: dict[str, OneHand]


def entries_in(files: Files, name: str) -> list[Entry]:
    try:
        return list(read_bytes(files.read(name) or b"", shown_path(name)))
    except RecordError as error:
        return [Entry(None, error.problems)]


def _with_checksum(cache: bytes) -> bytes:
    """A row that has lost an item may still be well formed, and would give a wrong total."""
    return b"[%d,%b]" % (zlib.crc32(cache), cache)


@lru_cache(maxsize=1)
def _files_in(cache: bytes) -> dict[str, OneHand]:
    """Every tab has an index, and this way they share their rows."""
    return _Cache.model_validate_json(cache).files


def _are_many(count: int, total: int) -> bool:
    """A few hands are judged sooner than the whole cache is read or written."""
    return 100 * count > total


class Index:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._known: dict[str, OneHand | OtherFile] = {}
        self._unsaved = 0

    def refreshed(self, progress: Progress | None = None) -> dict[str, OneHand | OtherFile]:
        """By file name."""
        with self._files.transaction(upkeep=True):
            stamps = self._files.listing(layout.HANDS)
            stale = self._stale(stamps)
            if _are_many(len(stale), len(stamps)):
                self._known |= {name: file for name, file in self._cached().items() if file.stamp == stamps.get(name)}
                stale = self._stale(stamps)
            for done, name in enumerate(stale, 1):
                self._known[name] = self._describe(name, stamps[name])
                self._unsaved += isinstance(self._known[name], OneHand)
                if progress and done % _FILES_PER_REPORT == 0:
                    progress(done, len(stale))
            self._known = {name: self._known[name] for name in stamps}
            return dict(self._known)

    def _stale(self, stamps: dict[str, Stamp]) -> list[str]:
        return [name for name, stamp in stamps.items() if name not in self._known or self._known[name].stamp != stamp]

    def _cached(self) -> dict[str, OneHand]:
        with suppress(ValidationError, RecordError):
            data = self._files.read(layout.INDEX) or b""
            cache = data.partition(b",")[2].removesuffix(b"]")
            if data == _with_checksum(cache):
                return _files_in(cache)
        return {}

    def save(self) -> None:
        """Call it outside any transaction: a disk that is full must not stop the listing."""
        with suppress(OSError, RecordError), self._files.transaction():
            if self._files.store.writable and _are_many(self._unsaved, len(self._known)):
                self._unsaved = 0
                hands = {name: file for name, file in self._known.items() if isinstance(file, OneHand)}
                with_plain_names = {name: file for name, file in hands.items() if shown_path(name) == name}
                cache = _Cache.model_construct(version=7, files=with_plain_names)
                self._files.write(layout.INDEX, _with_checksum(cache.model_dump_json().encode()))

    def _describe(self, name: str, stamp: Stamp) -> OneHand | OtherFile:
        first, *others = entries = entries_in(self._files, name)
        if first.hand and not first.match and not others:
            return OneHand(stamp, hand_row(judge(first.hand), stem(name)), signature_of(first.hand))
        return OtherFile(stamp, tuple(problem for entry in entries for problem in entry.problems))
