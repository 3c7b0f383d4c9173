"""The whole library as one zip file, and back."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import NamedTuple

from replay.formats.files import gathered
from replay.formats.reading import LARGEST_RECORD, read_bytes
from replay.formats.typed.names import folded
from replay.library import house_rules, roster
from replay.library.index import read_index
from replay.library.store import SUFFIX, Library
from replay.problems import Problem, RecordError, refusal


class Restored(NamedTuple):
    added: int
    repeats: int
    problems: list[Problem]


def backup(library: Library) -> bytes:
    output = io.BytesIO()
    with library.lock(), zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for pattern in (f"*{SUFFIX}", f"{house_rules.FOLDER}/*{SUFFIX}", roster.FILE.as_posix()):
            for path in sorted(library.folder.glob(pattern)):
                archive.write(path, path.relative_to(library.folder))
    return output.getvalue()


def restore(library: Library, data: bytes) -> Restored:
    """Adds what the library lacks and overwrites nothing. The names in the zip file never choose a path."""
    known = read_index(library).keys_by_fingerprint
    outcomes, problems = [], []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                path = PurePosixPath(member)
                if path.suffix != SUFFIX or path.name.startswith("."):
                    continue
                with archive.open(member) as file:
                    content = file.read(LARGEST_RECORD + 1)
                try:
                    if path.parent.name == house_rules.FOLDER:
                        _restore_rules(library, house_rules.read_house_rules(content))
                    elif path.parts[-2:] == roster.FILE.parts:
                        _restore_roster(library, roster.roster_from_bytes(content))
                    else:
                        outcomes.append(library.add(gathered(read_bytes(content, member)), known)[1])
                except RecordError as error:
                    problems += [problem.at(file=member) for problem in error.problems]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise refusal("not_a_backup") from None
    return Restored(sum(outcomes), len(outcomes) - sum(outcomes), problems)


def _restore_rules(library: Library, house: house_rules.HouseRules) -> None:
    saved = house_rules.saved_house_rules(library)[0]
    while house.name in saved and (saved[house.name].game, saved[house.name].rules) != (house.game, house.rules):
        house = house.changed(name=f"{house.name}+")
    house_rules.save_house_rules(library, house)


def _restore_roster(library: Library, old: roster.Roster) -> None:
    current = roster.read_roster(library)
    people, known = {person.name: person for person in current.people}, current.by_spelling()
    for person in old.people:
        name = known.get(folded(person.name), person.name)
        new = [alias for alias in person.aliases if folded(alias) not in known]
        kept = people.get(name, person.changed(aliases=None))
        people[name] = kept.changed(aliases=[*kept.aliases, *new] or None)
    roster.save_roster(library, current.changed(people=list(people.values())))
