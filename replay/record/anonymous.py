"""Hands and matches without their people."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from pydantic import JsonValue

from replay.record.hand import Hand
from replay.record.match import Match, MatchHands
from replay.record.parts import LONGEST_TEXT
from replay.record.puzzle import Puzzle
from replay.record.study import ENGINE, Variation
from replay.rules.seats import COMPASS

Record = TypeVar("Record", Hand, Match, Puzzle)

# In place of an author or an organiser who did not play.
SOMEBODY = "某某"
_FREE_TEXT = ("title", "text", "prompt", "note", "reason", "zh", "en")
_DROPPED = ("author", "by", "id", "date", "tags")
# Of the scripts that put spaces between words: Latin with its accents, Greek and Cyrillic.
_LETTER = "[a-z\u00df-\u00f6\u00f8-\u024f\u0300-\u052f]"


class Placeholders:
    """What each person in a hand or a match is called instead: 东南西北, then 玩家5 and so on.

    Each of `known_as` is the several names of one person.
    """

    def __init__(self, hands: Sequence[Hand], known_as: Iterable[Sequence[str]] = ()) -> None:
        tables = [hand.players for hand in hands]
        if isinstance(hands, MatchHands):
            tables.append(hands.match.players)
        self._of_player = _seated([players for players in dict.fromkeys(tables) if players])
        in_text = {_folded(name): placeholder for name, placeholder in reversed(self._of_player.items())}
        signers = {_folded(name) for hand in hands for name in _signers(hand) if name and name != ENGINE}
        for names in known_as:
            spellings = list(map(_folded, names))
            playing = [in_text[spelling] for spelling in spellings if spelling in in_text]
            if playing:
                in_text = dict.fromkeys(spellings, playing[0]) | in_text
            elif signers.intersection(spellings):
                signers.update(spellings)
        in_text = dict.fromkeys(signers, SOMEBODY) | in_text
        longest_first = sorted(filter(None, in_text), key=len, reverse=True)
        self._for_group = [in_text[name] for name in longest_first]
        self._names = re.compile("|".join(f"({_as_whole_word(name)})" for name in longest_first) or "(?!)")

    def hidden(self, record: Record) -> Record:
        """Names are replaced in all its text too. Authors, ids, dates, tags and the user's own fields go."""
        return record.model_validate(self._cleaned(record.as_data()))

    def _cleaned(self, value: JsonValue, field: str = "") -> JsonValue:
        if isinstance(value, dict):
            return {name: self._cleaned(item, name) for name, item in value.items() if _stays(name, item)}
        if isinstance(value, list):
            return [self._cleaned(item, field) for item in value]
        if isinstance(value, str) and field == "players":
            return self._of_player.get(value, "")
        if isinstance(value, str) and field in _FREE_TEXT:
            return self.in_text(value)[:LONGEST_TEXT]
        return value

    def in_text(self, text: str) -> str:
        """Names are looked for in the folded text, and replaced in the text as it was written."""
        pieces = list(map(_folded_character, text))
        origins = [place for place, piece in enumerate(pieces) for _ in piece]
        replaced, done = "", 0
        for found in self._names.finditer("".join(pieces)):
            assert found.lastindex
            replaced += text[done : origins[found.start()]] + self._for_group[found.lastindex - 1]
            done = origins[found.end() - 1] + 1
        return replaced + text[done:]


def _stays(field: str, value: JsonValue) -> bool:
    """The engine is nobody, and its notes must still be told from a person's."""
    if field == "author" and value == ENGINE:
        return True
    return field not in _DROPPED and not field.startswith("x_")


def _seated(tables: Sequence[Sequence[str]]) -> dict[str, str]:
    """By each name as it is written. Someone gets the wind of the seat where they first sit, if it is free."""
    written = dict.fromkeys(name for players in tables for name in players if name.strip())
    of_person = {_folded(name): _folded(name) for name in written if _folded(name) in COMPASS}
    of_name: dict[str, str] = {}
    for players in tables:
        for wind, name in zip(COMPASS, players, strict=True):
            if name in of_name or name not in written:
                continue
            placeholder = of_person.get(_folded(name))
            # "Al" and "AL" are one person, unless they sit at one table.
            if placeholder is None or placeholder in map(of_name.get, players):
                taken = {*of_person.values(), *of_name.values()}
                offered = chain([wind], COMPASS, (f"玩家{number}" for number in count(len(COMPASS) + 1)))
                placeholder = next(offer for offer in offered if offer not in taken)
            of_person.setdefault(_folded(name), placeholder)
            of_name[name] = placeholder
    return of_name


def _signers(line: Hand | Variation) -> Iterator[str | None]:
    if isinstance(line, Hand) and line.decision:
        yield line.decision.by
    yield from (note.author for note in line.notes)
    yield from (quiz.author for quiz in line.quizzes)
    for variation in line.variations:
        yield variation.author
        yield from _signers(variation)


@lru_cache(maxsize=10_000)
def _folded_character(character: str) -> str:
    """The same for every case and width of a letter, and nothing for an invisible one."""
    if unicodedata.category(character) == "Cf" or character in "\ufe0e\ufe0f":
        return ""
    return unicodedata.normalize("NFKD", character).casefold().replace("東", "东")


def _folded(name: str) -> str:
    return " ".join("".join(map(_folded_character, name)).split())


def _as_whole_word(name: str) -> str:
    """So that Al is not found in Always, nor 7 in 75, nor A in ♠A."""
    pattern = r"\s*".join(map(re.escape, name.split()))
    for kind in (_LETTER, "[0-9]"):
        if re.match(kind, name[0]):
            pattern = f"(?<!{kind}){pattern}"
        if re.match(kind, name[-1]):
            pattern = f"{pattern}(?!{kind})"
    is_a_rank = re.fullmatch("[2-9jqka]|10", name)
    return f"(?<![♠♥♣♦]){pattern}" if is_a_rank else pattern


def without_names(hand: Hand, among: Sequence[Hand] = ()) -> Hand:
    """If `among` is its match, the people of the other hands are hidden too."""
    return Placeholders(among if isinstance(among, MatchHands) else [hand]).hidden(hand)
