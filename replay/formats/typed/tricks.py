"""The lines that hold tricks."""

import re
from typing import Any, NamedTuple

from replay.formats.spelling import plain, read_cards
from replay.formats.typed.gaps import is_gap
from replay.formats.typed.names import Names, folded
from replay.formats.typed.numbers import number_cell, split_number
from replay.formats.typed.parting import parted_at_names, parted_line
from replay.formats.typed.plays import LONGEST_PLAY, Cell, Reading, read_play, readings, why_no_play
from replay.formats.typed.rows import MOST_COLUMNS, Row
from replay.problems import Problem, RecordError, refusal
from replay.record.parts import MOST_TRICKS
from replay.rules.seats import SEATS
from replay.validation import quoted

_NUMBER_HEADINGS = ("轮次", "轮", "輪次", "trick", "tricks", "round", "no", "no.", "序号", "第几轮", "回合", "墩", "")
_ORDER_HEADING = re.compile(
    r"lead(?:er)?|1st|2nd|3rd|4th|first|second|third|fourth|play ?[1-4]|首家|先出|领出|第?[一二三四1-4][家手]"
)
_NO_PLAY = ("", "-", "—", "/", "。")
_NOTE_HEADINGS = ("备注", "note", "notes", "comment")
# A spreadsheet stores +15 as the number 15, unless it is typed with an apostrophe.
_POINTS_CELL = re.compile(r"['=]?\+?([0-9]{,2}[05])(?:\.0+)?")


class TypedTrick(NamedTuple):
    """A stretch of forgotten tricks has no cells, and its fields in `forgotten`."""

    number: int | None
    cells: list[Cell]
    in_columns: bool = False
    note: str | None = None
    has_empty_place: bool = False
    forgotten: dict[str, Any] | None = None


def header_players(row: Row) -> list[str] | None:
    """The names in a header row that starts with a heading for the trick's number."""
    cells = [cell for cell in row.cells if cell and folded(cell) not in _NOTE_HEADINGS]
    if len(cells) != 1 + len(SEATS) or folded(cells[0]) not in _NUMBER_HEADINGS or is_order_header(row):
        return None
    # 东南西北 and seat numbers already have their seats, in whatever order the columns come.
    return None if all(map(Names(None).find, cells[1:])) else cells[1:]


def is_order_header(row: Row) -> bool:
    """Headings such as "lead, 2nd, 3rd, 4th": the plays below are in the order made."""
    return sum(bool(_ORDER_HEADING.fullmatch(folded(cell))) for cell in row.cells) >= len(SEATS) - 1


def has_a_play(row: Row) -> bool:
    return looks_like_a_trick(row) or bool(
        re.search(r"[♠♥♣♦]|\+[0-9]|[0-9] ?(?:分|points)\s*$|^\W*[0-9]+[.、] ", row.text)
    )


def looks_like_a_trick(row: Row) -> bool:
    if len(row.cells) == 1:
        return is_gap(row.text)
    unmarked = [cell[:LONGEST_PLAY].rstrip("!?") for cell in row.cells[:MOST_COLUMNS] if cell]
    cells = [re.sub(r"^\S+?(?=[♠♥♣♦])", "", cell) for cell in unmarked]
    if sum(bool(read_cards(cell)[0]) for cell in cells) > 1:
        return True
    # A title may have an x or two in it.
    return is_gap(row.text) or sum(bool(read_cards(cell, vague=True)[0]) for cell in cells) >= len(SEATS)


