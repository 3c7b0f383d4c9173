"""Rows in, a hand out. Every fault is collected, each with its line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from replay.formats.json.records import validated
from replay.formats.typed import fields, seating, tricks
from replay.formats.typed.gaps import is_gap, read_gap
from replay.formats.typed.header import Header
from replay.formats.typed.names import Names
from replay.formats.typed.notes import read_note
from replay.formats.typed.plays import Cell
from replay.formats.typed.rows import Row, with_number_signs
from replay.formats.typed.trick_list import TrickList
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.parts import MOST_TRICKS, Trick
from replay.record.step import Step
from replay.referee.whose_turn import Turns
from replay.validation import MOST_PROBLEMS

_RULED_OFF = re.compile(r"[-=—_]{3,}")
_CARD_FIELDS = ("hand", "held", "dealt_kitty", "buried", "shown", "calls", "exchanges")
_TABLE_RULE = re.compile(r"[-:|\s]+")


def split_hands(rows: Iterable[Row]) -> list[list[Row]]:
    """A new hand starts at a second `game` line, taking with it the lines back to a rule of dashes or a blank line."""
    hands: list[list[Row]] = [[]]
    has_game, rule_at, blank_at = False, None, None
    for row in rows:
        key = fields.keyed(row.text)
        if _RULED_OFF.fullmatch(row.text):
            rule_at = len(hands[-1])
        elif not (row.note or row.error_cell) and (not row.text or _TABLE_RULE.fullmatch(row.text)):
            blank_at = len(hands[-1])
        else:
            if key and key.field == "game" and has_game:
                cut = next(place for place in (rule_at, blank_at, len(hands[-1])) if place is not None)
                hands[-1:] = [hands[-1][:cut], hands[-1][cut:]]
            if key.field == "game" if key else tricks.has_a_play(row):
                has_game, rule_at, blank_at = has_game or bool(key), None, None
            hands[-1].append(row)
    return [hand for hand in hands if hand]


class TypedHand:
    """`lines` gives the line of each field by its name, and of each trick by its number."""

    def __init__(self, rows: list[Row]) -> None:
        self.lines: dict[str | int, int] = {}
        self.warnings: list[Problem] = []
        self.card_lines: list[tuple[int, str]] = []
        self._rows = rows
        self._keys = [key for row in rows if (key := fields.keyed(row.text))]
        self._problems: list[Problem] = []
        self._names = Names(self._players())
        self._header = Header(self._names, self.lines)
        self._tricks = TrickList()

    @property
    def match(self) -> dict[str, Any] | None:
        """Once read: the fields of the match that this hand opens, if it opens one."""
        return self._header.match

    def read(self) -> Hand:
        reader = tricks.TrickReader(self._names)
        headers = (row.number for row in self._rows if reader.header_in(row) and not fields.keyed(row.text))
        self._header_line = next(headers, 0)
        for row in self._rows:
            if len(self._problems) < MOST_PROBLEMS:
                with self._on_line(row.number):
                    row = self._take(row, reader)
            if row.note:
                self._tricks.add_note(row.note)
        self.lines.update((number, listed.line) for number, listed in self._tricks.numbered())
        self._problems += self._header.take_titles()
        hand = None
        with self._on_line(None):
            hand = self._hand()
        if self._problems or hand is None:
            raise RecordError(sorted(self._problems, key=lambda problem: problem.line or 0))
        return hand

    @contextmanager
    def _on_line(self, line: int | None) -> Iterator[None]:
        try:
            yield
        except RecordError as error:
            self._problems += (replace(problem, line=line or problem.line_in(self.lines)) for problem in error.problems)

    def _players(self) -> list[str] | None:
        """Read first, since any other line may use the names."""
        listed = next((key.value for key in self._keys if key.field == "players" and key.value), None)
        if listed is None:
            return next(filter(None, map(tricks.header_players, self._rows)), None)
        with suppress(RecordError):
            return fields.players_in(listed)
        return None

    def _take(self, row: Row, reader: tricks.TrickReader) -> Row:
        """Returns the row as it was understood."""
        if row.error_cell:
            if not fields.keyed(row.text):
                self._tricks.add_unreadable(row.number)
            raise refusal("error_cell", cell=row.error_cell[0], text=row.error_cell[1])
        if key := fields.keyed(row.text):
            self._header.take_key(key, row.number)
            if key.field in _CARD_FIELDS:
                self.card_lines.append((row.number, key.value))
            if key.field == "players" and "\t" in row.text and self._heads_the_tricks(row):
                reader.columns = ["", *(reader.header_in(row) or [])[1:]] if reader.header_in(row) else None
        elif columns := reader.header_in(row):
            reader.columns = columns
        elif row.text and not tricks.is_order_header(row):
            if self._is_a_title(row):
                row = with_number_signs(row)
                self._header.titles.append(row)
            elif is_gap(reader.without_other_columns(row)[0]):
                self._take_gap(row, reader)
            else:
                self._take_trick(row, reader)
        return row

    def _is_a_title(self, row: Row) -> bool:
        """Text above the keys, or a caption above the header row."""
        above_the_keys = not (self.lines or self._tricks.listed)
        if not (above_the_keys or row.number < self._header_line) or tricks.looks_like_a_trick(row):
            return False
        if not above_the_keys:
            return not fields.misspelt_key(row.text) and not fields.resembles_a_field(row.text)
        if len(self._header.titles) < MOST_PROBLEMS and (misspelt := self._lost_key(row)):
            raise RecordError([misspelt])
        return True

    def _lost_key(self, row: Row) -> Problem | None:
        """A line that nearly names a field that is missing, and gives a value for it."""
        _, *value = re.split("[:：]", row.text, maxsplit=1)
        misspelt = fields.misspelt_key(row.text) if value else None
        meant = fields.keyed(f"{misspelt.facts.get('suggestion')}:{value[0]}") if misspelt else None
        if meant is None or any(key.field == meant.field for key in self._keys):
            return None
        with suppress(RecordError):
            return None if fields.read_value(meant.field, meant.value, self._names) is None else misspelt
        return None

    def _heads_the_tricks(self, row: Row) -> bool:
        """In a sheet, the row of players is also the header if nameless tricks start right below it."""
        below = next((other for other in self._rows if other.number > row.number), None)
        named = below and any(any(self._names.openings(cell)) for cell in below.cells[1:])
        return bool(below and not named and not fields.keyed(below.text) and tricks.looks_like_a_trick(below))

    def _take_gap(self, row: Row, reader: tricks.TrickReader) -> None:
        text, note = reader.without_other_columns(row)
        is_ending = "leader" in self.lines
        try:
            gap = read_gap(text, is_first=not (self._tricks.listed or is_ending))
        except RecordError:
            # Whatever number comes next is then no further error.
            self._tricks.add(tricks.TypedTrick(None, [], forgotten={"forgotten": True}), row.number, is_ending)
            raise
        self._tricks.add(tricks.TypedTrick(gap.number, [], note=note, forgotten=gap.fields), row.number, is_ending)

    def _take_trick(self, row: Row, reader: tricks.TrickReader) -> None:
        try:
            trick = reader.read(row)
        except RecordError:
            is_numbered = re.match(r"\W*(第|[0-9]|trick)", row.text, re.IGNORECASE)
            may_be_a_key = not (is_numbered or reader.columns or tricks.looks_like_a_trick(row))
            if may_be_a_key and not any(self._names.openings(row.text)) and (misspelt := fields.misspelt_key(row.text)):
                raise RecordError([misspelt]) from None
            self._tricks.add_unreadable(row.number)
            raise
        self.card_lines.append((row.number, row.text))
        self._tricks.add(trick, row.number, is_ending="leader" in self.lines)

    def _hand(self) -> Hand | None:
        header = self._header.hand(self.warnings)
        if self._problems:
            return None
        numbered = self._tricks.numbered()
        if len(numbered) > MOST_TRICKS:
            raise refusal("too_many", path="tricks", trick=numbered[MOST_TRICKS][0], limit=MOST_TRICKS)
        needs_turns = any(seating.needs_turns(listed.trick) for _, listed in numbered)
        turns = Turns(header.changed(tricks=None, finished=None)) if needs_turns else None
        played: list[Trick] = []
        notes = [read_note(text, Step.START, self._names) for text in self._tricks.opening_notes]
        for number, listed in numbered:
            with self._on_line(listed.line):
                cells = seating.seated(listed.trick, turns, listed is numbered[-1][1])
                played.append(_checked_trick(listed.trick.forgotten or _trick_data(cells), number))
                if turns:
                    turns.add(played[-1])
                notes += [{"at": Step.play(number, cell.seat), "mark": cell.mark} for cell in cells if cell.mark]
                for note in listed.notes:
                    seat = cells[note.place].seat if isinstance(played[-1], tuple) else None
                    notes.append(read_note(note.text, Step.play(number, seat), self._names))
        added = {"tricks": [*header.tricks, *played], "notes": [*header.notes, *notes]}
        return validated(Hand, header.as_data() | {name: items for name, items in added.items() if items})


def _trick_data(cells: list[Cell]) -> Any:
    if "points" in cells[0].play:
        return {"winner": cells[0].seat, **cells[0].play}
    return [{"seat": cell.seat, **cell.play} for cell in cells]


def _checked_trick(data: Any, number: int) -> Trick:
    try:
        return validated(Hand, {"game": "", "tricks": [data]}).tricks[0]
    except RecordError as error:
        raise RecordError(replace(problem, trick=number, path=None) for problem in error.problems) from None
