"""What a visitor is told of the last thing that they did. A notice stays until they do another, or dismiss it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from pydantic import ValidationError

from replay.formats.paths import shown_path
from replay.locales import catalogue
from replay.problems import Problem, RecordError
from replay.validation import problems_from
from replay.wording.blocks import Block, Kind
from replay.wording.problems import problem_text
from replay.wording.words import Words

MOST_PROBLEMS_SHOWN = 20


class Notices:
    def __init__(self, words: Callable[[], Words]) -> None:
        self._words = words
        self.blocks: list[Block] = []
        self.way_back: Callable[[], None] | None = None

    def clear(self) -> None:
        self.blocks = []
        self.way_back = None

    def say(self, text: str, kind: Kind = "success", *, undo: Callable[[], None] | None = None) -> None:
        if Block(kind, text) not in self.blocks:
            self.blocks.append(Block(kind, text))
        self.way_back = undo or self.way_back

    def report(self, problems: Iterable[Problem], kind: Kind = "error") -> None:
        for problem in islice(problems, MOST_PROBLEMS_SHOWN):
            self.say(problem_text(problem, self._words()), kind)

    def undo(self) -> None:
        way_back = self.way_back
        if way_back:
            with self.action():
                way_back()

    @contextmanager
    def action(self) -> Iterator[None]:
        """For something that the visitor asked for. It replaces the notices about the thing before."""
        self.clear()
        with self.reporting():
            yield

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Bad input or a failed write becomes a notice."""
        try:
            yield
        except RecordError as error:
            self.report(map(self._by_label, error.problems))
        except ValidationError as error:
            self.report(map(self._by_label, problems_from(error)))
        except OSError as error:
            file = shown_path(str(error.filename)) if error.filename else None
            self.report([Problem("unwritable", {"detail": error.strerror}, file=file)])

    def _by_label(self, problem: Problem) -> Problem:
        """A form's user knows a field by its label, not by its name in the record."""
        if problem.file or (problem.path or "").startswith("rules."):
            return problem
        name = re.sub(r"\[\d+\]", "", problem.path or "").rpartition(".")[2]
        keys = [f"{form}.{name}" for form in ("dispute", "coach", "correct", "form", "fact")]
        labels = [self._words()(key) for key in keys if key in catalogue()]
        return replace(problem, path=labels[0] if labels else None)
