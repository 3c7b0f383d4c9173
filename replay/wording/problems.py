"""Bad input, in words: the place, then the cause."""

import re

from replay.locales import catalogue
from replay.problems import Problem
from replay.record.corrections import Spot
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.referee.judge import Judgement
from replay.referee.surplus_cards import Surplus, surpluses
from replay.wording.words import Words, one_line

MOST_MISSING_NAMED = 24
_TYPED_FILES = (".txt", ".csv", ".tsv", ".xlsx")
_PATH_PART = re.compile(r"([^.\[\]]+)((?:\[[0-9]+\])*)")


def problem_text(problem: Problem, words: Words, *, exact_path: bool = False) -> str:
    """Only someone who edits JSON is given the path as it is: with `exact_path`, or for a file that is not typed."""
    exact_path = exact_path or bool(problem.file and not problem.file.lower().endswith(_TYPED_FILES))
    place = [problem.file] if problem.file else []
    place += [words(f"place.{part}", **{part: value}) for part in ("line", "hand") if (value := getattr(problem, part))]
    if problem.trick:
        # After forgotten tricks of unknown number, the referee says how this one is to be called.
        when = problem.facts.get("when")
        place.append(words.trick(when) if when else words("place.trick", trick=problem.trick))
    if problem.seat:
        place.append(_seat_text(problem.seat, words, with_number=exact_path))
    if problem.path and exact_path:
        place.append(problem.path)
    elif problem.path and not _names_its_own_place(problem):
        place += _path_in_words(problem.path, words)
    hint = words("place.suggestion", **problem.facts) if "suggestion" in problem.facts else None
    cause = words.sentences(words(f"problem.{problem.code}", **problem.facts), hint)
    return one_line(words.labelled(words("word.pause").join(place), cause))


def _seat_text(seat: int, words: Words, *, with_number: bool) -> str:
    number = words("place.seat", number=seat)
    name = words.players[seat - 1] if words.players else ""
    return f"{number} ({name})" if name and with_number else name or number


def _names_its_own_place(problem: Problem) -> bool:
    return problem.code == f"needs_{problem.path}" or problem.path == "tricks"


def _path_in_words(path: str, words: Words) -> list[str]:
    """A path such as `rules.bids[1]`, part by part. A command's flag or a place in another program's log stays."""
    parts = _PATH_PART.findall(path)
    if not parts or f"field.{parts[0][0]}" not in catalogue():
        return [path]
    is_option = parts[0][0] == "rules" and len(parts) > 1
    told = []
    for name, indexes in parts[1:] if is_option else parts:
        key = f"option.{name}" if is_option else f"field.{name}"
        numbers = re.findall(r"[0-9]+", indexes)
        if name == "tricks" and numbers:
            told.append(words("place.trick", trick=numbers[0]))
            told += [words("place.play", number=number) for number in numbers[1:]]
        elif key in catalogue():
            told += [words(key), *(words("place.item", number=number) for number in numbers)]
    return told


def problem_summary(problem: Problem, words: Words) -> dict[str, object]:
    """As scripts read it: the code, the parts of its place that are known, and the message."""
    place = {part: value for part, value in vars(problem).items() if part != "facts" and value is not None}
    return place | {"message": problem_text(problem, words)}


def spot_text(spot: Spot, hand: Hand, words: Words) -> str:
    place = words.trick(trick_name(hand, spot.trick)) if spot.trick else None
    return words(f"spot.{spot.kind}", seat=spot.seat, place=place)


def surplus_text(surplus: Surplus, hand: Hand, words: Words) -> str:
    places = words("word.semicolon").join(spot_text(spot, hand, words) for spot in surplus.copies)
    key = "spot.missing" if len(surplus.missing) <= MOST_MISSING_NAMED else "spot.many_missing"
    missing = words(key, cards=surplus.missing, count=len(surplus.missing)) if surplus.missing else None
    return words.sentences(words("spot.copies", card=surplus.card, places=places), missing)


def surplus_hints(judgement: Judgement, words: Words) -> list[str]:
    """Where each copy of a card entered too often is, and which cards are missing."""
    found = surpluses(judgement.hand, judgement.rules) if judgement.errors else []
    return [surplus_text(surplus, judgement.hand, words) for surplus in found]
