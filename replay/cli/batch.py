"""Streams work over every core, and hands the results back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from replay.formats.reading import STANDARD_INPUT, Entry, archive_lines, read_file, read_line
from replay.problems import RecordError

Job = TypeVar("Job")
Result = TypeVar("Result")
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


def in_order(work: Callable[[Job], Result], all_jobs: Iterable[Job]) -> Iterator[Result]:
    """Only a few jobs are in hand at a time, so memory does not grow with the input."""
    remaining = iter(all_jobs)
    first = list(islice(remaining, 2))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if len(first) < 2 or cores == 1:
        yield from map(work, chain(first, remaining))
        return
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking is unsafe beside the progress bar's thread.
    with ProcessPoolExecutor(min(cores, 60), get_context("spawn")) as pool:
        running: deque[Future[Result]] = deque()
        for job in chain(first, remaining):
            running.append(pool.submit(work, job))
            if len(running) > 2 * cores:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
