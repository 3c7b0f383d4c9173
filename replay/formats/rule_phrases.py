"""House rules in words: as players name them (必打5、10、K), or as the Rules page writes them (勾到底：不勾).

The phrases come from the locales, so a new option can be read as soon as it has its words.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from string import Formatter
from typing import NamedTuple

from replay.formats.json.loose import option_value
from replay.formats.spelling import plain
from replay.locales import LANGUAGES, both_languages, section
from replay.rules.options import OPTIONS
from replay.rules.presets import named_values, option_schemas

_GAP = r"[ :=]*"
_BETWEEN = r"[ ,、/和及与>]*"
_RANK = r"(?:10(?![0-9]|分)|[2-9](?!(?!10)[0-9]|分)|[JQKA](?![B-IL-PR-Z'])(?<![B-IL-PR-Z].)|级牌|the level)"
_SUIT = r"(?:[♠♥♣♦]|黑桃|红桃|梅花|方块|[黑红梅花方片])"
# A rank after a comma may begin the next clause, so it must end one.
_BLANKS = {
    "count": r"(?<![0-9])[0-9]{1,3}(?![0-9])",
    "counts": r"[0-9]{1,3}(?:[ ,、]+[0-9]{1,3})*",
    "ranks": rf"(?<![0-9]){_RANK}(?:[ 、/和及与-]*{_RANK}|, ?{_RANK}(?= *(?:[,。;.、\n]|必|$)))*",
    "suits": rf"{_SUIT}(?:{_BETWEEN}{_SUIT})+",
}


class Stated(NamedTuple):
    """Characters `start` to `end` of a text, and the overrides that they state."""

    start: int
    end: int
    rules: Mapping[str, object]


class _Phrase(NamedTuple):
    """With no `value`, the pattern's own group holds it."""

    pattern: re.Pattern[str]
    option: str
    value: str | None


def rules_stated(text: str) -> list[Stated]:
    """In order. `text` must be `plain`. Of phrases that overlap, the earliest and longest counts."""
    by_span: dict[tuple[int, int], dict[str, object]] = {}
    for pattern, option, value in _phrases():
        for found in pattern.finditer(text):
            said = _tidied(found["value"]) if value is None else value
            by_span.setdefault(found.span(), {})[option] = option_value(option, said)
    stated: list[Stated] = []
    for start, end in sorted(by_span, key=lambda span: (span[0], -span[1])):
        if not stated or start >= stated[-1].end:
            stated.append(Stated(start, end, by_span[start, end]))
    return stated


def _tidied(said: str) -> str:
    """Only the numbers, ranks and suits."""
    said = re.sub("级牌|the level", " level ", said, flags=re.IGNORECASE)
    return " ".join(re.findall(rf"level|[0-9]+|(?<![B-IL-PR-Z])[JQKA]|{_SUIT}", said, flags=re.IGNORECASE))


@cache
def _phrases() -> tuple[_Phrase, ...]:
    return (*_nicknames(), *_as_listed())


def _compiled(pattern: str) -> re.Pattern[str]:
    """An English phrase is made of whole words, and is no part of `name=value`."""
    return re.compile(rf"(?<![a-z_=]){pattern}(?![a-z_=])", re.IGNORECASE)


def _nicknames() -> Iterator[_Phrase]:
    """Each key is an option, or an option and its value."""
    for language in LANGUAGES:
        for key, spellings in section("nickname", language).items():
            option, _, value = key.partition("-")
            for spelling in spellings.split("|"):
                yield _Phrase(_compiled(_pattern_of(spelling)), option, value or None)


def _pattern_of(spelling: str) -> str:
    pieces = []
    for literal, blank, _, _ in Formatter().parse(spelling):
        pieces += [re.escape(plain(literal))] if literal.strip() else []
        pieces += [f"(?P<value>{_BLANKS[blank]})"] if blank else []
    return _GAP.join(pieces)


def _as_listed() -> Iterator[_Phrase]:
    for place in range(len(LANGUAGES)):
        for option in OPTIONS:
            label = re.escape(plain(both_languages(f"option.{option}")[place])) + " *: *"
            for key, value in _value_keys(option).items():
                yield _Phrase(_compiled(label + re.escape(plain(both_languages(key)[place]))), option, value)
            if blank := _blank_for(option, place):
                yield _Phrase(_compiled(f"{label}(?P<value>{blank})"), option, None)


def _value_keys(option: str) -> dict[str, str]:
    """The values that are written as words, by the keys of those."""
    kind = option_schemas()[option]["type"]
    if kind == "boolean":
        return {"word.yes": "yes", "word.no": "no"}
    if kind == "array":
        return {"word.none": ""}
    named = named_values(option) or section(option, LANGUAGES[0])
    return {f"{option}.{value}": value for value in named}


def _blank_for(option: str, language: int) -> str | None:
    schema = option_schemas()[option]
    if schema["type"] != "array":
        return _BLANKS["count"] if schema["type"] == "integer" else None
    items = schema["items"]
    if items.get("type") == "array":
        row = re.sub(r"\\\{\w+\\\}", "[0-9]+", re.escape(plain(both_languages("word.level_row")[language])))
        return f"{row}(?:[ ,、]+{row})*"
    if items.get("type") == "integer":
        return _BLANKS["counts"]
    return _BLANKS["suits" if "S" in items["enum"] else "ranks"]
