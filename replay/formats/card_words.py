"""The tables in card_words.toml."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from replay.cards import Card


class CardWords(NamedTuple):
    """Each table maps a word, in upper case, to what it means. The record's own letters and digits are not in them."""

    suits: Mapping[str, str]
    jokers: Mapping[str, Card]
    ranks: Mapping[str, str]
    games: Mapping[str, str]


@cache
def card_words() -> CardWords:
    """Loaded on first use, since clean JSON needs none of it."""
    sections = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return CardWords(*(_by_word(sections[name]) for name in CardWords._fields))


def _by_word(section: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {word.upper(): meaning for meaning, words in section.items() for word in words}
