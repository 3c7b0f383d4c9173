"""Options and error handling that the commands share."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from replay.formats.loose import option_value
from replay.formats.reading import Entry
from replay.locales import system_language
from replay.problems import Problem, RecordError, refusal
from replay.rules.presets import OPTIONS, rules_for
from replay.validation import quoted, unknown
from replay.wording.problems import problem_text
from replay.wording.words import Words

ALL_WELL, FAULT_FOUND, BAD_INPUT = 0, 1, 2
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]


def words_for(language: LanguageName | None) -> Words:
    return Words(language.value if language else system_language())


def inert(text: str) -> str:
    """Users' text must not steer the terminal."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


@contextmanager
def reporting_errors(words: Words) -> Iterator[None]:
    try:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise RecordError([Problem("unwritable", {"detail": error.strerror}, file=error.filename)]) from None
    except RecordError as error:
        for problem in error.problems:
            typer.echo(inert(problem_text(problem, words)), err=True)
        raise typer.Exit(BAD_INPUT) from None


def overrides_from(flags: Sequence[str] | None) -> dict[str, Any]:
    overrides = {}
    for flag in flags or ():
        name, equals, value = flag.partition("=")
        name = name.strip().lower()
        if not equals:
            raise refusal("bad_rule_flag", path="--rule", text=quoted(flag))
        if name not in OPTIONS:
            raise RecordError([unknown("option", name, OPTIONS).at(path="--rule")])
        overrides[name] = option_value(name, value)
    return overrides


def overridden(entry: Entry, overrides: dict[str, Any]) -> Entry:
    if not (overrides and entry.hand):
        return entry
    hand = entry.hand.changed(rules=entry.hand.rules | overrides)
    try:
        rules_for(hand.game, hand.rules)
    except RecordError as error:
        return entry._replace(hand=None, problems=tuple(map(entry.place, error.problems)))
    return entry._replace(hand=hand)
