"""Who is who: one person under several names, and placeholders who are nobody."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from replay.formats.json.records import validated
from replay.formats.typed.fields import items_in
from replay.formats.typed.names import folded
from replay.library import layout
from replay.library.files import Files, placed
from replay.library.rows import HandRow
from replay.problems import RecordError, refusal
from replay.record.parts import Name, Part
from replay.rules.seats import COMPASS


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


def read_roster(files: Files) -> Roster:
    roster = files.load(layout.ROSTER, Roster) or Roster()
    try:
        roster.by_spelling()
    except RecordError as error:
        raise placed(error, layout.ROSTER) from None
    return roster


def save_roster(files: Files, edited: Roster, seen: Roster) -> None:
    """`seen` is the roster that was edited. Lines that someone has changed or added since then are kept."""
    with files.transaction():
        try:
            latest = read_roster(files)
        except RecordError as error:
            layout.set_aside_if_damaged(files, layout.ROSTER, error)
            latest = seen
        dropped_since = [person for person in seen.people if person not in latest.people]
        ours = latest.changed(people=[person for person in edited.people if person not in dropped_since])
        files.save(layout.ROSTER, joined(ours, [person for person in latest.people if person not in seen.people]))


def joined(roster: Roster, others: Iterable[Person]) -> Roster:
    """With the people and aliases that it lacks."""
    people: dict[str, Person] = {}
    known = roster.by_spelling()
    for person in roster.people:
        earlier = people.get(person.name)  # one person may stand on two lines
        people[person.name] = (
            earlier.changed(aliases=[*earlier.aliases, *person.aliases] or None) if earlier else person
        )
    for person in others:
        name = known.get(folded(person.name), person.name)
        new_aliases = [alias for alias in person.aliases if folded(alias) not in known]
        kept = people.get(name, person.changed(aliases=None))
        people[name] = kept.changed(aliases=[*kept.aliases, *new_aliases] or None)
    return roster.changed(people=list(people.values()))


def is_placeholder(name: str) -> bool:
    return not folded(name) or folded(name) in COMPASS


def with_people(rows: Iterable[HandRow], roster: Roster) -> list[HandRow]:
    """Each player under the roster's name, or "" for a placeholder. Case and spacing make no second person."""
    known = roster.by_spelling()

    @cache
    def person(name: str) -> str:
        return "" if is_placeholder(name) else known.setdefault(folded(name), name.strip())

    return [row._replace(players=tuple(map(person, row.players)), written_names=row.players) for row in rows]


def in_two_seats(rows: Iterable[HandRow]) -> list[str]:
    """People who sit twice in one hand, which means that a name or an alias is wrong."""
    tables = {row.players for row in rows}
    return sorted({name for names in tables for name in names if name and names.count(name) > 1})


def never_seated(roster: Roster, rows: Iterable[HandRow]) -> list[str]:
    seated = {name for row in rows for name in row.players}
    return [person.name for person in roster.people if person.name not in seated]
