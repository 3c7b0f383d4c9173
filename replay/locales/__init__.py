"""Every string that a user reads. Each key in the .toml files holds its Chinese and its English."""

import locale
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = ("zh", "en")
_FOLDER = Path(__file__).parent


_FILES = (
    "verdict",
    "dispute",
    "rules",
    "problems",
    "memory",
    "imports",
    "messages",
    "table",
    "dashboard",
    "entry",
    "study",
    "club",
)


@cache
def _read(name: str) -> dict[str, list[str]]:
    sections = tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return {f"{section}.{key}": pair for section, entries in sections.items() for key, pair in entries.items()}


@cache
def catalogue() -> dict[str, list[str]]:
    return {key: pair for name in _FILES for key, pair in _read(name).items()}


@cache
def both_languages(key: str) -> list[str]:
    # A verdict needs only the first few files, which keeps the command quick to start.
    return next((_read(name) for name in _FILES if key in _read(name)), {})[key]


def phrase(key: str, language: Language) -> str:
    return both_languages(key)[LANGUAGES.index(language)]


def section(name: str, language: Language) -> dict[str, str]:
    prefix = name + "."
    return {key.removeprefix(prefix): phrase(key, language) for key in catalogue() if key.startswith(prefix)}


def language_for(tag: str | None) -> Language:
    return "zh" if (tag or "").lower().startswith(("zh", "chinese")) else "en"


def system_language() -> Language:
    settings = (os.environ.get(name) for name in ("KOUDI_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return language_for(next(filter(None, settings), None) or locale.getlocale()[0])
