"""Parts a line into its plays where no bar, comma, semicolon or tab does."""

import re

from replay.formats.spelling import read_cards
from replay.formats.typed.names import Names
from replay.formats.typed.plays import readings
from replay.problems import RecordError, refusal
from replay.record.parts import MOST_CARDS
from replay.rules.seats import SEATS
from replay.validation import quoted

# These stay cards even where a player has the name, since Koudi itself writes them.
_WRITTEN_JOKERS = ("大王", "小王", "bj", "lj")


def parted_at_names(cell: str, names: Names) -> list[str]:
    """Plays with only spaces or 、 between them, if the cell makes no sense whole and each starts with a name."""
    at_spaces = _parted(cell, cell.split(), names)
    if "、" not in cell or _are_plays(at_spaces, names):
        return at_spaces
    at_both = _parted(cell, cell.replace("、", "、 ").split(), names)
    return at_both if len(at_spaces) == 1 or _are_plays(at_both, names) else at_spaces


def _are_plays(parts: list[str], names: Names) -> bool:
    return all(readings(part, names) for part in parts)


def _parted(cell: str, words: list[str], names: Names) -> list[str]:
    if not 1 < len(words) <= MOST_CARDS:
        return [cell]
    parts: list[str] = []
    for word in words:
        if not parts or any(names.openings(word)):
            parts.append(word)
        else:
            parts[-1] += " " + word
    openings = [next(names.openings(part), None) for part in parts]
    opening_names = [opening[1] for opening in openings if opening]
    if len(parts) < 2 or len(opening_names) < len(parts):
        return [cell]
    parts = [part.rstrip("、") for part in parts]
    all_named = all(any(reading.seat for reading in readings(part, names)) for part in parts)
    if all_named and any(map(_is_a_nickname, opening_names)):
        return parts
    # Where each part is someone's play, an X between them is a player and no small card.
    return [cell] if readings(cell, names, vague=not all_named) else parts


def _is_a_nickname(name: str) -> bool:
    """Such as 小毛, which is also a joker."""
    return name not in _WRITTEN_JOKERS and bool(read_cards(name)[0])


def parted_line(line: str, names: Names, plays_are_named: bool, joins_cards: bool) -> list[str]:
    """The plays of a line that is all one cell. Raises `RecordError` if it may be one play or several.

    `joins_cards` means that an earlier line had 、 between the cards of one play.
    """
    at_names = parted_at_names(line, names)
    if len(at_names) > 1 and _are_plays(at_names, names):
        return at_names
    whole = readings(line, names)
    if not whole:
        for separator in "/。、":
            if len(parts := _split(line, separator)) > 1:
                return parts
        return at_names
    if whole[0 if plays_are_named else -1].seat:
        return [line]

    parts = _split(line, "、")
    sizes = [] if joins_cards else _sizes(parts, names)
    if len(sizes) == len(SEATS):
        return parts
    if 1 < len(sizes) < len(SEATS) and len(set(sizes)) == 1:
        raise _trick_or_throw(line, parts)
    words = re.findall(r"[^\s+、]+", line.rstrip("。."))
    if len(words) == len(SEATS) and _sizes(words, names) == [1] * len(SEATS):
        raise _trick_or_throw(line, words)
    return [line]


def _split(line: str, separator: str) -> list[str]:
    """An empty place in the middle is kept, so that it is reported."""
    return [part.strip() for part in line.strip(separator + " ").split(separator)]


def _sizes(parts: list[str], names: Names) -> list[int]:
    """How many cards each part plays, if all of them are plays."""
    found = [readings(part, names) for part in parts[: len(SEATS) + 1]]
    return [len(cells[-1].play.get("cards", ())) for cells in found] if all(found) else []


def _trick_or_throw(line: str, parts: list[str]) -> RecordError:
    return refusal("trick_or_throw", text=quoted(line), apart=" | ".join(parts), together=" ".join(parts))
