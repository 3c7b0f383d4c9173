"""Does the result depend on the rules? The hand is judged again with one option changed at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from replay.cards import TRUMP, Cards
from replay.problems import RecordError
from replay.referee.judge import Judgement, judge
from replay.referee.ledger import points_so_far, sure_last_trick
from replay.referee.memory.facts import Span
from replay.referee.next_hand import banker_after, move_after
from replay.rules.levels import LevelMove
from replay.rules.options import OPTIONS, Rules, Side
from replay.rules.order import Order, order_for
from replay.rules.presets import Source, overrides_in, rules_for, source_of, values_to_try, with_value
from replay.rules.scoring import Score, winner_of
from replay.rules.seats import other_side
from replay.rules.units import Lead
from replay.rules.winning import winning_place

CHANGES = ("winner", "violations", "defender_total", "payments", "levels", "next_banker")
# The groups whose options can change the winner of a hand that was played just the same.
_DECIDING = ("kitty", "winning")
_OPEN_TO_DISPUTE = ("ruling", "preset")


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
    return tuple(variant for option in OPTIONS for variant in _variants_of(option, game, rules))


def _variants_of(option: str, game: str, rules: Rules) -> list[Variant]:
    tried = values_to_try(option, rules) if OPTIONS[option].when(rules) else ()
    found = []
    for value in dict.fromkeys((rules_for(game).values[option], *tried)) if tried else ():
        with suppress(RecordError):
            if value != rules.values[option]:
                changed = with_value(game, rules, option, value)
                found.append(Variant(option, value, _chooser(game, rules, option, value), changed))
    return found


def _chooser(game: str, rules: Rules, option: str, other: object) -> Source:
    """Who chose the value in force, or "text" if no table would argue for the other in its place."""
    source = source_of(game, rules, option)
    if source == "table":
        is_argued = other == rules_for(game).values[option]
    else:
        is_argued = OPTIONS[option].is_disputed_between(rules.values[option], other, rules)
    return source if is_argued else "text"


def rejudged(judgement: Judgement, *, contested_only: bool = False) -> Iterator[tuple[Variant, Judgement]]:
    """The hand under each variant by which it could have happened."""
    for variant in () if judgement.errors else variants(judgement.hand.game, judgement.rules):
        if variant.source != "text" or not contested_only:
            other = _under(judgement, variant)
            if not other.errors and (judgement.hides_a_fault or not other.hides_a_fault):
                yield variant, other


def _under(judgement: Judgement, variant: Variant) -> Judgement:
    hand = judgement.hand
    other = judge(hand.model_copy(update={"rules": overrides_in(hand.game, variant.rules)}))
    return replace(other, levels_on_sheet=judgement.levels_on_sheet) if judgement.levels_on_sheet else other


def _broken_rules(judgement: Judgement) -> set[tuple[int, int, str]]:
    return {(violation.trick, violation.seat, violation.code) for violation in judgement.violations}


def offending_plays(judgement: Judgement) -> set[tuple[int, int]]:
    """The trick and seat of each play that breaks one rule or more."""
    return {(violation.trick, violation.seat) for violation in judgement.violations}


def matters(judgement: Judgement, alternative: Alternative) -> bool:
    """Whether it changes the result or clears a flagged play, and does not merely outlaw what the table allowed."""
    before, after = offending_plays(judgement), offending_plays(alternative.judgement)
    # Nobody at the table was playing by a rule that they kept breaking.
    if alternative.source == "preset" and len(after - before) > 1 and not before - after:
        return False
    return alternative.changes != ("violations",) or bool(before - after)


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
    move = move_after(judgement, result)
    return {
        "winner": result.winner,
        "violations": frozenset(_broken_rules(judgement)),
        "defender_total": total_of(judgement),
        "payments": result.payments,
        "levels": move and level_outcome(move, result),
        "next_banker": banker_after(judgement, result),
    }


def level_outcome(move: LevelMove, result: Score) -> tuple[object, ...]:
    """Where the sides end up. Without the winners' level, the gain is all that can be compared."""
    is_placed = result.winner and getattr(move.after, result.winner) and result.level_gain is not None
    return move.after, move.wins_match, None if is_placed else result.level_gain


