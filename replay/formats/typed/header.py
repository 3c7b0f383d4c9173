"""All of a typed hand but its tricks: the keys' values, and the title."""

from collections.abc import Iterator
from typing import Any

from replay.cards import is_named, points
from replay.formats.json.records import hand_from
from replay.formats.typed import fields, layouts
from replay.formats.typed.names import Names
from replay.formats.typed.rows import SEPARATORS, Row
from replay.formats.typed.titles import Stated, stated_in
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.rules.seats import COMPASS
from replay.validation import MOST_PROBLEMS, quoted

_DEFAULT_LEVEL = "2"


class Header:
    """Adds the line of each field to `lines`. A value is None if it is unknown or could not be read."""

    def __init__(self, names: Names, lines: dict[str | int, int]) -> None:
        self.titles: list[Row] = []
        self._names, self._lines = names, lines
        self._values: dict[Any, Any] = {}
        self._by_seat: dict[str, dict[Any, Any]] = {"hand": {}, "held": {}}

    @property
    def match(self) -> dict[str, Any] | None:
        return self._values.get("match")

    def take_key(self, key: fields.Keyed, line: int) -> None:
        self._lines.setdefault(key.field, line)
        if key.field == "hand":
            self._lines.setdefault("held", line)
        if not key.value:
            return
        store = self._by_seat.get(key.field, self._values)
        name = self._names.seat(key.whose) if key.whose else key.field
        if name == "exchanges":  # each has a line of its own
            store[name] = [*store.get(name, ()), *fields.read_value(key.field, key.value, self._names)]
            return
        if name in store:
            raise refusal("repeated_field", text=quoted(f"{key.field} {key.whose}".strip()))
        store[name] = None
        store[name] = fields.read_value(key.field, key.value, self._names)

    def take_titles(self) -> list[Problem]:
        """Call it once the keys are in. A fact in a title must agree with them, or be the whole line."""
        rows, self.titles = self.titles, []
        problems: list[Problem] = []
        for row in rows:
            if len(problems) < MOST_PROBLEMS:
                problems += self._take_title(row)
        return problems

    def _take_title(self, row: Row) -> Iterator[Problem]:
        for stated in stated_in(row.text, self._names):
            if self._agrees(stated):
                continue
            if stated.is_all and stated.field not in self._values:
                self._values[stated.field], self._lines[stated.field] = stated.value, row.number
                return
            chinese, english = fields.SPELLINGS[stated.field].split("|")[:2]
            code = "title_disagrees" if stated.field in self._values else "title_states"
            key = english if stated.text.isascii() else chinese
            yield Problem(code, {"text": quoted(stated.text), "key": key}, line=row.number)
        self.titles.append(row)

    def _agrees(self, stated: Stated) -> bool:
        given = self._values.get(stated.field)
        if stated.field == "level":
            return stated.value == (given or _DEFAULT_LEVEL)
        if stated.field == "buried" and isinstance(stated.value, list):
            return set(stated.value) <= set(given or ())
        buried = self._values.get("buried")
        if stated.field == "kitty_points" and given is None and buried and all(map(is_named, buried)):
            return stated.value == points(buried)
        return bool(stated.value == given)

    def hand(self, warnings: list[Problem]) -> Hand:
        """With no tricks, unless the `extra` line has them."""
        data = {name: value for name, value in self._values.items() if value is not None and name != "match"}
        extra: dict[str, Any] = data.pop("extra", {})
        start = {name: data.pop(name) for name in ("leader", "defender_points") if name in data}
        dealt_kitty = data.pop("dealt_kitty", None)
        hands, held = self._by_seat["hand"], self._by_seat["held"]
        is_whole = layouts.is_whole_layout(hands, start)
        if is_whole:
            data |= layouts.whole_layout(hands, start, dealt_kitty)
        if held:
            data["held"] = layouts.by_seat(held)
        if self.titles:
            lines = [row.text.replace("\t", " ").strip(SEPARATORS) for row in self.titles]
            data["title"] = " ".join([*lines, *([data["title"]] if "title" in data else [])])
        if self._names.players or self._names.used_compass:
            data["players"] = self._names.players or COMPASS
        if twice := data.keys() & extra.keys():
            raise refusal("repeated_field", path="extra", text=min(twice))
        if "game" not in data | extra:
            raise RecordError([] if "game" in self._values else [Problem("needs_game")])
        hand = hand_from(data | extra)
        if is_whole or not (hands or dealt_kitty):
            return hand
        return layouts.with_held(hand, hands, dealt_kitty, warnings)
