"""The words of words.toml, and of the cards."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from replay.formats.card_words import card_words

_NOT_IN_SENTENCES = ("names", "chat", "rules")
# These only count after a number: 手 is a trick in 第三手, but not in 随手.
_ONLY_IN_PATTERNS = ("trick_unit", "other_unit")
# 我方 is "we", but 我方块5 and 我方K are plays.
NOT_A_DIAMOND = "(?![块片砖板]|(?:10|[2-9]){1,25}(?![0-9分])|[jqka])"
NOT_A_PAIR_OF_DIAMONDS = "(?![块片砖板]|(?:10|[2-9])(?![0-9分])|[jqka])"


class Meaning(NamedTuple):
    """`value` is the suit, joker or rank that a card's word stands for."""

    kinds: frozenset[str]
    value: str = ""


@cache
def _sections() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def listed(section: str, name: str) -> tuple[str, ...]:
    words = re.split("[,，]", _sections()[section][name])
    return tuple(word.strip().lower() for word in words if word.strip())


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words. One in letters must be a whole word."""
    patterns = []
    for word in sorted(words, key=len, reverse=True):
        pattern = re.escape(word)
        if word[0].isascii() and word[0].isalpha():
            pattern = f"(?<![a-z]){pattern}"
        if word[-1].isascii() and word[-1].isalpha():
            pattern += "(?![a-z])"
        elif word[-1] in "上下对庄闲" and len(word) > 1:
            pattern += "(?!家)"  # 管上家 is 管 and 上家
        elif word[-1] == "方" and len(word) > 1:
            pattern += NOT_A_PAIR_OF_DIAMONDS if word[0] == "对" else NOT_A_DIAMOND
        patterns.append(pattern)
    return "(?:" + "|".join(patterns) + ")"


@cache
def meanings() -> dict[str, Meaning]:
    kinds: dict[str, set[str]] = defaultdict(set)
    for section, lists in _sections().items():
        for name in lists:
            if section not in _NOT_IN_SENTENCES and name not in _ONLY_IN_PATTERNS:
                for word in listed(section, name):
                    kinds[word].add(name)
    found = {word: Meaning(frozenset(names)) for word, names in kinds.items()}
    for table, kind in ((card_words().suits, "suit"), (card_words().jokers, "named_joker")):
        found |= {word.lower(): Meaning(frozenset([kind]), value) for word, value in table.items()}
    for word, rank in card_words().ranks.items():
        if word.isascii() and len(word) > 1:
            found |= dict.fromkeys((word.lower(), word.lower() + "s"), Meaning(frozenset(["rank"]), rank))
    return found
