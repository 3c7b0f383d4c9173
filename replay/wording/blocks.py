"""A page as plain blocks, which the terminal, the dashboard, HTML and the long picture each draw in their own way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from replay.cards import Cards

Kind: TypeAlias = Literal[
    "title", "heading", "headline", "plain", "quiet", "success", "warning", "error", "cards", "table"
]


class Block(NamedTuple):
    """For `cards`, the text labels them. For a `table`, the first row is its headings and `bold` marks one more."""

    kind: Kind
    text: str = ""
    cards: Cards = ()
    rows: Sequence[Sequence[object]] = ()
    bold: int | None = None


def table_block(headings: Sequence[str], rows: Sequence[Sequence[object]], bold: int | None = None) -> Block:
    return Block("table", rows=[headings, *rows], bold=None if bold is None else bold + 1)


def number_columns(block: Block) -> list[bool]:
    columns = zip(*block.rows[1:], strict=True) if len(block.rows) > 1 else ([""] for _ in block.rows[0])
    return [all(isinstance(cell, int | float | None) for cell in column) for column in columns]
