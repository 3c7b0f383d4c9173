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


@cache
def catalogue() -> dict[str, list[str]]:
    """Each "section.key", with its Chinese and its English."""
    pairs: dict[str, list[str]] = {}
    for file in sorted(_FOLDER.glob("*.toml")):
        for name, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
            pairs |= {f"{name}.{key}": pair for key, pair in entries.items()}
    return pairs


def both_languages(key: str) -> list[str]:
    return catalogue()[key]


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
