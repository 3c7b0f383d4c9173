"""Blocks for a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from replay.cli.common import inert
from replay.wording.blocks import Block, number_columns

_STYLES = {
    "title": "bold underline",
    "heading": "bold",
    "headline": "bold",
    "success": "green",
    "warning": "yellow",
    "error": "red",
}


def show(blocks: Iterable[Block]) -> None:
    console = Console(highlight=False)
    for block in blocks:
        if block.kind == "heading":
            console.print()
        # The terminal wraps a long line itself, which keeps it whole in a pipe.
        console.print(_drawn(block), soft_wrap=block.kind != "table")


def _text(content: object, style: str = "") -> Text:
    return Text("\n".join(map(inert, ("" if content is None else str(content)).split("\n"))), style)


def _drawn(block: Block) -> RenderableType:
    if block.kind != "table":
        return _text(block.text, _STYLES.get(block.kind, ""))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading, is_number in zip(block.rows[0], number_columns(block), strict=True):
        table.add_column(_text(heading), justify="right" if is_number else "left", overflow="fold")
    for index, row in enumerate(block.rows[1:], 1):
        table.add_row(*map(_text, row), style="bold" if index == block.bold else None)
    return table
