"""Lines of text, CSV files and workbooks, all as numbered rows of cells."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from replay.problems import RecordError, refusal

SEPARATORS = "|,;\t｜，；"
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_NOTE_SIGN = re.compile("[#＃]")
# In a title or an id, a sign starts a note only with a space on each side: "Hand #3" is all title.
_SPACED_NOTE_SIGN = re.compile(r"(?<=\s)[#＃](?=\s|$)")
_TEXT_KEY = re.compile(
    rf"[\s{SEPARATORS}]*(?:title|id|tags|match|标题|编号|标签|比赛) *[:：={SEPARATORS}]", re.IGNORECASE
)
_CELL_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
_UNPACKED_MB = 40
MOST_ROWS, MOST_COLUMNS = 20_000, 60
# Empty rows cost little, but a file can claim any number of them. This is several whole sheets.
_MOST_EMPTY_ROWS = 5_000_000


class Row(NamedTuple):
    """`text` is the row without its note. A sheet's cells are joined in it by tabs."""

    number: int
    text: str
    cells: list[str]
    note: str | None = None
    as_typed: str = ""
    error_cell: tuple[str, str] | None = None  # such as B8 and #NAME?, where a spreadsheet has lost what was typed


def text_rows(text: str) -> Iterator[Row]:
    lines = text.split("\n")
    if len(lines) > MOST_ROWS:
        raise refusal("too_many_rows", limit=MOST_ROWS)
    if delimiter := _sheet_delimiter(lines):
        yield from _csv_rows(lines, delimiter)
        return
    for number, line in enumerate(lines, 1):
        # A lone "#" heads a column of trick numbers.
        body, note = _cut_at_the_note(re.sub(rf"^([| ]*)# *(?=[{SEPARATORS}])", r"\1trick", line))
        cells = [cell.strip() for cell in _SEPARATOR.split(body)]
        yield Row(number, body.strip(), cells, note, line, _error_cell(number, _SEPARATOR.split(line)))


def _cut_at_the_note(line: str) -> tuple[str, str | None]:
    body, *note = (_SPACED_NOTE_SIGN if _TEXT_KEY.match(line) else _NOTE_SIGN).split(line, 1)
    return body, note[0].strip() if note else None


def with_number_signs(row: Row) -> Row:
    """A title's row, in which #3 is a number and no note."""
    sign = _NOTE_SIGN.search(row.as_typed)
    if sign is None or not row.as_typed[sign.end() :][:1].isdigit():
        return row
    body, *note = _SPACED_NOTE_SIGN.split(row.as_typed, 1)
    return row._replace(text=body.strip(), note=note[0].strip() if note else None)


def _error_cell(number: int, cells: Sequence[str]) -> tuple[str, str] | None:
    for index, cell in enumerate(cells[:MOST_COLUMNS]):
        if _CELL_ERROR.fullmatch(cell.strip()):
            high, low = divmod(index, len(ascii_uppercase))
            return f"{ascii_uppercase[high - 1] if high else ''}{ascii_uppercase[low]}{number}", cell.strip()
        if _NOTE_SIGN.search(cell) and cell.strip() != "#":
            break  # the rest is a note
    return None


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
    line = "\t".join(cells[start:])
    body, note = _cut_at_the_note(line)
    kept = [""] * start + [cell.strip() for cell in body.split("\t")]
    return Row(number, body.strip(), kept, note and " ".join(note.split()), line, _error_cell(number, cells))


def workbook_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _UNPACKED_MB << 20:
            raise refusal("too_big", limit=_UNPACKED_MB)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            budget = iter(range(_MOST_EMPTY_ROWS))
            return [(sheet.title, _rows_of(sheet, budget)) for sheet in book.worksheets]
    except RecordError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise refusal("bad_workbook") from None


def _rows_of(sheet: Any, budget: Iterator[int]) -> list[Row]:
    """A run of empty rows counts as one. `budget` is shared by the sheets of a workbook."""
    sheet.reset_dimensions()  # some programs write a wrong size
    rows: list[Row] = []
    last_filled = 0
    for number, values in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
        if len(rows) > MOST_ROWS or next(budget, None) is None:
            raise refusal("too_many_rows", limit=MOST_ROWS)
        if values.count(None) == len(values):
            continue
        if number > last_filled + 1:
            rows.append(_sheet_row(number - 1, [""]))
        rows.append(_sheet_row(number, map(_cell_text, values)))
        last_filled = number
    return rows


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)
