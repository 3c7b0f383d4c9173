"""All the rules of levels and of the bank: what a hand gains, where that takes each side, and who banks next."""

from typing import NamedTuple

from replay.cards import RANKS
from replay.rules.options import Rules, Side
from replay.rules.seats import NEXT_SEAT, partner

FIRST_LEVEL, TOP_LEVEL = RANKS[0], RANKS[-1]
HOOK = "J"


class SideLevels(NamedTuple):
    """The levels of a hand's two sides. One that the record does not give is None."""

    banker: str | None = None
    defenders: str | None = None


class LevelMove(NamedTuple):
    """What one hand does to the levels. `stopped_at` is a rank that must be played, if it held the winners back."""

    after: SideLevels
    hooked: bool = False
    stopped_at: str | None = None
    wins_match: bool = False


def level_gain(rules: Rules, winner: Side, defender_total: int) -> int | None:
    """For the side that won, before anything holds it back."""
    total = max(0, defender_total)
    if rules.levels == "none":
        return None
    if rules.levels == "one_step":
        return int(winner == "banker")
    if rules.levels == "table":
        return next((gain for least, gain in reversed(rules.level_table) if total >= least), 0)
    if winner == "banker":
        return 3 if total == 0 else 2 if total < 40 else 1
    return max(0, total - rules.line) // 40


def gains_between(rules: Rules, winner: Side, least: int, most: int) -> set[int | None]:
    """For a total that is known only to lie in this range. A table's rows may rise and fall within it."""
    inner = [total for total, _ in rules.level_table if least < total < most]
    return {level_gain(rules, winner, total) for total in (least, *inner, most)}


def smallest_gain(rules: Rules, winner: Side, just_enough: int | None) -> int | None:
    """For a win by the smallest margin. `just_enough` is the least total that the defenders can have and win."""
    if rules.levels == "table" and just_enough is not None:
        return level_gain(rules, winner, just_enough if winner == "defenders" else just_enough - 5)
    return None if rules.levels == "none" else int(winner == "banker")


def can_be_hooked(rules: Rules, bankers_level: str | None, winner: Side | None) -> bool:
    """Whether a defender's winning the last trick with a J sends the banker's side back (勾到底)."""
    applies = rules.hook == "to_two" or (rules.hook == "to_two_if_lost" and winner == "defenders")
    return applies and bankers_level == HOOK


def level_move(rules: Rules, before: SideLevels, winner: Side, gain: int, dug_with_jack: bool) -> LevelMove:
    hooked = dug_with_jack and can_be_hooked(rules, before.banker, winner)
    levels = before._replace(banker=FIRST_LEVEL) if hooked else before
    start = levels.banker if winner == "banker" else levels.defenders
    if start is None:
        return LevelMove(levels, hooked)
    held_the_bank_at_it = winner == "banker" and not hooked
    if held_the_bank_at_it and start == TOP_LEVEL:
        return LevelMove(levels, wins_match=True)

    ahead = [rank for rank in RANKS[RANKS.index(start) :] if rank not in rules.removed_ranks or rank == start]
    left_behind = ahead[1:gain] if held_the_bank_at_it else ahead[:gain]
    stopped_at = next((rank for rank in left_behind if rank in rules.must_play), None)
    reached = stopped_at or ahead[min(gain, len(ahead) - 1)]
    passes_the_top = not stopped_at and gain >= len(ahead)
    wins_match = passes_the_top and winner == "banker" and rules.past_ace == "wins"
    return LevelMove(levels._replace(**{winner: reached}), hooked, stopped_at, wins_match)


def next_banker(rules: Rules, banker: int, winner: Side) -> int | None:
    """None where an auction decides."""
    if rules.auction == "bids":
        return None
    if winner == "defenders":
        return NEXT_SEAT[banker]
    return banker if rules.next_banker == "same" else partner(banker)
