"""Rows in, a hand out. Every fault is collected, each with its line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from replay.formats.json_record import hand_from, validated
from replay.formats.typed import fields, seating, tricks
from replay.formats.typed.names import Names
from replay.formats.typed.notes import read_note
from replay.formats.typed.rows import SEPARATORS, Row
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.referee.turns import Turns
from replay.rules.seats import COMPASS, SEATS
from replay.validation import MOST_PROBLEMS, quoted

_RULED_OFF = re.compile(r"[-=—_]{3,}")
_TABLE_RULE = re.compile(r"[-:|\s]+")


def split_hands(rows: Iterable[Row]) -> list[list[Row]]:
    """A new hand starts at a second `game` line, taking with it the lines back to a rule of dashes or a blank line."""
    hands: list[list[Row]] = [[]]
    has_game, rule_at, blank_at = False, None, None
    for row in rows:
        key = fields.keyed(row.text)
        if _RULED_OFF.fullmatch(row.text):
            rule_at = len(hands[-1])
        elif not row.note and (not row.text or _TABLE_RULE.fullmatch(row.text)):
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
        self._rows = rows
        self._problems: list[Problem] = []
        self._data: dict[str, Any] = {}
        self._hands: dict[int, Any] = {}
        self._title: list[str] = []
        self._tricks: list[tricks.TypedTrick] = []
        self._notes: list[tuple[int, str]] = []  # with the number of the trick that each follows
        self._names = Names(self._players())

    @property
    def match(self) -> dict[str, Any] | None:
        """Once read: the fields of the match that this hand opens, if it opens one."""
        return self._data.get("match")

    def read(self) -> Hand:
        reader = tricks.TrickReader(self._names)
        headers = (row.number for row in self._rows if reader.header_in(row) and not fields.keyed(row.text))
        self._header_line = next(headers, 0)
        for row in self._rows:
            if len(self._problems) < MOST_PROBLEMS:
                with self._on_line(row.number):
                    self._take(row, reader)
            if row.note:
                self._notes.append((len(self._tricks), row.note))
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
        keys = [key for row in self._rows if (key := fields.keyed(row.text)) and key.field == "players" and key.value]
        with suppress(RecordError):
            return (
                fields.players_in(keys[0].value)
                if keys
                else next(filter(None, map(tricks.header_players, self._rows)), None)
            )
        return None

    def _take(self, row: Row, reader: tricks.TrickReader) -> None:
        if key := fields.keyed(row.text):
            self._take_field(key, row.number)
            if key.field == "players" and "\t" in row.text and self._heads_the_tricks(row):
                reader.columns = ["", *(reader.header_in(row) or [])[1:]] if reader.header_in(row) else None
            return
        if columns := reader.header_in(row):
            reader.columns = columns
        if columns or not row.text or tricks.is_order_header(row):
            return
        misspelt = None if tricks.looks_like_a_trick(row) else fields.misspelt_key(row.text)
        is_caption = row.number < self._header_line and not misspelt and not fields.resembles_a_field(row.text)
        if (not self.lines or is_caption) and not tricks.looks_like_a_trick(row):
            if misspelt and self._is_a_lost_key(row, misspelt):
                raise RecordError([misspelt])
            self._title.append(row.text.replace("\t", " ").strip(SEPARATORS))
            return
        try:
            trick = reader.read(row)
        except RecordError:
            if misspelt and not re.match(r"\W*(第|[0-9]|trick)", row.text, re.IGNORECASE) and not reader.columns:
                raise RecordError([misspelt]) from None
            self._tricks.append(tricks.TypedTrick(None, []))  # keeps the later numbers right
            raise
        if trick.cells:
            self._take_trick(trick, row.number)

    def _is_a_lost_key(self, row: Row, misspelt: Problem) -> bool:
        """Text above the keys is a title, unless it nearly names a field that is missing and gives a value for it."""
        meant = fields.keyed(f"{misspelt.facts.get('suggestion')}:{re.split('[:：]', row.text, maxsplit=1)[-1]}")
        if meant is None or any(key.field == meant.field for other in self._rows if (key := fields.keyed(other.text))):
            return False
        with suppress(RecordError):
            return (
                bool(re.search("[:：]", row.text))
                and fields.read_value(meant.field, meant.value, self._names) is not None
            )
        return False

    def _heads_the_tricks(self, row: Row) -> bool:
        """In a sheet, the row of players is also the header if nameless tricks start right below it."""
        below = next((other for other in self._rows if other.number > row.number), None)
        named = below and any(any(self._names.openings(cell)) for cell in below.cells[1:])
        return bool(below and not named and not fields.keyed(below.text) and tricks.looks_like_a_trick(below))

    def _take_trick(self, trick: tricks.TypedTrick, line: int) -> None:
        numbered = [(index, earlier.number) for index, earlier in enumerate(self._tricks) if earlier.number]
        due = numbered[-1][1] + len(self._tricks) - numbered[-1][0] if numbered else len(self._tricks) + 1
        self._tricks.append(trick)
        self.lines[len(self._tricks)] = line
        if trick.note:
            self._notes.append((len(self._tricks), trick.note))
        # An ending may keep the numbers that its tricks had in the whole hand.
        if trick.number not in (None, due) and (numbered or "leader" not in self.lines):
            raise refusal("trick_number", count=trick.number, due=due)

    def _take_field(self, key: fields.Keyed, line: int) -> None:
        self.lines.setdefault(key.field, line)
        if not key.value:
            return
        store, name = (self._hands, self._names.seat(key.whose)) if key.field == "hand" else (self._data, key.field)
        if name in store:
            raise refusal("repeated_field", text=quoted(f"{key.field} {key.whose}".strip()))
        store[name] = None  # type: ignore[index]
        store[name] = fields.read_value(key.field, key.value, self._names)  # type: ignore[index]

    def _header(self) -> dict[str, Any]:
        data = {name: value for name, value in self._data.items() if value is not None and name != "match"}
        extra: dict[str, Any] = data.pop("extra", {})
        start = {name: data.pop(name) for name in ("leader", "defender_points") if name in data}
        kitty = {"kitty": data.pop("dealt_kitty")} if "dealt_kitty" in data else {}
        if self._hands or start or kitty:
            if lacking := [seat for seat in SEATS if seat not in self._hands]:
                raise RecordError(Problem("needs_hand", seat=seat, path="deal") for seat in lacking)
            if start and kitty:
                raise refusal("deal_and_position", path="dealt_kitty")
            data["position" if start else "deal"] = {
                "hands": [self._hands[seat] or [] for seat in SEATS],
                **start,
                **kitty,
            }
        if self._title:
            data["title"] = " ".join([*self._title, *([data["title"]] if "title" in data else [])])
        if self._names.players or self._names.used_compass:
            data["players"] = self._names.players or COMPASS
        if twice := data.keys() & extra.keys():
            raise refusal("repeated_field", path="extra", text=min(twice))
        if "game" not in data | extra:
            raise RecordError([] if "game" in self._data else [Problem("needs_game")])
        return data | extra

    def _hand(self) -> Hand | None:
        header = hand_from(self._header())
        if self._problems:
            return None
        turns = (
            Turns(header.changed(tricks=None, finished=None)) if any(map(seating.needs_turns, self._tricks)) else None
        )
        played, notes = [], [read_note(text, "start", self._names) for after, text in self._notes if after == 0]
        for number, trick in enumerate(self._tricks, 1):
            with self._on_line(self.lines[number]):
                cells = seating.seated(trick, turns, number == len(self._tricks))
                missed = "points" in cells[0].play
                data = (
                    {"winner": cells[0].seat, **cells[0].play}
                    if missed
                    else [{"seat": c.seat, **c.play} for c in cells]
                )
                played.append(_checked_trick(data, number))
                if turns:
                    turns.add(played[-1])
                notes += [{"at": f"{number}.{cell.seat}", "mark": cell.mark} for cell in cells if cell.mark]
                at = f"{number}.{0 if missed else cells[-1].seat}"
                notes += [read_note(text, at, self._names) for after, text in self._notes if after == number]
        added = {"tricks": [*header.tricks, *played], "notes": [*header.notes, *notes]}
        return validated(Hand, header.as_data() | {name: items for name, items in added.items() if items})


def _checked_trick(data: Any, number: int) -> Any:
    try:
        return validated(Hand, {"game": "", "tricks": [data]}).tricks[0]
    except RecordError as error:
        raise RecordError(replace(problem, trick=number, path=None) for problem in error.problems) from None
