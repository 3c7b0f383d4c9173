"""The lines that hold tricks."""

import re
from typing import Any, NamedTuple

from replay.formats.spelling import card_hint, plain, read_cards, read_number
from replay.formats.typed.fields import cards_in
from replay.formats.typed.names import Names, folded
from replay.formats.typed.rows import Row
from replay.problems import Problem, RecordError, refusal
from replay.record.parts import MOST_CARDS
from replay.rules.seats import SEATS
from replay.validation import quoted

_DIGITS = "一二三四五六七八九"
_NUMBER = re.compile(
    rf"(?:第\s*([0-9]{{1,3}}|[{_DIGITS}十]{{1,3}})\s*[轮輪墩手圈]|(?:trick|round)\s*([0-9]{{1,3}}))\s*[.:、)]?"
    r"|\(?([0-9]{1,3})(?:\.0+$|\s*[.:、)]|$|\s+(?![0-9]*\s*号))",
    re.IGNORECASE,
)
_MISSED = re.compile(
    r"(?:(?:wins|takes|赢|得|\+)\s*([0-9]{1,3})\s*(?:分|points?|pts)?|([0-9]{1,3})\s*(?:分|points?|pts))\s*(.*)"
)
_SHAPE = re.compile(r"\(?(single|单张|pair|对子|tractor|拖拉机|bomb|炸弹|throw|甩牌)\s*([0-9]{0,2})\)?")
_SPOKEN_SHAPES = {"([0-9]+)连对": "tractor", "([0-9]+)张炸弹?": "bomb", "甩([0-9]+)张": "throw"}
_MARK = re.compile(r"(.*?)([!?]{1,2})?", re.DOTALL)
_NUMBER_HEADINGS = ("轮次", "轮", "輪次", "trick", "tricks", "round", "no", "no.", "序号", "第几轮", "回合", "墩", "")
_ORDER_HEADING = re.compile(
    r"lead(?:er)?|1st|2nd|3rd|4th|first|second|third|fourth|play ?[1-4]|首家|先出|领出|第?[一二三四1-4][家手]"
)
_NOTE_HEADINGS = ("备注", "note", "notes", "comment")


class Cell(NamedTuple):
    """One play as typed. `leads` is a star before it, which names the leader under a header row."""

    seat: int | None
    play: dict[str, Any]
    mark: str | None = None
    leads: bool = False


class TypedTrick(NamedTuple):
    number: int | None
    cells: list[Cell]
    in_columns: bool = False
    note: str | None = None
    has_gap: bool = False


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
    return sum(bool(read_cards(re.sub(r"^\S+?(?=[♠♥♣♦])", "", cell))[0]) for cell in row.cells) > 1