class TrickReader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.columns: list[int | str] | None = None
        self.plays_are_named = names.players is not None
        self._joins_cards = False
        self._rows_are_numbered = False

    def header_in(self, row: Row) -> list[int | str] | None:
        """Each column's seat or heading, if this row names all four players."""
        # A bare number is a trick's number here, not a seat.
        seats = [
            None if index == 0 and cell.isdigit() else self.names.find(cell) for index, cell in enumerate(row.cells)
        ]
        if sorted(filter(None, seats)) != list(SEATS):
            return None
        return [seat or folded(cell) for seat, cell in zip(seats, row.cells, strict=True)]

    def without_other_columns(self, row: Row) -> tuple[str, str | None]:
        """The row's text, and apart from it the note that its columns with other headings make."""
        others = {
            index
            for index, column in enumerate(self.columns or ())
            if isinstance(column, str) and column not in _NUMBER_HEADINGS
        }
        text = "\t".join(cell for index, cell in enumerate(row.cells) if index not in others)
        note = " ".join(cell for index, cell in enumerate(row.cells) if cell and index in others)
        return text.strip(), note or None

    def read(self, row: Row) -> TypedTrick:
        if self.columns:
            return self._in_columns(row, self.columns)
        cells = [plain(cell) for cell in row.cells if cell]
        number = None
        if cells and not self._starts_with_a_seat(cells):
            number, cells[0] = split_number(cells[0])
        found = self._plays_or_points([cell for cell in cells if cell.strip("。")])
        lone_fault = found[0].problems[0] if len(found) == 1 and isinstance(found[0], RecordError) else None
        if number and lone_fault and "suggestion" not in lone_fault.facts:
            found.append(refusal("missed_trick_form"))
        filled = [index for index, cell in enumerate(row.cells) if cell]
        has_empty_place = bool(filled) and filled[-1] - filled[0] >= len(filled)
        return TypedTrick(number, _all_or_errors(found), has_empty_place=has_empty_place)

    def _plays_or_points(self, cells: list[str]) -> list[Reading]:
        """A missed trick may have its winner in one cell and its points in the next."""
        points = _points_in(cells[1]) if len(cells) == 2 else None
        if points is not None and not cells[0].isdigit() and (winner := self.names.find(cells[0])):
            return [Cell(winner, {"points": points})]
        return self._plays(cells)

    def _plays(self, cells: list[str]) -> list[Reading]:
        if len(cells) == 1:
            texts = parted_line(cells[0], self.names, self.plays_are_named, self._joins_cards)
        else:
            texts = [part for cell in cells for part in parted_at_names(cell, self.names)]
        self._joins_cards |= len(texts) > 1 and any("、" in text for text in texts)
        if not all(texts):
            raise refusal("empty_play")
        if len(texts) > MOST_TRICKS:
            raise refusal("too_many_plays", count=len(texts), due=len(SEATS))
        found = [readings(text, self.names) for text in texts]
        # A player called 小王 is also a card. The other plays show whether this hand is typed with names.
        if clear := [choices[0] for choices in found if len(choices) == 1]:
            self.plays_are_named = any(cell.seat for cell in clear)
        return [
            choices[0 if self.plays_are_named else -1]
            if choices
            else why_no_play(text, self.names, self.plays_are_named)
            for text, choices in zip(texts, found, strict=True)
        ]

    def _starts_with_a_seat(self, cells: list[str]) -> bool:
        numbered = [re.match(r"[1-4]\s*:(?!\s*[1-4]\s*:)", cell) for cell in cells]
        named = any(
            name.isdigit() and read_cards(rest)[0] and rest[0] == " " for _, name, rest in self.names.openings(cells[0])
        )
        return (len(cells) > 1 and all(numbered)) or (named and not read_cards(cells[0].split(maxsplit=1)[1])[1])

    def _in_columns(self, row: Row, columns: list[int | str]) -> TypedTrick:
        number, cells = self._without_leading_number(row.cells, columns)
        notes = []
        plays: list[tuple[int, str]] = []
        strays: list[Reading] = []
        for index, text in enumerate(cells):
            column = columns[index] if index < len(columns) else None
            if plain(text) in _NO_PLAY:
                continue
            if isinstance(column, int):
                plays.append((column, text))
            elif number is None and column in (*_NUMBER_HEADINGS, None) and (stated := number_cell(text)):
                number = stated
            elif column and column not in _NUMBER_HEADINGS:
                notes.append(text)  # any other column with a heading is kept as the trick's note
            else:
                strays.append(refusal("stray_cell", text=quoted(text)))
        return TypedTrick(number, _all_or_errors(_column_plays(plays) + strays), True, " ".join(notes) or None)

    def _without_leading_number(self, cells: list[str], columns: list[int | str]) -> tuple[int | None, list[str]]:
        """Where the header starts with a player, a row may still start with its trick's number."""
        if not isinstance(columns[0], int):
            return None, cells
        is_alone = all(
            plain(cell) in _NO_PLAY for cell, column in zip(cells[1:], columns[1:], strict=False) if column in SEATS
        )
        if is_alone and not self._rows_are_numbered and _points_in(cells[0]) is not None:
            return None, cells
        number, rest = split_number(plain(cells[0]))
        if number is None:
            return None, cells
        self._rows_are_numbered = True
        has_own_cell = not rest and (len(cells) > len(columns) or cells[0].isdigit())
        return number, cells[1:] if has_own_cell else [rest, *cells[1:]]


def _column_plays(plays: list[tuple[int, str]]) -> list[Reading]:
    """From each seat and its cell. A number that stands alone is the points of a missed trick."""
    points = _points_in(plays[0][1]) if len(plays) == 1 else None
    if points is not None:
        return [Cell(plays[0][0], {"points": points})]
    return [read_play(seat, text) for seat, text in plays]


def _points_in(cell: str) -> int | None:
    match = _POINTS_CELL.fullmatch(plain(cell))
    return int(match[1]) if match else None


def _all_or_errors(found: list[Reading]) -> list[Cell]:
    problems: list[Problem] = [problem for item in found if isinstance(item, RecordError) for problem in item.problems]
    if problems:
        raise RecordError(problems)
    return [item for item in found if isinstance(item, Cell)]
