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


def workbook_bytes(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    sheet = book.worksheets[0]
    for row in (headings, *rows):
        sheet.append([ILLEGAL_CHARACTERS_RE.sub(" ", cell) if isinstance(cell, str) else cell for cell in row])
    for cell in (cell for cells in sheet.iter_rows() for cell in cells if isinstance(cell.value, str)):
        cell.data_type = "s"  # text, even if it starts with "="
    sheet.freeze_panes = "A2"
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
