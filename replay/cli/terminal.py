"""Verdicts for a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from replay.cli.common import inert
from replay.problems import Problem
from replay.referee.judge import Judgement
from replay.wording import verdict
from replay.wording.problems import problem_text, surplus_hints
from replay.wording.words import Words

_STATUS_STYLE = {"clean": "green", "violations": "yellow", "invalid": "red"}


def show(*parts: RenderableType) -> None:
    Console(highlight=False).print(Group(*parts))


def line(text: str, style: str = "") -> Text:
    return Text(inert(text), style)


def grid(headings: Sequence[str], rows: Iterable[Sequence[object]], numbers: int = 0) -> Table:
    """A table whose last `numbers` columns are right-aligned."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(
            line(heading), justify="right" if index >= len(headings) - numbers else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(line("" if cell is None else str(cell)) for cell in row))
    return table


def problem_lines(problems: Iterable[Problem], words: Words) -> list[RenderableType]:
    return [line(problem_text(problem, words), "red") for problem in problems]


def verdict_lines(judgement: Judgement, errors: Sequence[Problem], words: Words) -> list[RenderableType]:
    parts: list[RenderableType] = [
        line(verdict.title(judgement.hand, words), "bold underline"),
        line(" · ".join(verdict.contract_facts(judgement, words))),
        line(verdict.headline(judgement, words), "bold"),
        line(verdict.status_text(judgement, words), _STATUS_STYLE[judgement.status]),
        *problem_lines(errors, words),
    ]
    parts += [line(hint) for hint in surplus_hints(judgement, words)]
    parts += [line(verdict.located_violation(violation, words), "yellow") for violation in judgement.violations]
    if rows := verdict.ledger_rows(judgement, words):
        parts.append(grid(verdict.ledger_headings(words), rows, numbers=2))
    return parts + [line(remark) for remark in verdict.remarks(judgement, words)]
