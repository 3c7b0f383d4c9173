"""Does the result depend on the rules? The hand is judged again with one option changed at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from replay.problems import RecordError
from replay.referee.judge import Judgement, judge
from replay.rules.options import Rules
from replay.rules.presets import OPTIONS, Source, named_values, options_in_play, overrides_in, rules_for, source_of
from replay.rules.scoring import Score, score

# Changing one of these makes a different game, or a deck that the record does not fit.
_FIXED = ("decks", "jokers", "removed_ranks", "kitty", "teams", "auction", "bids", "next_banker")
_USUAL_VALUES: dict[str, Sequence[Any]] = {
    "trump_ranks": (("2",), ("level",), ("level", "2"), ("7", "2")),
    "throw_fine": (0, 5, 10, 15, 20),
    "line": (60, 80, 100),
    "penalty_points": (10, 20, 40),
}
# The 三打一 text can be read in these two ways; the other contracts belong to other games.
_READINGS = {"contract": ("defenders_reach_bid", "banker_reaches_bid")}
_DECIDE_THE_WINNER = ("contract", "exactly_on_line", "kitty_multiplier", "kitty_throw")
CHANGES = ("winner", "violations", "defender_total", "payments")


class Variant(NamedTuple):
    """One option changed. `source` is who chose the value that it replaces."""

    option: str
    value: Any
    source: Source
    rules: Rules


class Alternative(NamedTuple):
    """The values of one option that all have the same effect, and which of `CHANGES` they make."""

    option: str
    values: tuple[Any, ...]
    source: Source
    changes: tuple[str, ...]
    judgement: Judgement


@lru_cache(maxsize=256)
def variants(game: str, rules: Rules) -> tuple[Variant, ...]:
    found = []
    for option in (option for option in OPTIONS if option not in _FIXED and option in options_in_play(rules)):
        preset_value, source = getattr(rules_for(game), option), source_of(game, rules, option)
        values = _USUAL_VALUES.get(option) or named_values(option) or (False, True)
        for value in dict.fromkeys((preset_value, *values)):
            if value != getattr(rules, option):
                contested = value == preset_value if source == "table" else value in _READINGS.get(option, (value,))
                try:
                    changed = rules_for(game, overrides_in(game, rules) | {option: value})
                except RecordError:
                    continue
                found.append(Variant(option, value, source if contested else "text", changed))
    return tuple(found)


def rejudged(judgement: Judgement, *, contested_only: bool = False) -> Iterator[tuple[Variant, Judgement]]:
    """The hand under each variant by which it could have happened."""
    hand = judgement.hand
    for variant in () if judgement.errors else variants(hand.game, judgement.rules):
        if variant.source != "text" or not contested_only:
            other = judge(hand.model_copy(update={"rules": hand.rules | {variant.option: variant.value}}))
            if not other.errors:
                yield variant, other


def broken_rules(judgement: Judgement) -> set[tuple[int, int, str]]:
    return {(violation.trick, violation.seat, violation.code) for violation in judgement.violations}


def _aspects(judgement: Judgement) -> dict[str, Any]:
    result = judgement.result
    total = result.defender_total if judgement.complete else result.defender_points
    return dict(zip(CHANGES, (result.winner, frozenset(broken_rules(judgement)), total, result.payments), strict=True))


def alternatives(judgement: Judgement, *, contested_only: bool = False) -> list[Alternative]:
    """Those that change something: rulings first, then the table's own rules, each by how much it changes."""
    before = _aspects(judgement)
    groups: dict[tuple[Any, ...], Alternative] = {}
    for variant, other in rejudged(judgement, contested_only=contested_only):
        after = _aspects(other)
        if changes := tuple(aspect for aspect in CHANGES if after[aspect] != before[aspect]):
            key = (variant.option, variant.source, *after.values())
            values = (*groups[key].values, variant.value) if key in groups else (variant.value,)
            groups[key] = Alternative(variant.option, values, variant.source, changes, other)
    return sorted(
        groups.values(),
        key=lambda found: (("ruling", "table", "text").index(found.source), CHANGES.index(found.changes[0])),
    )


def deciding_rulings(judgement: Judgement) -> list[tuple[Variant, Score]]:
    """Scoring rulings under which the other side wins. Nothing is replayed, so every verdict can afford it."""
    outcome = judgement.outcome
    if outcome is None or judgement.score.kitty_points is None:
        return []
    scored = (
        (variant, score(variant.rules, outcome))
        for variant in variants(judgement.hand.game, judgement.rules)
        if variant.source == "ruling" and variant.option in _DECIDE_THE_WINNER
    )
    return [(variant, other) for variant, other in scored if other.winner != judgement.score.winner]
