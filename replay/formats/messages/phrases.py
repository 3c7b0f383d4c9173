"""Small phrases that mean something other than their words: 没主, 没抠到, two small clubs, `3.` before a trick."""

import re
from collections.abc import Sequence

from replay.cards import TRUMP
from replay.formats.messages.grammar import Found, Rewrite, rewritten
from replay.formats.messages.numerals import NUMERAL, value_of
from replay.formats.messages.tokens import Token
from replay.record.parts import MOST_TRICKS

CARD_WORDS = (
    "suit",
    "rank",
    "named_joker",
    "both_jokers",
    "trump",
    "side",
    "small",
    "any_card",
    "count",
    "pairs",
    "pair",
)
_FIGURES = "suit|rank|named_joker|number|amount"


def _becomes(*kinds: str) -> Rewrite:
    return lambda found: [found.as_one(*kinds)]


def _void(found: Found) -> list[Token]:
    lacking = found["suit"]
    return [found.as_one("void")._replace(value=lacking.value or TRUMP)]


def _kept(found: Found) -> list[Token]:
    """底也保住了. Without the 底, what was kept may be the bank."""
    return [found.as_one("digs" if any(word.means("not") for word in found.tokens) else "guards")]


def _heading(found: Found) -> list[Token] | None:
    """十二张： heads a hand."""
    return [found.tokens[0].as_kind("holds"), found.tokens[1]] if (found.tokens[0].number or 0) > 10 else None


def _discards_heading(found: Found) -> list[Token] | None:
    return None if found.before else [found.tokens[0].as_kind("kitty"), found.tokens[1]]


def _not_a_point(found: Found) -> list[Token] | None:
    """一分都没."""
    return [found.as_one("no_points")] if found.tokens[0].number == 1 else None


def _count(found: Found) -> list[Token]:
    return [found.tokens[0].as_kind("count"), *found.tokens[1:]]


def _english_count(text: str) -> Rewrite:
    def rewrite(found: Found) -> list[Token] | None:
        number, counted = found.tokens
        is_english = text[counted.start].isalpha() and text[counted.start].isascii() and counted.end - counted.start > 2
        is_a_word = text[number.start].isalpha()
        return _count(found) if is_english and (is_a_word or not counted.means("suit", "rank")) else None

    return rewrite


def _counts_the_kitty(found: Found) -> list[Token]:
    """包括底牌, 底也算进去了 or 其中20分是抠底来的. The words keep their own meanings too."""
    first, *rest = found.tokens
    return [first.as_kind(*first.kinds, "kitty_counted"), *rest]


def _alternatives(found: Found) -> list[Token]:
    return [word.as_kind("unsure") if word.means("or") else word for word in found.tokens]


def _subject_first(found: Found) -> list[Token]:
    """`a spade from West`."""
    return [found["who"], *found.tokens[:-2]]


def with_phrases(sentence: Sequence[Token], text: str) -> list[Token]:
    rules: list[tuple[str, Rewrite]] = [
        (f"{_FIGURES} pause? or is|filler? {_FIGURES}|fact", _alternatives),
        ("number rank|suit|small|trump|side|any_card|pair|no_points|loses", _english_count(text)),
        ("arrow person", lambda found: [found.tokens[0].as_kind("pause"), found.tokens[1]]),
        ("small? suit|trump from who:person", _subject_first),
        ("kitty filler|is|we|person|not* keeps", _kept),
        ("not filler|is|passive|person|they* digs", _becomes("guards")),
        ("not filler|could* guards", _becomes("digs")),
        ("is_not trump !rank", _becomes("filler")),
        ("not follows|plays|holds? suit:suit|trump !rank", _void),
        ("void suit:suit|trump !rank", _void),
        ("count? suit:suit|trump others|filler* gone", _void),
        ("suit|trump others|filler* runs_out", _becomes("void_after")),
        ("nobody holds|follows|plays? suit:suit|trump !rank", lambda found: [found.as_one("others"), *_void(found)]),
        ("sign not rank|number sign", _becomes("filler")),
        ("count suit:suit|trump others|filler* not !suit|trump|rank|plays|follows", _void),
        ("not filler? wins|ruffs", _becomes("loses")),
        ("not follows|plays|leads pair|tractor?", _becomes("withheld")),
        ("not holds|gets? pair !rank|suit|number", _becomes("loses")),
        ("not bomb", _becomes("filler")),
        ("not filler|gets|kitty|plays* points", _becomes("no_points")),
        ("rank|count|number others ruffs|throws|kitty", lambda found: [found.tokens[0], found.tokens[2]]),
        ("person both plays|follows|discards|holds", lambda found: [found.tokens[0], found.tokens[2]]),
        ("including|among ~ kitty|digs", _counts_the_kitty),
        ("among holds|filler* amount|number is|from|filler* kitty|digs", _counts_the_kitty),
        ("amount is|from filler* digs", _counts_the_kitty),
        ("kitty|digs points|is|so_far|others|filler* counted_in", _counts_the_kitty),
        ("digs kitty !number|amount|rank|count|holds|suit|among|is", _becomes("digs")),
        ("after_burial is|colon", _becomes("holds", "colon")),
        ("passive draws", _becomes("plays")),
        ("says void", lambda found: found.tokens[1:]),  # to say so is part of playing
        ("discards colon", _discards_heading),
        ("amount others|filler* not", _not_a_point),
        ("rank wholly plays !suit|rank|small|count|side", lambda found: [found.tokens[0], found.tokens[2]]),
        ("count colon", _heading),
        ("is|holds points", _becomes("filler")),
    ]
    tokens = list(sentence)
    for pattern, rewrite in rules:
        tokens = rewritten(tokens, pattern, rewrite)
    return tokens


class Numbering:
    """Finds the figures that number the lines of a list of tricks."""

    def __init__(self, text: str) -> None:
        self._text, self._latest = text, 0

    def read(self, line: list[Token]) -> list[Token]:
        if counted := re.match("([一二三四五六七八九十]{1,3})[、.:]", self._text[line[0].start :][:4] if line else ""):
            end = line[0].start + counted.end()
            self._latest = value_of(counted[1]) if re.fullmatch(NUMERAL, counted[1]) else 0
            marker = Token(frozenset(["trick"]), line[0].start, end, number=self._latest)
            return [marker, *(word for word in line if word.start >= end)]
        start = int(bool(line) and line[0].means("sign", "pause"))
        if len(line) < start + 2 or not line[start].means("number") or not self._text[line[start].start].isdigit():
            self._latest = next((word.number or 0 for word in line if word.means("trick")), self._latest)
            return line
        figure, after, rest = line[start], line[start + 1], line[start + 2 :]
        if after.means("sign", "stop") and rest and rest[0].means("number") and any(w.means("forgot") for w in rest):
            self._latest = rest[0].number or 0
            return [figure.as_kind("tricks")._replace(end=rest[0].end), *rest[1:]]
        number = figure.number or 0
        is_marked = after.start == figure.end and self._text[after.start] in ".、):]"
        if not 0 < number <= MOST_TRICKS // 2 or not (is_marked or number == self._latest + 1):
            return line
        self._latest = number
        return [figure.as_kind("trick"), *line[start + 1 + is_marked :]]
