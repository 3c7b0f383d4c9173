"""Lines of text, CSV files and workbooks, all as numbered rows of cells."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby, repeat
from operator import itemgetter
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeAlias

from replay.formats.spelling import plain
from replay.problems import Problem, RecordError, refusal

SEPARATORS = "|,;\t｜，；"
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_NOTE_SIGN = re.compile("[#＃]")
# In a title or an id, a sign starts a note only with a space on each side: "Hand #3" is all title.
_SPACED_NOTE_SIGN = re.compile(r"(?<=\s)[#＃](?=\s|$)")
_TEXT_KEY = re.compile(
    rf"[\s{SEPARATORS}]*(?:title|id|tags|match|extra|标题|编号|标签|比赛|其他) *[:={SEPARATORS}]", re.IGNORECASE
)
_PLAYERS_LINE = re.compile(rf'(?im)^[ "{SEPARATORS}]*(?:players|玩家|牌友)[ "]*[:：={SEPARATORS}](.{{,1000}})')
_TAGGED_NAME = re.compile(r"\b\w{1,40}[#＃][0-9]+")  # Ann#1234, as game sites tell players apart
# A lone "#" heads a column of trick numbers.
_NUMBER_HEADING = re.compile(rf"^([| ]*)# *(?=[{SEPARATORS}])")
_SHEET_START = re.compile(r'[\s,;|]*"?\s*(?:game|游戏|玩法|遊戲)\s*[:：]?\s*"?[ ]*([,;\t|])', re.IGNORECASE)
_CELL_ERROR = re.compile(r"#(?:NAME\?|N/A|GETTING_DATA|名称\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|值)!)")
# Newer errors, those of other languages, and a column too narrow for its number. At a line's start these are notes.
_LIKE_A_CELL_ERROR = re.compile(r"#[¿¡]?[A-Z/0]{3,}[!?]|#{3,}")
_MOST_TAGGED_NAMES = 100
_UNPACKED_MB = 40
MOST_ROWS, MOST_COLUMNS = 50_000, 60
# Empty rows cost little, but a file can claim any number of them. This is some forty whole sheets.
_MOST_EMPTY_ROWS = 42_000_000

NumberedCells: TypeAlias = tuple[int, list[str]]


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
    names = _tagged_names(text)
    if delimiter := _sheet_delimiter(lines):
        for number, cells in _filled_rows(_csv_cells(lines, delimiter)):
            yield _sheet_row(number, cells, names)
        return
    for number, (line,) in _filled_rows((number, [line]) for number, line in enumerate(lines, 1)):
        body, note = _cut_at_the_note(_NUMBER_HEADING.sub(r"\1trick", line), names)
        cells = [cell.strip() for cell in _SEPARATOR.split(body)]
        error_cell = _error_cell(number, _SEPARATOR.split(line)) if "#" in line else None
        yield Row(number, body.strip(), cells, note, line, error_cell)


def _filled_rows(rows: Iterable[NumberedCells]) -> Iterator[NumberedCells]:
    """Only filled rows count towards the limit. One empty row stands for each run of them, which may part hands."""
    filled = last_filled = 0
    for number, cells in rows:
        if not "".join(cells).strip(SEPARATORS + " "):
            continue
        filled += 1
        if filled > MOST_ROWS:
            raise refusal("too_many_rows", limit=MOST_ROWS)
        if number > last_filled + 1:
            yield number - 1, [""]
        yield number, cells
        last_filled = number


def _tagged_names(text: str) -> list[str]:
    """The players' names that hold a number sign."""
    if not _NOTE_SIGN.search(text):
        return []
    names = [name for listed in _PLAYERS_LINE.findall(text) for name in _TAGGED_NAME.findall(listed)]
    return list(dict.fromkeys(names))[:_MOST_TAGGED_NAMES]


