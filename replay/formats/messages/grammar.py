"""Patterns over tokens, written much as regular expressions are.

`who:person is|sits? ~ banker !rank` is a person, perhaps an `is` or a `sits`, a few words of no meaning, and the
banker, with no rank after it. `who:` names a token. Every repeat is bounded, so matching takes linear time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from replay.formats.messages.tokens import Token

MEANINGLESS = frozenset(["filler", "unknown", "sign", "colon"])
_MOST_REPEATS = 3


class _Element(NamedTuple):
    name: str
    kinds: frozenset[str]
    least: int
    most: int  # 0 for something that must not come next


@dataclass(frozen=True)
class Found:
    tokens: Sequence[Token]
    named: dict[str, Token]
    before: Sequence[Token]  # the line so far

    def __getitem__(self, name: str) -> Token:
        return self.named[name]

    def as_one(self, *kinds: str) -> Token:
        return Token(frozenset(kinds), self.tokens[0].start, self.tokens[-1].end)


# What stands in place of the tokens that matched, or None to leave them.
Rewrite: TypeAlias = Callable[[Found], Sequence[Token] | None]


def rewritten(tokens: Sequence[Token], pattern: str, rewrite: Rewrite) -> list[Token]:
    elements = _elements(pattern)
    done: list[Token] = []
    place = 0
    while place < len(tokens):
        named: dict[str, Token] = {}
        end = _match(elements, tokens, place, named)
        replacement = rewrite(Found(tokens[place:end], named, done)) if end else None
        if end and replacement is not None:
            done += replacement
            place = end
        else:
            done.append(tokens[place])
            place += 1
    return done


def _match(elements: Sequence[_Element], tokens: Sequence[Token], place: int, named: dict[str, Token]) -> int | None:
    """Where the match ends."""
    if not elements:
        return place
    element = elements[0]
    run = 0
    while run < max(1, element.most) and place + run < len(tokens) and tokens[place + run].kinds & element.kinds:
        run += 1
    if element.most == 0:
        return None if run else _match(elements[1:], tokens, place, named)
    for count in range(run, element.least - 1, -1):
        if end := _match(elements[1:], tokens, place + count, named):
            if element.name and count:
                named[element.name] = tokens[place]
            return end
    return None


@cache
def _elements(pattern: str) -> tuple[_Element, ...]:
    elements = []
    for word in pattern.split():
        name, _, body = word.rpartition(":")
        kinds = MEANINGLESS if body == "~" else frozenset(body.strip("!?*").split("|"))
        if body[0] == "!":
            least, most = 0, 0
        elif body[-1] in "~*":
            least, most = 0, _MOST_REPEATS
        else:
            least, most = int(body[-1] != "?"), 1
        elements.append(_Element(name, kinds, least, most))
    return tuple(elements)
