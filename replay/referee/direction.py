"""Spots a table that sits the other way round from its record."""

from replay.referee.judge import Judgement
from replay.rules.seats import SEATS_AFTER


def plays_the_other_way(judgement: Judgement) -> bool:
    """Whether seats were flagged as out of turn, and every trick goes round from seat 1 to 4, 3 and 2."""
    if not any(violation.code == "play_out_of_turn" for violation in judgement.violations):
        return False
    rounds = [[play.seat for play in trick] for trick in judgement.hand.tricks if isinstance(trick, tuple)]
    return all(seats[1:] == [seat for seat in SEATS_AFTER[seats[0]][::-1] if seat in seats] for seats in rounds)
