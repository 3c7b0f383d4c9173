"""Filters over rows of hands."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from replay.formats.typed.names import folded
from replay.library.roster import Roster
from replay.library.rows import HandRow
from replay.locales import both_languages

ANY_VIOLATION, INVALID = "any", "invalid"
_MOST_WORDS_IN_A_NAME = 6


@dataclass
class Search:
    """Every part that is given must match. `violation` is a code, `ANY_VIOLATION` or `INVALID`."""

    text: str = ""
    player: str | None = None
    game: str | None = None
    tag: str | None = None
    violation: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None


class Found(NamedTuple):
    """`players` are those whom the search's text named."""

    rows: list[HandRow]
    players: list[str]


def matching(
    rows: Sequence[HandRow],
    search: Search,
    roster: Roster | None = None,
    sheet_titles: Mapping[str, str] | None = None,
) -> Found:
    """`rows` come from `with_people`. `sheet_titles` is by a hand's key: the hand is found by that text too.

    A word that is someone's name or alias finds the hands that they played. Any other is looked for in all the text.
    """
    players, words = _players_and_words(search.text, _people(rows, roster or Roster())) if search.text else ([], [])
    titles = sheet_titles or {}
    tests: list[tuple[object, Callable[[HandRow], object]]] = [
        (players, lambda row: set(players) <= _seated(row)),
        (search.player, lambda row: search.player in row.players),
        (search.game, lambda row: row.game == search.game),
        (search.tag, lambda row: search.tag in row.tags),
        (search.violation, lambda row: _has_violation(row, search.violation)),
        (search.since, lambda row: row.date and search.since and row.date >= search.since),
        (search.until, lambda row: row.date and search.until and row.date <= search.until),
        (words, lambda row: _has_words(row, words, titles.get(row.key, ""))),
    ]
    active = [test for given, test in tests if given]
    return Found([row for row in rows if all(test(row) for test in active)], players)


def _person(name: str, written: str) -> str:
    """东南西北 are nobody to the standings, but they can be searched for."""
    return name or folded(written)


def _seated(row: HandRow) -> set[str]:
    return set(map(_person, row.players, row.written_names))


def _people(rows: Iterable[HandRow], roster: Roster) -> dict[str, str]:
    """By each spelling of a name or an alias, folded."""
    tables = {(row.players, row.written_names) for row in rows}
    seats = {seat for table in tables for seat in zip(*table, strict=False)}
    return roster.by_spelling() | {folded(written): _person(name, written) for name, written in seats}


def _players_and_words(text: str, people: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """A name may be several words, so the longest is tried first."""
    players: list[str] = []
    words: list[str] = []
    rest = folded(text).split()
    while rest:
        lengths = range(min(len(rest), _MOST_WORDS_IN_A_NAME), 0, -1)
        length = next((length for length in lengths if " ".join(rest[:length]) in people), None)
        if length:
            players.append(people[" ".join(rest[:length])])
        else:
            words.append(rest[0])
        rest = rest[length or 1 :]
    return list(dict.fromkeys(players)), words


def _has_violation(row: HandRow, wanted: str | None) -> bool:
    if wanted == INVALID:
        return row.status == INVALID
    return any(wanted in (ANY_VIOLATION, fault.code) for fault in row.violations)


@cache
def _names_of_game(game: str) -> str:
    return " ".join(both_languages(f"game.{game}"))


def _has_words(row: HandRow, words: Iterable[str], sheet_title: str) -> bool:
    about = (_names_of_game(row.game), row.date, row.id, row.title_zh, row.title_en, sheet_title)
    parts = (*about, *row.players, *row.written_names, *row.tags)
    text = folded(" ".join(str(part) for part in parts if part))
    return all(word in text for word in words)
