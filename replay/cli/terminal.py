"""Blocks, warnings and JSON for a terminal or a pipe. Users' text must not steer the terminal."""

from collections.abc import Iterable

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from replay.formats.json import records
from replay.problems import Problem
from replay.wording.blocks import Block, number_columns
from replay.wording.problems import problem_text
from replay.wording.words import Words, one_line

_COLOURS = {"success": "green", "warning": "yellow", "error": "red"}
_BOLD = ("title", "heading", "headline")


def show(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if block.kind == "heading":
            typer.echo()
        if block.kind == "table":
            Console().print(_table(block))
            continue
        # The terminal wraps a long sentence itself, which keeps it whole in a pipe.
        for line in block.text.split("\n"):
            typer.secho(one_line(line), fg=_COLOURS.get(block.kind), bold=block.kind in _BOLD or None)


def show_problems(problems: Iterable[Problem], words: Words) -> None:
    """On standard error."""
    for problem in problems:
        typer.echo(problem_text(problem, words), err=True)


def json_line(data: object) -> str:
    return records.with_controls_escaped(records.one_line(data))


def _table(block: Block) -> Table:
    headings, *rows = ([_cell(value) for value in row] for row in block.rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading, is_numbers in zip(headings, number_columns(block), strict=True):
        table.add_column(heading, justify="right" if is_numbers else "left", overflow="fold")
    for number, row in enumerate(rows, 1):
        table.add_row(*row, style="bold" if number == block.bold else None)
    return table


def _cell(value: object) -> Text:
    """Rich would read a plain string as markup."""
    return Text("" if value is None else one_line(str(value)))