def _changes(before: dict[str, Any], after: dict[str, Any]) -> tuple[str, ...]:
    changed = [aspect for aspect in CHANGES if after[aspect] != before[aspect]]
    # Another winner says it all. So does a game with no levels.
    if "winner" in changed or None in (before["levels"], after["levels"]):
        changed = [aspect for aspect in changed if aspect not in ("levels", "next_banker")]
    return tuple(changed)


def alternatives(judgement: Judgement, *, contested_only: bool = False) -> list[Alternative]:
    """Those that change something: rulings first, then the table's own rules, each by how much it changes."""
    before = _aspects(judgement)
    groups: dict[tuple[Any, ...], Alternative] = {}
    for variant, other in rejudged(judgement, contested_only=contested_only):
        after = _aspects(other)
        if changes := _changes(before, after):
            key = (variant.option, variant.source, changes, *(after[aspect] for aspect in changes))
            values = (*groups[key].values, variant.value) if key in groups else (variant.value,)
            groups[key] = Alternative(variant.option, values, variant.source, changes, other)
    return sorted(
        groups.values(),
        key=lambda found: (("ruling", "preset", "table", "text").index(found.source), CHANGES.index(found.changes[0])),
    )


def deciding_rulings(judgement: Judgement) -> list[tuple[Variant, Side]]:
    """Rulings and presets' choices under which the other side wins, each with that side.

    Every verdict can afford it, as the hand is only scored again; it is replayed only if a trick changes hands.
    """
    score, outcomes = judgement.score, judgement.outcomes
    if score.winner is None or score.kitty_points is None or (len(outcomes) > 1 and not sure_last_trick(judgement)):
        return []
    kitty_scored = bool(score.kitty_multiplier and score.kitty_points)
    other_winner = other_side(score.winner)
    ruffed_twice = [
        trick.plays
        for trick in judgement.tricks
        if trick.lead and trick.lead.kind == "throw" and _has_rival_ruffs(judgement.order, trick.lead, trick.plays)
    ]
    found = []
    for variant in _deciding_variants(judgement.hand.game, judgement.rules, kitty_scored, bool(ruffed_twice)):
        if variant.option == "throw_compare":
            changed_tricks = [plays for plays in ruffed_twice if _changes_hands(judgement, variant, plays)]
            turns = bool(changed_tricks) and _under(judgement, variant).score.winner == other_winner
        else:
            turns = score.winner not in [winner_of(variant.rules, outcome) for outcome in outcomes]
        if turns:
            found.append((variant, other_winner))
    return found


@lru_cache(maxsize=256)
def _deciding_variants(game: str, rules: Rules, kitty_scored: bool, ruffed_twice: bool) -> list[Variant]:
    """How a kitty is multiplied matters only if it was scored, and how ruffs compare only if there were two."""
    options = [name for name, option in OPTIONS.items() if option.group in _DECIDING]
    options = [name for name in options if kitty_scored or not name.startswith("kitty_")]
    options += ["throw_compare"] if ruffed_twice else []
    contested = [name for name in options if source_of(game, rules, name) in _OPEN_TO_DISPUTE]
    found = (variant for option in contested for variant in _variants_of(option, game, rules))
    return [variant for variant in found if variant.source in _OPEN_TO_DISPUTE]


def _has_rival_ruffs(order: Order, throw: Lead, plays: Sequence[Cards]) -> bool:
    return throw.suit != TRUMP and list(map(order.common_suit, plays)).count(TRUMP) > 1


def _changes_hands(judgement: Judgement, variant: Variant, plays: Sequence[Cards]) -> bool:
    order = judgement.order
    return winning_place(order_for(variant.rules, order.trump, order.level), plays) != winning_place(order, plays)
