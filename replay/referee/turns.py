"""Whose turn it is, for plays that are written without their seats."""

from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.parts import MissedTrick, Trick
from replay.referee.judge import judge, require_contract
from replay.referee.positions import positions, table_at
from replay.rules.seats import SEATS_AFTER


class Turns:
    """Follows the lead from trick to trick without asking who held what, so one wrong card spoils nothing after it."""

    def __init__(self, hand: Hand) -> None:
        """`hand` has no tricks yet. Raises `RecordError` if its banker, trump or cards are unusable."""
        judgement = judge(hand)
        if judgement.errors:
            raise RecordError(judgement.errors)
        require_contract(judgement.rules, judgement.contract, needs_trump=True)
        self._table = table_at(positions(hand)[0])
        self._missed = False

    def due(self) -> int | None:
        return self._table.turn

    def round_from(self, seat: int) -> list[int]:
        """This seat, then the others that still have cards."""
        return [seat, *(other for other in SEATS_AFTER[seat] if self._table.counts[other])]

    @property
    def sure_who_is_out(self) -> bool:
        return not self._missed or self._table.order.rules.bombs == "none"

    def add(self, trick: Trick) -> None:
        table = self._table
        if isinstance(trick, MissedTrick):
            self._missed = True
            table.skip(trick.winner, trick.points)
            return
        for play in trick:
            table.hands[play.seat] += play.cards
            table.counts[play.seat] = max(table.counts[play.seat], len(play.cards))
            table.waiting.append(play.seat)
            table.put(play.seat, play.cards)
        table.close()
