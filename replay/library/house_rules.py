"""A table's rules, saved under a name. Each game may have its own rules of that name."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from replay.library import layout
from replay.library.content import digest
from replay.library.files import Files, placed
from replay.problems import Problem, RecordError
from replay.record.hand import Game, Overrides
from replay.record.parts import LONGEST_NAME, Name, Part
from replay.rules.format_1 import fit_format_1
from replay.rules.options import Rules
from replay.rules.presets import example_rules, rules_for
from replay.validation import unknown


class HouseRules(Part):
    format: Literal[1, 2] = 1
    name: Name
    game: Game
    rules: Overrides

    @model_validator(mode="after")
    def _takes_the_lowest_format(self) -> Self:
        self.__dict__["format"] = 1 if fit_format_1(self.rules) else 2
        return self

    @property
    def in_force(self) -> Rules:
        return rules_for(self.game, self.rules)


class SavedRules(NamedTuple):
    """`problems` are the faults of any file that cannot be read."""

    by_file: dict[str, HouseRules]
    problems: list[Problem]

    def for_game(self, game: str) -> dict[str, HouseRules]:
        """By name."""
        return dict(sorted({house.name: house for house in self.by_file.values() if house.game == game}.items()))

    def with_examples(self) -> "SavedRules":
        """With those that come with Koudi. Saved rules of the same name take their place."""
        examples = {
            f"{game} {name}": HouseRules(name=name, game=game, rules=rules) for game, name, rules in example_rules()
        }
        return self._replace(by_file=examples | self.by_file)

    def files_of(self, name: str, game: str) -> list[str]:
        return [file for file, house in self.by_file.items() if (house.name, house.game) == (name, game)]


def saved_rules(files: Files) -> SavedRules:
    saved = SavedRules({}, [])
    for file in sorted(files.listing(layout.RULES)):
        try:
            if house := files.load(file, HouseRules):
                rules_for(house.game, house.rules)
                saved.by_file[file] = house
        except RecordError as error:
            saved.problems.extend(placed(error, file).problems)
    return saved


def rules_named(files: Files, name: str) -> dict[str, Overrides]:
    """By game."""
    saved = saved_rules(files).with_examples()
    found = {house.game: house.rules for house in saved.by_file.values() if house.name == name}
    if not found:
        names = sorted({house.name for house in saved.by_file.values()})
        raise RecordError([unknown("house_rules", name, names), *saved.problems])
    return found


def save_rules(files: Files, house: HouseRules) -> str | None:
    """Other rules that had the name are kept under a new one, which is returned."""
    with files.transaction():
        replaced = saved_rules(files).for_game(house.game).get(house.name)
        if replaced and replaced.in_force == house.in_force:
            return None
        delete_rules(files, house.name, house.game)
        add_rules(files, house)
        return add_rules(files, replaced) if replaced else None


def add_rules(files: Files, house: HouseRules) -> str:
    """Never displaces other rules. Returns the name that these have."""
    with files.transaction():
        saved = saved_rules(files).for_game(house.game)
        name = next(name for name in _names(house.name) if name not in saved or saved[name].in_force == house.in_force)
        if name not in saved:
            file = layout.file_of(layout.RULES, digest(name, house.game))
            files.save(files.free_name(file), house.changed(name=name))
    return name


def _names(name: str) -> Iterator[str]:
    yield name
    for copy in count(2):
        ending = f" ({copy})"
        yield name[: LONGEST_NAME - len(ending)] + ending


def delete_rules(files: Files, name: str, game: str) -> None:
    with files.transaction():
        for file in saved_rules(files).files_of(name, game):
            files.write(file, None)
