"""What the two sides play for, as one number that the defenders want high."""

from typing import NamedTuple

from replay.referee.table import Table
from replay.rules.options import Rules, Side
from replay.rules.scoring import LastTrick, contract_beaten, dig_wins, kitty_multiplier


class Goal(NamedTuple):
    """The defenders' total, or minus the banker's where his decides; a dig that wins outweighs all the points.

    With `points_only` it is the defenders' total whatever decides the hand.
    """

    rules: Rules
    kitty_points: int
    points_only: bool = False

    @property
    def counts_banker(self) -> bool:
        return self.rules.contract == "banker_reaches_bid" and not self.points_only

    @property
    def dig_value(self) -> int:
        return self.rules.deck_points + 5 if self.rules.dig == "wins_hand" and not self.points_only else 0

    def weight(self, side: Side) -> int:
        """What a point taken by this side adds."""
        return -(side == "banker") if self.counts_banker else int(side == "defenders")

    def bonus(self, last: LastTrick) -> int:
        dug = self.kitty_points * kitty_multiplier(self.rules, last)
        return self.weight(last.side) * dug + self.dig_value * dig_wins(self.rules, last)

    def so_far(self, table: Table) -> int:
        """From finished tricks; the final value once the hand is over."""
        taken = self.weight("defenders") * table.defender_points + self.weight("banker") * table.banker_points
        return taken + (self.bonus(table.last_trick()) if table.over else 0)

    def banker_wins(self, value: int, bid: int | None) -> bool:
        return not contract_beaten(self.rules, bid, value, -value)
