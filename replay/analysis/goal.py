"""What the two sides play for, as one number that the defenders want high."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.referee.table import Table
from replay.rules.options import Rules, Side
from replay.rules.scoring import (
    LastTrick,
    Outcome,
    defenders_target,
    dig_wins,
    kitty_multiplier,
    payments,
    stake,
)

# Where placings are played for, one step of the result is worth this many points, which no hand can make up.
RESULT_STEP = 1 << 40


class Ending(NamedTuple):
    """How a hand comes out. `stake` is what the placings pay each defender."""

    points: int
    banker_wins: bool
    stake: int = 0

    @property
    def result(self) -> int:
        """Higher is better for the defenders. Stakes differ by two at least, so they come before the contract."""
        return self.stake + (not self.banker_wins)


class Value(NamedTuple):
    """The goal's points. `margin` is half their 95% interval, and `banker_wins` a share of the trials."""

    mean: float
    margin: float = 0
    banker_wins: float = 0
    exact: bool = False
    stake: float = 0  # what the placings pay each defender

    @classmethod
    def of(cls, ending: Ending) -> "Value":
        return cls(ending.points, 0, ending.banker_wins, True, ending.stake)


class Goal(NamedTuple):
    """The result first, and then the points.

    The points are the defenders' total, or minus the banker's where his decides; a dig that wins outweighs them all.
    More points never make the contract worse, so the result needs a place in the value only beside placings.
    With `points_only` the value is the defenders' total whatever decides the hand.
    """

    rules: Rules
    kitty_points: int
    bid: int | None = None
    points_only: bool = False

    @property
    def counts_banker(self) -> bool:
        return self.rules.contract == "banker_reaches_bid" and not self.points_only

    @property
    def counts_placings(self) -> bool:
        return self.rules.stakes == "finish" and not self.points_only

    @property
    def dig_value(self) -> int:
        return self.rules.deck_points + 5 if self.rules.dig == "wins_hand" and not self.points_only else 0

    @property
    def target(self) -> int:
        """The least points with which the defenders win."""
        total = defenders_target(self.rules, self.bid)
        return 1 - (self.bid or 0) if total is None else total

    def weight(self, side: Side) -> int:
        """What a point taken by this side adds."""
        return -(side == "banker") if self.counts_banker else int(side == "defenders")

    def bonus(self, last: LastTrick) -> int:
        dug = self.kitty_points * kitty_multiplier(self.rules, last)
        return self.weight(last.side) * dug + self.dig_value * dig_wins(self.rules, last)

    def stake_for(self, banker: int, placings: Sequence[int]) -> int:
        """What each defender receives for these placings."""
        if not self.counts_placings:
            return 0
        outcome = Outcome(banker, self.bid, 0, 0, 0, LastTrick("banker"), finish_order=tuple(placings))
        owed = stake(self.rules, outcome, 0, 0, "banker")
        return -payments(self.rules, banker, owed)[banker - 1] if owed else 0

    def so_far(self, table: Table) -> int:
        """From finished tricks; the final value once the hand is over."""
        points = self.weight("defenders") * table.defender_points + self.weight("banker") * table.banker_points
        if not table.over:
            return points
        points += self.bonus(table.last_trick())
        if not self.counts_placings:
            return points
        ending = Ending(points, points < self.target, self.stake_for(table.banker, table.out))
        return points + RESULT_STEP * ending.result

    def ending(self, value: int) -> Ending:
        """What a final value stands for."""
        if not self.counts_placings:
            return Ending(value, value < self.target)
        result = round(value / RESULT_STEP)
        points = value - RESULT_STEP * result
        return Ending(points, points < self.target, result - (points >= self.target))
