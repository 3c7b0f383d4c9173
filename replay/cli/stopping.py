"""How a long command ends when it is told to: with one line, and the status that a shell would give."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from replay.wording.words import Words

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_SECONDS_TO_TIDY_UP = 5
_READER_HAS_GONE = 141  # as for `koudi check | head`; Typer would give 1, which here means a violation


class _Stopped(BaseException):
    """Like KeyboardInterrupt, it passes through `except Exception`."""

    def __init__(self, status: int) -> None:
        self.status = status


@contextmanager
def on_request(words: Words, *, tidy_up: bool = True) -> Iterator[None]:
    """Ctrl-C ends the program with status 130, and SIGTERM with 143.

    With `tidy_up`, the `with` blocks inside this one first close their files and end their workers.
    """

    def stop(number: int, _frame: object) -> None:
        status = 128 + number
        for each in _SIGNALS:
            signal.signal(each, signal.SIG_IGN)  # a second Ctrl-C must not break into the tidying
        # The way out can be blocked, as by a pipe that nobody reads.
        deadline = threading.Timer(_SECONDS_TO_TIDY_UP, os._exit, [status])
        deadline.daemon = True
        deadline.start()
        if tidy_up:
            raise _Stopped(status)
        _leave(status, words)

    with _handled_by(stop):
        try:
            yield
        except _Stopped as stopped:
            _leave(stopped.status, words)
        except BrokenPipeError:
            os._exit(_READER_HAS_GONE)


@contextmanager
def postponed() -> Iterator[None]:
    """A request to stop that comes during this block takes effect after it."""
    received: list[int] = []
    with _handled_by(lambda number, _frame: received.append(number)):
        yield
    if received:
        signal.raise_signal(received[0])


@contextmanager
def _handled_by(new_handler: Callable[[int, object], None]) -> Iterator[None]:
    earlier_handlers = {number: signal.signal(number, new_handler) for number in _SIGNALS}
    try:
        yield
    finally:
        for number, handler in earlier_handlers.items():
            signal.signal(number, handler)


def _leave(status: int, words: Words) -> NoReturn:
    """Python's own way out would wait for the solver's threads, and complain of a reader that has also stopped."""
    with suppress(OSError, RuntimeError):  # RuntimeError: the signal came in the middle of a write
        print(words("stopped.on_request"), file=sys.stderr, flush=True)
        sys.stdout.flush()
    os._exit(status)
