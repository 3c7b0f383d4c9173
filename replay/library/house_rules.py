"""A table's rules, saved under a name."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

from replay.formats.encoding import decode
from replay.formats.files import write_whole
from replay.formats.json.records import check_format, laid_out, parse, record_data, validated
from replay.library.store import Library
from replay.problems import Problem, RecordError
from replay.record.hand import Game, Overrides
from replay.record.parts import Name, Part
from replay.rules.presets import rules_for
from replay.validation import unknown

FOLDER = "rules"


class HouseRules(Part):
    format: Literal[1] = 1
    name: Name
    game: Game
    rules: Overrides


def read_house_rules(data: bytes) -> HouseRules:
    check_format(fields := parse(decode(data)))
    house = validated(HouseRules, fields)
    rules_for(house.game, house.rules)
    return house


def _path(library: Library, name: str) -> Path:
    return library.folder / FOLDER / f"{hashlib.sha256(name.encode()).hexdigest()[:20]}.json"


def saved_house_rules(library: Library) -> tuple[dict[str, HouseRules], list[Problem]]:
    """By name, and the faults of any file that cannot be read."""
    found, problems = {}, []
    for path in sorted((library.folder / FOLDER).glob("*.json")):
        try:
            with suppress(FileNotFoundError):
                house = read_house_rules(path.read_bytes())
                found[house.name] = house
        except RecordError as error:
            problems += [problem.at(file=str(path)) for problem in error.problems]
    return dict(sorted(found.items())), problems


def house_rules_named(library: Library, name: str) -> HouseRules:
    found, problems = saved_house_rules(library)
    if name not in found:
        raise RecordError([unknown("house_rules", name, found or ["—"]), *problems])
    return found[name]


def save_house_rules(library: Library, house: HouseRules) -> None:
    path = _path(library, house.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, laid_out(record_data(house)).encode())


def delete_house_rules(library: Library, name: str) -> None:
    _path(library, name).unlink(missing_ok=True)
