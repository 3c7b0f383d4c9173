"""Filters over rows of hands."""

import datetime
from collections.abc import Callable, Iterable
from typing import NamedTuple

from replay.library.rows import HandRow
from replay.locales import both_languages

ANY_VIOLATION, INVALID = "any", "invalid"


class Search(NamedTuple):
    """Every part that is given must match. `violation` is a code, `ANY_VIOLATION` or `INVALID`."""

    text: str = ""
    player: str | None = None
    game: str | None = None
    tag: str | None = None
    violation: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None


def _has_violation(row: HandRow, wanted: str | None) -> bool:
    if wanted == INVALID:
        return row.status == INVALID
    return any(wanted in (ANY_VIOLATION, fault.code) for fault in row.violations)


def _has_words(row: HandRow, wanted: str) -> bool:
    about = (*both_languages(f"game.{row.game}"), row.date, row.id, row.title_zh, row.title_en)
    parts = (*about, *row.players, *row.written_names, *row.tags)
    text = " ".join(str(part) for part in parts if part).casefold()
    return all(word in text for word in wanted.casefold().split())


def matching(rows: Iterable[HandRow], search: Search) -> list[HandRow]:
    tests: dict[str, Callable[[HandRow], object]] = {
        "text": lambda row: _has_words(row, search.text),
        "player": lambda row: search.player in row.players,
        "game": lambda row: row.game == search.game,
        "tag": lambda row: search.tag in row.tags,
        "violation": lambda row: _has_violation(row, search.violation),
        "since": lambda row: row.date and search.since and row.date >= search.since,
        "until": lambda row: row.date and search.until and row.date <= search.until,
    }
    active = [test for part, test in tests.items() if getattr(search, part)]
    return [row for row in rows if all(test(row) for test in active)]
