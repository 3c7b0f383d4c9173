"""Runs jobs on every core, and hands the results back in order.

Each worker has a pipe of its own, so either side sees at once that the other is gone. The workers of a
ProcessPoolExecutor share one: they outlive a parent that is killed, and one that dies while answering hangs the pool.
"""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from replay.cli import stopping
from replay.problems import refusal

Job = TypeVar("Job")
Result = TypeVar("Result")
_MOST_WORKERS = 60  # Windows can wait for only so many pipes


@contextmanager
def in_order(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Iterator[Result]]:
    """The results of `work` for each job. However the block is left, no worker outlives it."""
    remaining = iter(jobs)
    first_jobs = list(islice(remaining, min(_cores(), _MOST_WORKERS)))
    all_jobs = chain(first_jobs, remaining)
    if len(first_jobs) < 2:
        yield map(work, all_jobs)
        return
    with ExitStack() as stack:
        # A worker that is left half started prints a traceback.
        with stopping.postponed(), _ctrl_c_blocked():
            pipes = [stack.enter_context(_worker(work)) for _ in first_jobs]
        yield _results(pipes, all_jobs)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Ctrl-C goes to the workers too. Started in here, they are deaf to it even while Python is still loading."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # left to start with the first worker, it would unblock the signal
    earlier_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier_mask)


@contextmanager
def _worker(work: Callable[[Job], Result]) -> Iterator[Connection]:
    context = get_context("spawn")  # forking is unsafe beside the progress bar's thread
    our_end, its_end = context.Pipe()
    process = context.Process(target=_answer_jobs, args=(work, its_end), daemon=True)
    with our_end:
        with its_end:
            process.start()
        try:
            yield our_end
        finally:
            process.kill()
            process.join()


def _answer_jobs(work: Callable[[Job], Result], pipe: Connection) -> None:
    """The whole life of a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            job = pipe.recv()
            answer: Result | Exception
            try:
                answer = work(job)
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback does not cross the pipe
                answer = error
            pipe.send(answer)


def _results(pipes: list[Connection], jobs: Iterator[Job]) -> Iterator[Result]:
    """Only a few jobs are in hand at a time, so memory does not grow with the input."""
    idle = list(pipes)
    busy: dict[Connection, int] = {}  # with the number of its job
    answers: dict[int, Result | Exception] = {}
    sent = handed_back = 0
    while True:
        room = 2 * len(pipes) - (sent - handed_back)
        for job in islice(jobs, min(len(idle), room)):
            pipe = idle.pop()
            with _noticing_a_dead_worker():
                pipe.send(job)
            busy[pipe] = sent
            sent += 1
        if handed_back in answers:
            answer = answers.pop(handed_back)
            if isinstance(answer, Exception):
                raise answer
            yield answer
            handed_back += 1
        elif busy:
            ready = wait(busy)
            for pipe in [pipe for pipe in busy if pipe in ready]:
                with _noticing_a_dead_worker():
                    answers[busy.pop(pipe)] = pipe.recv()
                idle.append(pipe)
        else:
            return


@contextmanager
def _noticing_a_dead_worker() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise refusal("worker_died") from None
