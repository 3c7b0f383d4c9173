"""Facts about the hand in a line that stands where a title would, such as 级牌 5 or 红桃主."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from replay.formats.card_words import card_words
from replay.formats.spelling import any_of, plain, read_cards, read_rank, read_trump
from replay.formats.typed.names import Names
from replay.formats.typed.numbers import numeral_value
from replay.record.parts import LONGEST_TEXT
from replay.rules.seats import COMPASS

_IS = r"\s*(?:[:=是为]|(?:is|are|was|were|of|at)\b)?\s*"
_NOT_A_COUNT = r"(?![0-9A-Za-z一二三四五六七八九十局把盘场轮圈次个小点分天年人副手百折])"
_RANK = rf"(?P<value>10|[2-9二三四五六七八九十勾钩尖]|(?-i:[JQKA])|(?<![a-z] )[jqka]){_NOT_A_COUNT}"
_POINTS = "(?P<value>[0-9]{1,3})(?![0-9])"
_KITTY = r"(?:底牌|扣底|扣牌|扣了|埋了|\bkitty|\bburied)"


class Stated(NamedTuple):
    """`is_all` means that the line says nothing else."""

    field: str
    value: object
    text: str
    is_all: bool


@cache
def _patterns(players: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    suits = card_words().suits
    # One character is a suit only where nothing else is near: 东方主场 names no trump.
    short = any_of(word for word in suits if len(word) == 1 and word.isalpha())
    full = any_of(word for word in suits if len(word) > 1 or not word.isalpha())
    suit = rf"(?P<value>{full}|(?<!\w)(?:{short})(?=主\b)|(?<=主)(?:{short})\b|(?<=\W)(?:{short}|[SHCD]|NT)\b)"
    name = rf"(?P<value>(?<![a-z0-9])(?:{any_of(players)}|seat ?[1-4]|[1-4]号位?|[1-4])(?![a-z0-9]))家?"
    wordings = [
        ("level", rf"(?:[级級][牌别别数]|打几|打到|打|\blevel){_IS}{_RANK}"),
        ("level", rf"^{_RANK}级$"),
        ("trump", rf"(?:主花色|主牌|将牌|[亮叫]主?|主|\btrumps?(?: suit)?){_IS}{suit}"),
        ("trump", rf"{suit}(?:[2-9JQKA]|10)?\s*(?:[是为做当作]?主|(?:is |are |as |were )?trumps?\b)"),
        ("trump", r"打?(?P<value>[无無]主|无将|\bno[ -]?trumps?\b)"),
        ("banker", rf"(?:[庄莊]家?|\bbanker){_IS}{name}(?![风边方面京])"),
        ("banker", rf"{name}\s*(?:[坐做当是]?的?[庄莊]家?|banks|(?:is|was) (?:the )?banker)"),
        ("bid", rf"(?:叫[分了到]?|\bbids?){_IS}{_POINTS}分?"),
        ("kitty_points", rf"{_KITTY}{_IS}(?:有|共|has|had)?\s*{_POINTS}\s*(?:分|points?|pts)"),
        ("buried", rf"{_KITTY}{_IS}(?P<value>\S.*)"),
    ]
    return [(field, re.compile(wording, re.IGNORECASE)) for field, wording in wordings]


def stated_in(title: str, names: Names) -> Iterator[Stated]:
    """At most one of each field."""
    line = plain(title[:LONGEST_TEXT]).strip("。. ")
    players = tuple(plain(name) for name in names.players or COMPASS if plain(name)) or COMPASS
    seen = set()
    for field, pattern in _patterns(players):
        match = pattern.search(line)
        if match is None or field in seen:
            continue
        value, is_all = _value(field, match["value"], names), match[0].strip() == line
        if field == "buried":
            is_all &= not read_cards(match["value"])[1]
        if value is not None:
            seen.add(field)
            yield Stated(field, value, match[0].strip(), is_all)


def _value(field: str, text: str, names: Names) -> object:
    if field == "level":
        return read_rank(text) or str(numeral_value(text))
    if field == "trump":
        return read_trump(text)
    if field == "banker":
        return Names(names.players).find(text)
    if field == "buried":
        return read_cards(text)[0] or None
    return int(text)
