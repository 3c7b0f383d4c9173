"""Spots a table that sits in another order than its record says."""

from collections.abc import Sequence
from itertools import permutations

from replay.referee.judge import Judgement
from replay.rules.seats import SEATS

_OTHER_WAY_ROUND = (1, 4, 3, 2)
_SHARE_THAT_MUST_FIT = 0.75  # a real play out of turn must not hide the seating


def likely_seating(judgement: Judgement) -> tuple[int, ...] | None:
    """Where seats were flagged as out of turn, the order from seat 1 in which the tricks really go round."""
    if not any(violation.code == "play_out_of_turn" for violation in judgement.violations):
        return None
    rounds = [[play.seat for play in trick] for trick in judgement.hand.tricks if isinstance(trick, tuple)]
    # In a lone trick, two seats that change places are more likely a slip.
    seatings = [(1, *others) for others in permutations(SEATS[1:])] if len(rounds) > 1 else []
    fits = {seating: sum(_follows(seats, seating) for seats in rounds) for seating in (_OTHER_WAY_ROUND, *seatings)}
    best = max(fits, key=lambda seating: fits[seating])
    return best if best != tuple(SEATS) and fits[best] >= _SHARE_THAT_MUST_FIT * len(rounds) else None


def _follows(seats: Sequence[int], seating: tuple[int, ...]) -> bool:
    start = seating.index(seats[0])
    return list(seats) == [seat for seat in seating[start:] + seating[:start] if seat in seats]
