"""Options and error handling that the commands share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from replay.cli import terminal
from replay.formats.files import gathered, records_in
from replay.formats.json.loose import option_value
from replay.formats.paths import shown_path
from replay.formats.reading import Entry, read_file
from replay.library.files import Files
from replay.library.folder import FolderStore
from replay.library.house_rules import rules_named
from replay.locales import system_language
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.rules.options import OPTIONS
from replay.rules.presets import GAMES, rules_for
from replay.validation import quoted, unknown
from replay.wording.words import Words

ALL_WELL, FAULT_FOUND, BAD_INPUT = 0, 1, 2


class LanguageName(StrEnum):
    zh = "zh"
    en = "en"


LanguageOption = Annotated[LanguageName | None, typer.Option("--lang", help="Language; by default the system's.")]
RuleOption = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Override an option; repeatable.")
]
LibraryOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The library; by default in the user-data folder.")
]
HouseOption = Annotated[str | None, typer.Option(metavar="NAME", help="Use rules saved under this name.")]
GameArgument = Annotated[
    str,
    typer.Argument(
        help=f"One of {', '.join(GAMES)}, or its Chinese name. shuangkou is the trick game with trumps and a kitty, "
        "not Zhejiang's."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]


def words_for(language: LanguageName | None) -> Words:
    return Words(language.value if language else system_language())


@contextmanager
def reporting_errors(words: Words) -> Iterator[None]:
    try:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            file = error.filename and shown_path(error.filename)
            raise RecordError([Problem("unwritable", {"detail": error.strerror}, file=file)]) from None
    except RecordError as error:
        terminal.show_problems(error.problems, words)
        raise typer.Exit(BAD_INPUT) from None


class Overrides(NamedTuple):
    """Rules from the command line: those saved as `house`, which `saved` has by game, and then each --rule."""

    rules: dict[str, Any]
    house: str | None = None
    saved: Mapping[str, dict[str, Any]] = {}

    def for_game(self, game: str) -> dict[str, Any]:
        if self.house and game not in self.saved:
            raise refusal("house_for_other_game", path="--house", text=self.house, game=next(iter(self.saved)))
        return self.saved.get(game, {}) | self.rules

    def applied(self, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """To a lone hand, or to the hands of a match."""
        if not (self.rules or self.house):
            return entries
        changed = [self._applied(entry) for entry in entries]
        hands = [entry.hand for entry in changed]
        match = entries[0].match.changed(hands=hands) if entries[0].match and all(hands) else None
        return tuple(entry._replace(match=match) for entry in changed)

    def _applied(self, entry: Entry) -> Entry:
        if entry.hand is None:
            return entry
        try:
            hand = entry.hand.changed(rules=entry.hand.rules | self.for_game(entry.hand.game))
            rules_for(hand.game, hand.rules)
        except RecordError as error:
            return entry._replace(hand=None, problems=tuple(map(entry.place, error.problems)))
        return entry._replace(hand=hand)


def overrides_from(flags: Sequence[str] | None, house: str | None, library: Path | None) -> Overrides:
    overrides = {}
    for flag in flags or ():
        name, equals, value = flag.partition("=")
        name = name.strip().lower()
        if not equals:
            raise refusal("bad_rule_flag", path="--rule", text=quoted(flag))
        if name not in OPTIONS:
            raise RecordError([unknown("option", name, OPTIONS).at(path="--rule")])
        overrides[name] = option_value(name, value)
    if house is None:
        return Overrides(overrides)
    return Overrides(overrides, house, rules_named(Files(FolderStore(library)), house))


def load_hands(file: Path, words: Words, overrides: Overrides | None = None) -> Sequence[Hand]:
    """Prints the file's warnings, and raises `RecordError` if any hand cannot be read."""
    entries = list(read_file(file))
    terminal.show_problems([warning for entry in entries for warning in entry.warnings], words)
    if overrides is not None:
        entries = [entry for record in records_in(entries) for entry in overrides.applied(record)]
    return gathered(entries)


def refuse_to_overwrite(source: Path, out: Path) -> None:
    if source.resolve() == out.resolve():
        raise refusal("same_file", path="--out")
