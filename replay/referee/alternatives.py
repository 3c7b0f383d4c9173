"""Does the result depend on the rules? The hand is judged again with one option changed at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from replay.cards import TRUMP, Cards
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.referee.judge import Judgement, judge
from replay.referee.ledger import points_so_far, sure_last_trick
from replay.referee.memory.facts import Span
from replay.referee.settlement import common_figures
from replay.rules.options import Rules
from replay.rules.order import Order, order_for
from replay.rules.presets import (
    OPTIONS,
    Source,
    is_presets_choice,
    named_values,
    options_in_play,
    overrides_in,
    rules_for,
    source_of,
)
from replay.rules.scoring import Score, score
from replay.rules.units import Lead
from replay.rules.winning import winning_place

# Changing one of these makes a different game, or a deck that the record does not fit.
FIXED_OPTIONS = ("decks", "jokers", "removed_ranks", "kitty", "teams", "auction", "bids", "next_banker")
_USUAL_VALUES: dict[str, Sequence[Any]] = {
    "trump_ranks": (("2",), ("level",), ("level", "2"), ("7", "2")),
    "throw_fine": (0, 5, 10, 15, 20),
    "line": (60, 80, 100),
    "penalty_points": (10, 20, 40),
}
# The 三打一 text can be read in these two ways; the other contracts belong to other games.
_READINGS = {"contract": ("defenders_reach_bid", "banker_reaches_bid")}
_DECIDE_THE_WINNER = ("contract", "exactly_on_line", "kitty_multiplier", "kitty_throw", "throw_compare")
CHANGES = ("winner", "violations", "defender_total", "payments")

# "preset" is the choice of a preset whose game has no text.
Chooser: TypeAlias = Source | Literal["preset"]


class Variant(NamedTuple):
    """One option changed. `source` is who chose the value that it replaces."""

    option: str
    value: Any
    source: Chooser
    rules: Rules


class Alternative(NamedTuple):
    """The values of one option that all have the same effect, and which of `CHANGES` they make."""

    option: str
    values: tuple[Any, ...]
    source: Chooser
    changes: tuple[str, ...]
    judgement: Judgement


@lru_cache(maxsize=256)
def variants(game: str, rules: Rules) -> tuple[Variant, ...]:
    found = []
    for option in (option for option in OPTIONS if option not in FIXED_OPTIONS and option in options_in_play(rules)):
        preset_value = getattr(rules_for(game), option)
        source: Chooser = source_of(game, rules, option)
        if source == "text" and is_presets_choice(game, option):
            source = "preset"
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
            other = judge(_under(hand, variant))
            if not other.errors and (judgement.hides_a_fault or not other.hides_a_fault):
                yield variant, other


def _under(hand: Hand, variant: Variant) -> Hand:
    return hand.model_copy(update={"rules": hand.rules | {variant.option: variant.value}})


def _broken_rules(judgement: Judgement) -> set[tuple[int, int, str]]:
    return {(violation.trick, violation.seat, violation.code) for violation in judgement.violations}


def offending_plays(judgement: Judgement) -> set[tuple[int, int]]:
    """The trick and seat of each play that breaks one rule or more."""
    return {(violation.trick, violation.seat) for violation in judgement.violations}


def matters(judgement: Judgement, alternative: Alternative) -> bool:
    """Whether it changes the result or clears a flagged play, and does not merely outlaw what the table allowed."""
    cleared = offending_plays(judgement) - offending_plays(alternative.judgement)
    return alternative.changes != ("violations",) or bool(cleared)


def turns_the_hand(judgement: Judgement, alternative: Alternative) -> bool:
    """Whether it changes who wins: on points, or where there are placings, by those."""
    other = alternative.judgement
    placed_otherwise = judgement.placed_first(judgement.result) != other.placed_first(other.result)
    return "winner" in alternative.changes or ("payments" in alternative.changes and placed_otherwise)


def total_of(judgement: Judgement) -> int | Span | None:
    """The defenders' total or its range, or in an unfinished hand their points with the fines."""
    if judgement.after_penalty:
        return judgement.after_penalty.defender_total
    return judgement.figure("defender_total") if judgement.complete else points_so_far(judgement)


def _aspects(judgement: Judgement) -> dict[str, Any]:
    result = judgement.result
    total = total_of(judgement)
    return dict(zip(CHANGES, (result.winner, frozenset(_broken_rules(judgement)), total, result.payments), strict=True))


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
        key=lambda found: (("ruling", "preset", "table", "text").index(found.source), CHANGES.index(found.changes[0])),
    )


def deciding_rulings(judgement: Judgement) -> list[tuple[Variant, Score]]:
    """Rulings and presets' choices under which the other side wins.

    Every verdict can afford it, as the hand is only scored again; it is replayed only if a trick changes hands.
    """
    hand, winner = judgement.hand, judgement.score.winner
    if winner is None or judgement.score.kitty_points is None or sure_last_trick(judgement) is None:
        return []
    ruffed_twice = [
        trick for trick in judgement.tricks if trick.lead and _has_rival_ruffs(judgement.order, trick.lead, trick.plays)
    ]
    found = []
    for variant in _deciding_variants(hand.game, judgement.rules):
        if variant.option.startswith("kitty_") and not judgement.score.kitty_multiplier:
            continue
        if variant.option != "throw_compare":
            other = common_figures([score(variant.rules, outcome) for outcome in judgement.outcomes])
        elif any(_changes_hands(judgement, variant, trick.plays) for trick in ruffed_twice):
            other = judge(_under(hand, variant)).score
        else:
            continue
        if other.winner not in (None, winner):
            found.append((variant, other))
    return found


@lru_cache(maxsize=256)
def _deciding_variants(game: str, rules: Rules) -> list[Variant]:
    contested = (variant for variant in variants(game, rules) if variant.source in ("ruling", "preset"))
    return [variant for variant in contested if variant.option in _DECIDE_THE_WINNER]


def _has_rival_ruffs(order: Order, lead: Lead, plays: Sequence[Cards]) -> bool:
    if lead.kind != "throw" or lead.suit == TRUMP:
        return False
    return sum(order.common_suit(cards) == TRUMP for cards in plays) > 1


def _changes_hands(judgement: Judgement, variant: Variant, plays: Sequence[Cards]) -> bool:
    order = judgement.order
    return winning_place(order_for(variant.rules, order.trump, order.level), plays) != winning_place(order, plays)
