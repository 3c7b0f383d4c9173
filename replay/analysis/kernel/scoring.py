"""How a hand ends: who leads next, the last trick's bonus, the placings and the result.

Placings are one number: four bits for the seats that are out, and above them the side of each in turn, after a 1.
"""

from replay.analysis.goal import RESULT_STEP
from replay.analysis.kernel.shapes import BOMB
from replay.analysis.kernel.state import LONGEST, SIZE, TRUMP_SUIT, State, compiled

NOBODY_OUT = 1 << 4


@compiled
def next_leader(s: State, winner: int) -> int:
    """-1 if the hand is over."""
    leader, rivals_left = -1, False
    for step in range(3, -1, -1):
        seat = winner + step & 3
        if s.one[seat] and s.is_defender[seat] == s.is_defender[winner]:
            leader = seat
        elif s.one[seat]:
            rivals_left = True
    return leader if rivals_left else -1


@compiled
def dug(s: State, side: int, multiplier: int) -> int:
    return int(s.weight[side] * s.kitty_points * multiplier + side * s.dig_value)


@compiled
def last_trick_bonus(s: State, trick: int, winner: int, strength: int, cards: int) -> int:
    side, all_trump = s.is_defender[winner], int(not cards & ~s.of_suit[TRUMP_SUIT])
    if strength >= BOMB:
        size = min((strength - BOMB) // 32, 8) if strength < 2 * BOMB else 4
        return dug(s, side, s.bomb_multiplier[side, all_trump, size])
    return dug(s, side, s.multiplier[side, all_trump, s.leads[trick, LONGEST], s.leads[trick, SIZE]])


@compiled
def placed(s: State, placings: int, seat: int) -> int:
    """With this seat added, if it has just run out of cards."""
    if s.one[seat] or placings >> seat & 1:
        return placings
    sides = 2 * (placings >> 4) + s.is_defender[seat]
    return int(sides << 4 | placings & 15 | 1 << seat)


@compiled
def placings_after(s: State, placings: int, leader: int, winner: int) -> int:
    """At the end of a trick."""
    if s.winner_first:
        placings = placed(s, placings, winner)
    for step in range(4):
        placings = placed(s, placings, leader + step & 3)
    return placings


@compiled
def result_of(s: State, points: int, placings: int) -> int:
    return int(s.stake[placings >> 4] + (points >= s.target))


@compiled
def result_value(s: State, points: int, placings: int) -> int:
    """What the result adds to a final value."""
    return RESULT_STEP * result_of(s, points, placings) if s.counts_placings else 0
