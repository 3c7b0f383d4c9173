"""Who is who: one person under several names, and placeholders who are nobody."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from replay.formats.encoding import decode
from replay.formats.files import write_whole
from replay.formats.json.records import check_format, laid_out, parse, record_data, validated
from replay.formats.typed.fields import items_in
from replay.formats.typed.names import folded
from replay.library.rows import Row
from replay.library.search import players_of
from replay.library.store import Library
from replay.problems import RecordError, refusal
from replay.record.parts import Name, Part
from replay.rules.seats import COMPASS, SEATS

FILE = Path("club", "roster.json")


class Person(Part):
    name: Name
    aliases: Annotated[tuple[Name, ...], Field(max_length=100)] = ()


class Roster(Part):
    format: Literal[1] = 1
    people: Annotated[tuple[Person, ...], Field(max_length=5000)] = ()

    def by_spelling(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for person in self.people:
            for spelling in (person.name, *person.aliases):
                if found.setdefault(folded(spelling), person.name) != person.name:
                    raise refusal("alias_twice", text=spelling)
        return found

    def as_text(self) -> str:
        return "\n".join(", ".join((person.name, *person.aliases)) for person in self.people)


def roster_from_text(text: str) -> Roster:
    """A person on each line: the name, then any aliases."""
    lines = (items_in(line) for line in text.splitlines())
    roster = validated(Roster, {"people": [{"name": names[0], "aliases": names[1:]} for names in lines if names]})
    roster.by_spelling()
    return roster


def roster_from_bytes(data: bytes) -> Roster:
    check_format(fields := parse(decode(data)))
    roster = validated(Roster, fields)
    roster.by_spelling()
    return roster


def read_roster(library: Library) -> Roster:
    path = library.folder / FILE
    try:
        return roster_from_bytes(path.read_bytes()) if path.exists() else Roster()
    except RecordError as error:
        raise RecordError(problem.at(file=str(path)) for problem in error.problems) from None


def save_roster(library: Library, roster: Roster) -> None:
    (library.folder / FILE).parent.mkdir(parents=True, exist_ok=True)
    write_whole(library.folder / FILE, laid_out(record_data(roster)).encode())


def with_people(rows: Iterable[Row], roster: Roster) -> list[Row]:
    """Each player under the roster's name, or None for a placeholder. Case and spacing make no second person."""
    known = roster.by_spelling()

    @cache
    def person(name: str | None) -> str | None:
        spelling = folded(name or "")
        return None if not name or not spelling or spelling in COMPASS else known.setdefault(spelling, name.strip())

    columns = [f"player_{seat}" for seat in SEATS]
    return [
        row | {column: person(row[column]) for column in columns} | {"written_names": players_of(row)} for row in rows
    ]


def in_two_seats(rows: Iterable[Row]) -> list[str]:
    """People who sit twice in one hand, which means that a name or an alias is wrong."""
    tables = {tuple(players_of(row)) for row in rows}
    return sorted({name for names in tables for name in names if name and names.count(name) > 1})


def never_seated(roster: Roster, rows: Iterable[Row]) -> list[str]:
    seated = {name for row in rows for name in players_of(row)}
    return [person.name for person in roster.people if person.name not in seated]