class TrickReader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.columns: list[int | str] | None = None
        self.plays_are_named = names.players is not None

    def header_in(self, row: Row) -> list[int | str] | None:
        """Each column's seat or heading, if this row names all four players."""
        # A bare number is a trick's number here, not a seat.
        seats = [
            None if index == 0 and cell.isdigit() else self.names.find(cell) for index, cell in enumerate(row.cells)
        ]
        if sorted(filter(None, seats)) != list(SEATS):
            return None
        return [seat or folded(cell) for seat, cell in zip(seats, row.cells, strict=True)]

    def read(self, row: Row) -> TypedTrick:
        if self.columns:
            return self._in_columns(row, self.columns)
        cells = [plain(cell) for cell in row.cells if cell]
        number = None
        if cells and (match := _NUMBER.match(cells[0])) and not self._starts_with_a_seat(cells):
            number, cells[0] = _trick_number(match), cells[0][match.end() :].strip()
        cells = [part for cell in cells if cell for part in self._parted_at_names(cell)]
        readings = [self._readings(cell) for cell in cells]
        # A player called 小王 is also a card. The other plays show whether this hand is typed with names.
        if clear := [reading[0] for reading in readings if len(reading) == 1 and isinstance(reading[0], Cell)]:
            self.plays_are_named = any(cell.seat for cell in clear)
        found = [reading[0 if self.plays_are_named else -1] for reading in readings]
        if (
            number
            and len(found) == 1
            and isinstance(found[0], RecordError)
            and "suggestion" not in found[0].problems[0].facts
        ):
            found.append(refusal("missed_trick_form"))
        filled = [index for index, cell in enumerate(row.cells) if cell]
        return TypedTrick(number, _all_or_errors(found), has_gap=bool(filled) and filled[-1] - filled[0] >= len(filled))

    def _parted_at_names(self, cell: str) -> list[str]:
        """Plays with only spaces between them, if the cell makes no sense whole and each starts with a name."""
        parts: list[str] = []
        for word in cell.split()[:MOST_CARDS]:
            if not parts or any(self.names.openings(word)):
                parts.append(word)
            else:
                parts[-1] += " " + word
        if len(parts) < 2 or len(cell.split()) > MOST_CARDS or isinstance(self._readings(cell)[0], Cell):
            return [cell]
        return parts if all(any(self.names.openings(part)) for part in parts) else [cell]

    def _starts_with_a_seat(self, cells: list[str]) -> bool:
        numbered = [re.match(r"[1-4]\s*:(?!\s*[1-4]\s*:)", cell) for cell in cells]
        named = any(
            name.isdigit() and read_cards(rest)[0] and rest[0] == " " for _, name, rest in self.names.openings(cells[0])
        )
        return (len(cells) > 1 and all(numbered)) or (named and not read_cards(cells[0].split(maxsplit=1)[1])[1])

    def _in_columns(self, row: Row, columns: list[int | str]) -> TypedTrick:
        number: int | None = None
        notes = []
        cells = list(row.cells)
        if isinstance(columns[0], int) and (match := _NUMBER.match(plain(cells[0]))):
            number, rest = _trick_number(match), plain(cells[0])[match.end() :]
            cells[:1] = [] if not rest and (len(cells) > len(columns) or cells[0].isdigit()) else [rest]
        found: list[Cell | RecordError] = []
        for index, text in enumerate(cells):
            column = columns[index] if index < len(columns) else None
            if plain(text) in ("", "-", "—", "/"):
                continue
            if isinstance(column, int):
                found.append(_cell(column, text))
            elif number is None and column in (*_NUMBER_HEADINGS, None) and (stated := _number_cell(text)):
                number = stated
            elif column and column not in _NUMBER_HEADINGS:
                notes.append(text)  # any other column with a heading is kept as the trick's note
            else:
                found.append(refusal("stray_cell", text=quoted(text)))
        return TypedTrick(number, _all_or_errors(found), True, " ".join(notes) or None)

    def _readings(self, text: str) -> list[Cell | RecordError]:
        """The reading with a name, then the one without, where both make sense."""
        openings = list(self.names.openings(text))
        named = [(name, _cell(seat, _after_a_name(rest))) for seat, name, rest in openings]
        bare = _cell(None, text)
        for name, cell in named:
            if isinstance(cell, Cell) and cell.seat:
                self.names.claim(cell.seat, name)
                return [cell, bare] if isinstance(bare, Cell) else [cell]
        if isinstance(bare, Cell):
            return [bare]
        if named:
            # Quote the user's own letters, not their folded form.
            return [
                _cell(None, _after_a_name(plain(text)[len(named[0][0]) :]))
                if openings[0][2]
                else refusal("no_cards", text=quoted(text))
            ]
        stranger = re.match(r"([^\s:♠♥♣♦]+)[\s:]*(.+)", text)
        if stranger and self.names.players and isinstance(_cell(None, stranger[2]), Cell) and self.plays_are_named:
            try:
                self.names.seat(stranger[1])
            except RecordError as error:
                return [error]
        if (
            stranger
            and not self.names.players
            and _is_like_a_name(stranger[1])
            and isinstance(_cell(None, stranger[2]), Cell)
        ):
            return [refusal("needs_players", text=quoted(stranger[1]))]
        return [bare]


def _after_a_name(text: str) -> str:
    return re.sub(r"^[\s:]*(?:出了?)?", "", text).strip(": ")


def _is_like_a_name(word: str) -> bool:
    return word.isalpha() and not card_hint(word) and not read_cards(word)[0]


def _cell(seat: int | None, text: str) -> Cell | RecordError:
    text = plain(text)
    try:
        if missed := _MISSED.fullmatch(text.lower()):
            return Cell(
                seat,
                {"points": int(missed[1] or missed[2]), **({"won_with": read_shape(missed[3])} if missed[3] else {})},
            )
        marked = _MARK.fullmatch(text.lstrip("*"))
        assert marked is not None
        *attempt, stayed = (cards_in(part) for part in re.split("->|>|→", marked[1], maxsplit=1))
        if not all((*attempt, stayed)):
            raise refusal("no_cards", text=quoted(text))
    except RecordError as error:
        return error
    return Cell(seat, {"cards": stayed} | ({"attempt": attempt[0]} if attempt else {}), marked[2], text.startswith("*"))


def read_shape(text: str) -> dict[str, int]:
    for pattern, kind in _SPOKEN_SHAPES.items():
        text = re.sub(pattern, rf"{kind}\1", text)
    match = _SHAPE.fullmatch(text)
    if not match:
        raise refusal("not_a_shape", text=quoted(text))
    kind, size = match[1], read_number(match[2])
    if kind in ("bomb", "炸弹"):
        return {"bomb": size or 4}
    if kind in ("throw", "甩牌"):
        return {"cards": size or 2}
    return {"pairs": size or 2 if kind in ("tractor", "拖拉机") else int(kind in ("pair", "对子"))}


def _all_or_errors(found: list[Cell | RecordError]) -> list[Cell]:
    problems: list[Problem] = [problem for item in found if isinstance(item, RecordError) for problem in item.problems]
    if problems:
        raise RecordError(problems)
    return [item for item in found if isinstance(item, Cell)]


def _trick_number(match: re.Match[str]) -> int:
    text = match[1] or match[2] or match[3]
    if text.isdigit():
        return int(text)
    tens, ten, ones = text.rpartition("十")
    return 10 * (_DIGITS.find(tens) + 1) * bool(ten) + (_DIGITS.find(ones) + 1 if ones else 0)


def _number_cell(text: str) -> int | None:
    if match := _NUMBER.fullmatch(plain(text)):
        return _trick_number(match)
    return int(float(text)) if re.fullmatch(r"[0-9](?:\.[0-9]+)?E\+0[01]", text) else None