def _cut_at_the_note(line: str, tagged_names: Sequence[str]) -> tuple[str, str | None]:
    if not _NOTE_SIGN.search(line):
        return line, None
    without_names = line
    for name in tagged_names:
        without_names = without_names.replace(name, "_" * len(name))
    sign = (_SPACED_NOTE_SIGN if _TEXT_KEY.match(plain(line)) else _NOTE_SIGN).search(without_names)
    return (line[: sign.start()], line[sign.end() :].strip()) if sign else (line, None)


def with_number_signs(row: Row) -> Row:
    """A title's row, in which #3 is a number and no note."""
    if row.note is None:
        return row
    body, *note = _SPACED_NOTE_SIGN.split(row.as_typed, 1)
    return row._replace(text=body.strip(), note=note[0].strip() if note else None)


def _error_cell(number: int, cells: Sequence[str]) -> tuple[str, str] | None:
    for index, cell in enumerate(map(str.strip, cells[:MOST_COLUMNS])):
        if _CELL_ERROR.fullmatch(cell) or (index and _LIKE_A_CELL_ERROR.fullmatch(cell)):
            high, low = divmod(index, len(ascii_uppercase))
            return f"{ascii_uppercase[high - 1] if high else ''}{ascii_uppercase[low]}{number}", cell
        if _NOTE_SIGN.search(_TAGGED_NAME.sub("", cell)) and cell != "#":
            break  # the rest is a note
    return None


def _sheet_delimiter(lines: list[str]) -> str | None:
    """A saved sheet writes `game,sandayi` where a person types `game: sandayi`."""
    for line in filter(None, lines):
        if match := _SHEET_START.match(line[:200]):
            return match[1]
    return None


def _csv_cells(lines: list[str], delimiter: str) -> Iterator[NumberedCells]:
    """A row is numbered as the spreadsheet shows it, even after a cell of several lines."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if not re.fullmatch("sep=.?", delimiter.join(cells)):
                yield number, cells
    except csv.Error:
        raise RecordError([Problem("bad_csv", line=reader.line_num)]) from None


def _sheet_row(number: int, values: Iterable[str], tagged_names: Sequence[str]) -> Row:
    cells = [" ".join(value.split()) for value in values]
    # A lone "#" heads a column of trick numbers.
    start = 1 if cells[:1] == ["#"] and any(cells[1:]) else 0
    line = "\t".join(cells[start:])
    body, note = _cut_at_the_note(line, tagged_names)
    kept = [""] * start + [cell.strip() for cell in body.split("\t")]
    error_cell = _error_cell(number, cells) if "#" in line else None
    return Row(number, body.strip(), kept, note and " ".join(note.split()), line, error_cell)


def workbook_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _UNPACKED_MB << 20:
            raise refusal("too_big", limit=_UNPACKED_MB)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            budget = repeat(True, _MOST_EMPTY_ROWS)
            return [(sheet.title, _rows_of(sheet, budget)) for sheet in book.worksheets]
    except RecordError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise refusal("bad_workbook") from None


def _rows_of(sheet: Any, budget: Iterator[bool]) -> list[Row]:
    rows = list(_filled_rows(_workbook_cells(sheet, budget)))
    names = _tagged_names("\n".join("\t".join(cells) for _, cells in rows))
    return [_sheet_row(number, cells, names) for number, cells in rows]


def _workbook_cells(sheet: Any, budget: Iterator[bool]) -> Iterator[NumberedCells]:
    """Each row uses up one of `budget`, which the sheets of a workbook share."""
    sheet.reset_dimensions()  # some programs write a wrong size
    rows = zip(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), count(1), budget, strict=False)
    # openpyxl makes up an empty row for each that the file leaves out; `groupby` passes over a million at once.
    for values, alike in groupby(rows, key=itemgetter(0)):
        if values.count(None) < len(values):
            cells = [_cell_text(value) for value in values]
            yield from ((number, cells) for _, number, _ in alike)
    if not next(budget, False):
        raise refusal("too_many_rows", limit=MOST_ROWS)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)
