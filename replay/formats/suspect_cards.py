"""Cards whose spelling may mislead: jacks that some programs mean as jokers, and suits that a code page has lost."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from replay.formats.entries import Entry
from replay.formats.spelling import is_rank_first, plain, read_cards
from replay.problems import Problem
from replay.rules.presets import rules_for

# Each with its number, if the file's lines say where a thing is.
Lines: TypeAlias = Iterable[tuple[int | None, str]]

_JOKER_PICTURES = re.compile("[\U0001f0cf\U0001f0df]")
_JACK_OR_JOKER = {"hj_or_joker": re.compile("(?i)(?:HJ)+"), "sj_or_joker": re.compile("(?i)(?:SJ)+")}
_ANY_JOKER = re.compile("(?i)(?:[HSLB]J)+")
_WORD = re.compile("[A-Za-z0-9♠♥♣♦]+")
_SUIT_SIGN = re.compile("[♠♥♣♦]")
_RANKS = "(?:10|[2-9TJQKA]){1,25}"
_LOST_SUIT = re.compile(rf"\?{_RANKS}(?![0-9A-Za-z])|(?<![\w?]){_RANKS}\?")
_FEWEST_LOST = 2


def with_joker_warnings(entry: Entry, lines: Lines) -> Entry:
    """`lines` are those that the hand's cards were read from."""
    if entry.hand is None or not rules_for(entry.hand.game, entry.hand.rules).jokers:
        return entry
    return entry.warned(_doubtful_jokers([(number, plain(line)) for number, line in lines]))


def _doubtful_jokers(lines: list[tuple[int | None, str]]) -> Iterator[Problem]:
    pictured = [number for number, line in lines if _JOKER_PICTURES.search(line)]
    if pictured:
        yield Problem("joker_picture", line=pictured[0])
    words = [(number, word) for number, line in lines for word in _WORD.findall(line)]
    for code, jack in _JACK_OR_JOKER.items():
        places = [number for number, word in words if jack.fullmatch(word)]
        if places and _are_rank_first(word for _, word in words):
            yield Problem(code, line=places[0])


def _are_rank_first(words: Iterable[str]) -> bool:
    """Whether most of the cards among these words are. The English "as" is not taken for one."""
    cards = [word for word in words if word != "as" and not _ANY_JOKER.fullmatch(word) and read_cards(word)[0]]
    return sum(map(is_rank_first, cards)) > len(cards) / 2


def with_lost_suits_named(entries: list[Entry], text: str) -> list[Entry]:
    """A plain CSV file holds ?A for ♠A. One message for each hand says so, in place of one for every card."""
    if all(entry.hand for entry in entries) or _SUIT_SIGN.search(text):
        return entries
    lost = _LOST_SUIT.findall(text)
    if len(lost) < _FEWEST_LOST:
        return entries
    # A problem with no line, such as "this is no hand", may have the same cause.
    damaged_lines = {None, *(number for number, line in enumerate(text.split("\n"), 1) if "?" in line)}
    return [_with_one_cause(entry, damaged_lines, lost[0]) for entry in entries]


def _with_one_cause(entry: Entry, damaged_lines: set[int | None], example: str) -> Entry:
    effects = [problem for problem in entry.problems if problem.line in damaged_lines]
    if not effects:
        return entry
    cause = entry.place(Problem("lost_suits", {"text": example}, line=effects[0].line))
    others = [problem for problem in entry.problems if problem.line not in damaged_lines]
    return entry._replace(problems=(cause, *others))
