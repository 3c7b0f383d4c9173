"""Filters over rows of hands."""

import datetime
from collections.abc import Callable, Iterable
from typing import NamedTuple

from replay.library.rows import Row
from replay.locales import both_languages
from replay.rules.seats import SEATS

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


def players_of(row: Row) -> list[str]:
    return [row[f"player_{seat}"] or "" for seat in SEATS]


def _has_violation(row: Row, wanted: str | None) -> bool:
    if wanted == INVALID:
        return bool(row["status"] == INVALID)
    return any(wanted in (ANY_VIOLATION, code) for code, _ in row["violations"])


def _searchable_text(row: Row) -> str:
    return " ".join(
        filter(
            None,
            [
                *both_languages(f"game.{row['game']}"),
                row["date"],
                row["id"],
                row["title_zh"],
                row["title_en"],
                *players_of(row),
                *row.get("written_names", ()),
                *row["tags"],
            ],
        )
    ).casefold()


def matching(rows: Iterable[Row], search: Search) -> list[Row]:
    tests: dict[str, Callable[[Row], object]] = {
        "text": lambda row: all(word in _searchable_text(row) for word in search.text.casefold().split()),
        "player": lambda row: search.player in players_of(row),
        "game": lambda row: row["game"] == search.game,
        "tag": lambda row: search.tag in row["tags"],
        "violation": lambda row: _has_violation(row, search.violation),
        "since": lambda row: row["date"] and row["date"] >= str(search.since),
        "until": lambda row: row["date"] and row["date"] <= str(search.until),
    }
    active = [test for part, test in tests.items() if getattr(search, part)]
    return [row for row in rows if all(test(row) for test in active)]
