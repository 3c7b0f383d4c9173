"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TypeVar

Cell = TypeVar("Cell")


def no_formula(cell: Cell) -> Cell | str:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(cell, str) and (cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")))
    return f"'{cell}" if risky else cell


def csv_bytes(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([no_formula(cell) for cell in row] for row in (headings, *rows))
    # Without the byte-order mark, Excel misreads Chinese.
    return text.getvalue().encode("utf-8-sig")
