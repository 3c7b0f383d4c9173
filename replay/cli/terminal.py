"""Blocks for a terminal. Rich measures the text; loading its console and tables would add a sixth to `koudi check`."""

import shutil
from collections.abc import Iterable, Iterator
from itertools import zip_longest

import typer
from rich.cells import cell_len, chop_cells

from replay.cli.common import inert
from replay.wording.blocks import Block, number_columns

_COLOURS = {"success": "green", "warning": "yellow", "error": "red"}
_BOLD = ("title", "heading", "headline")
_GAP = "   "
_NARROWEST_COLUMN = 12


def show(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if block.kind == "heading":
            typer.echo()
        # The terminal wraps a long sentence itself, which keeps it whole in a pipe.
        lines = _table(block) if block.kind == "table" else [("\n".join(_lines(block.text)), block.kind in _BOLD)]
        for line, bold in lines:
            typer.secho(line, fg=_COLOURS.get(block.kind), bold=bold or None)


def _lines(content: object) -> list[str]:
    return [inert(line) for line in ("" if content is None else str(content)).split("\n")]


def _table(block: Block) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is bold."""
    rows = [[" ".join(_lines(cell)) for cell in row] for row in block.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    gaps, room = len(_GAP) * (len(widths) - 1), shutil.get_terminal_size().columns
    while sum(widths) + gaps > room and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    to_the_right = number_columns(block)
    for index, row in enumerate(rows):
        for parts in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
            yield _GAP.join(map(_padded, parts, widths, to_the_right)).rstrip(), index in (0, block.bold)
        if index == 0:
            yield "─" * (sum(widths) + gaps), False


def _wrapped(text: str, width: int) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}".lstrip()
        if cell_len(joined) <= width or cell_len(word) > width:
            lines[-1:] = chop_cells(joined, width) or [""]
        else:
            lines.append(word)
    return lines


def _padded(text: str, width: int, to_the_right: bool) -> str:
    spaces = " " * (width - cell_len(text))
    return spaces + text if to_the_right else text + spaces
