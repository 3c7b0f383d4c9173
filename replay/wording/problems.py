"""Bad input, in words: the place, then the cause."""

from replay.problems import Problem
from replay.record.corrections import Spot
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.referee.judge import Judgement
from replay.referee.surplus_cards import Surplus, surpluses
from replay.wording.words import Words, one_line

MOST_MISSING_NAMED = 24


def problem_text(problem: Problem, words: Words) -> str:
    place = [problem.file] if problem.file else []
    place += [words(f"place.{part}", **{part: value}) for part in ("line", "hand") if (value := getattr(problem, part))]
    if problem.trick:
        # After forgotten tricks of unknown number, the referee says how this one is to be called.
        when = problem.facts.get("when")
        place.append(words.trick(when) if when else words("place.trick", trick=problem.trick))
    if problem.seat:
        name = f" ({words.players[problem.seat - 1]})" if words.players and words.players[problem.seat - 1] else ""
        place.append(words("place.seat", number=problem.seat) + name)
    if problem.path:
        place.append(problem.path)
    hint = words("place.suggestion", **problem.facts) if "suggestion" in problem.facts else None
    cause = words.sentences(words(f"problem.{problem.code}", **problem.facts), hint)
    return one_line(words.labelled(words("word.pause").join(place), cause))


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
