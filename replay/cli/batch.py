"""Cuts files and archives into jobs for the workers."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from replay.formats.reading import STANDARD_INPUT, Entry, archive_lines, read_file, read_line
from replay.problems import RecordError

_BYTES_PER_JOB = 400_000
_PIECES_PER_JOB = 200


class Piece(NamedTuple):
    """A whole file, or one line of an archive."""

    path: Path
    size: int
    number: int | None = None
    line: bytes = b""

    def entries(self) -> Iterator[Entry]:
        return read_line(self.line, str(self.path), self.number) if self.number else read_file(self.path)


def size_of(path: Path) -> int:
    return path.stat().st_size if os.path.isfile(path) else 0  # noqa: PTH113 (it swallows every OSError)


def _pieces(paths: Iterable[Path]) -> Iterator[Piece | list[Entry]]:
    for path in paths:
        if path.suffix.lower() != ".jsonl":
            yield Piece(path, size_of(path))
            continue
        try:
            yield from (Piece(path, len(line), number, line) for number, line in archive_lines(path))
        except (OSError, RecordError):
            yield [next(entry for entry in read_file(path) if entry.line is None)]


def jobs(paths: Iterable[Path]) -> Iterator[list[Piece | list[Entry]]]:
    """Standard input and a file that fails are read here; the rest is left to whoever does the job."""
    job: list[Piece | list[Entry]] = []
    size = 0
    for piece in _pieces(paths):
        size += piece.size if isinstance(piece, Piece) else 0
        job.append(list(piece.entries()) if isinstance(piece, Piece) and piece.path == STANDARD_INPUT else piece)
        if size >= _BYTES_PER_JOB or len(job) == _PIECES_PER_JOB:
            yield job
            job, size = [], 0
    if job:
        yield job
