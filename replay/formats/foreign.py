"""Tells another program's JSON from a record with mistakes in it, so that it gets one message."""

import difflib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from replay.formats.encoding import decode
from replay.formats.json.records import parse
from replay.formats.spelling import read_game
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.match import Match
from replay.rules.presets import GAMES

_OUR_FIELDS = {*Hand.model_fields, *Match.model_fields}
# Any program's data may have these.
_COMMON_FIELDS = {"format", "id", "title", "date", "tags", "notes", "players", "rules", "level", "position"}
_TELLING_FIELDS = _OUR_FIELDS - _COMMON_FIELDS
_MOST_MISSPELT = 5


def is_botzone_log(data: Any) -> bool:
    return isinstance(data, dict) and "log" in data and "initdata" in data


def is_foreign(data: Any) -> bool:
    """A list is foreign if all its items are."""
    if isinstance(data, list):
        return bool(data) and all(not isinstance(item, dict) or is_foreign(item) for item in data)
    if not isinstance(data, dict):
        return True
    if data.get("game") in GAMES or type(data.get("format")) is int or is_botzone_log(data):
        return False
    fields = {name.strip().lower(): value for name, value in data.items() if not name.startswith("x_")}
    if isinstance(fields.get("game"), str) and read_game(fields["game"]):
        return False
    strange = fields.keys() - _OUR_FIELDS
    if len(strange) <= _MOST_MISSPELT:
        strange = {name for name in strange if not _is_misspelt(name[:60])}
    return len(strange) > len(fields.keys() & _TELLING_FIELDS)


@lru_cache(maxsize=256)
def _is_misspelt(name: str) -> bool:
    return bool(difflib.get_close_matches(name, _TELLING_FIELDS, n=1, cutoff=0.75))


def is_foreign_archive(lines: Iterable[bytes]) -> bool:
    """Stops at the first line that may be a record."""
    for line in lines:
        try:
            if not is_foreign(parse(decode(line))):
                return False
        except RecordError:
            if b"{" in line:
                return False  # a damaged record deserves its own message
    return True
