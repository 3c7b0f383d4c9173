"""Lines of text, CSV files and workbooks, all as numbered rows of cells."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from replay.problems import RecordError, refusal

SEPARATORS = "|,;\t｜，；"
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_NOTE_SIGN = re.compile("[#＃]")
_UNPACKED_MB = 40
MOST_ROWS, MOST_COLUMNS = 20_000, 60


class Row(NamedTuple):
    """`text` is the row without its note. A sheet's cells are joined in it by tabs."""

    number: int
    text: str
    cells: list[str]
    note: str | None = None


def text_rows(text: str) -> Iterator[Row]:
    lines = text.split("\n")
    if len(lines) > MOST_ROWS:
        raise refusal("too_many_rows", limit=MOST_ROWS)
    if delimiter := _sheet_delimiter(lines):
        yield from _csv_rows(lines, delimiter)
        return
    for number, line in enumerate(lines, 1):
        # A lone "#" heads a column of trick numbers.
        body, *note = _NOTE_SIGN.split(re.sub(rf"^([| ]*)# *(?=[{SEPARATORS}])", r"\1trick", line), 1)
        cells = [cell.strip() for cell in _SEPARATOR.split(body)]
        yield Row(number, body.strip(), cells, note[0].strip() if note else None)


def _sheet_delimiter(lines: list[str]) -> str | None:
    """A saved sheet writes `game,sandayi` where a person types `game: sandayi`."""
    pattern = re.compile(r'[\s,;|]*"?\s*(?:game|游戏|玩法|遊戲)\s*[:：]?\s*"?[ ]*([,;\t|])', re.IGNORECASE)
    return next((match[1] for line in lines if (match := pattern.match(line[:200]))), None)


def _csv_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if not re.fullmatch("sep=.?", delimiter.join(cells)):
                yield _sheet_row(reader.line_num, cells)
    except csv.Error:
        raise RecordError([refusal("bad_csv").problems[0].at(line=reader.line_num)]) from None


def _sheet_row(number: int, values: Iterable[str]) -> Row:
    cells = [" ".join(value.split()) for value in values]
    # A lone "#" heads a column of trick numbers.
    start = 1 if cells[:1] == ["#"] and any(cells[1:]) else 0
    body, *note = _NOTE_SIGN.split("\t".join(cells[start:]), 1)
    kept = [""] * start + [cell.strip() for cell in body.split("\t")]
    return Row(number, body.strip(), kept, " ".join(note[0].split()) if note else None)


def workbook_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _UNPACKED_MB << 20:
            raise refusal("too_big", limit=_UNPACKED_MB)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [(sheet.title, _rows_of(sheet)) for sheet in book.worksheets]
    except RecordError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise refusal("bad_workbook") from None


def _rows_of(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs write a wrong size
    rows = []
    for number, values in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
        if number > MOST_ROWS:
            raise refusal("too_many_rows", limit=MOST_ROWS)
        rows.append(_sheet_row(number, map(_cell_text, values)))
    return rows


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)
