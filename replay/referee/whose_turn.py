"""Whose turn it is, for plays that are written without their seats."""

from replay.cards import all_named
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.parts import Forgotten, MissedTrick, Play, Trick
from replay.referee.judge import judge, require_contract
from replay.referee.seating import heir, side_is_out, starting_sizes
from replay.rules.contest import possible_winners
from replay.rules.seats import SEATS, SEATS_AFTER, bankers_side, side_of


class Turns:
    """Follows the lead from trick to trick without asking who held what, so one wrong card spoils nothing after it."""

    def __init__(self, hand: Hand) -> None:
        """`hand` has no tricks yet. Raises `RecordError` if its banker, trump or cards are unusable."""
        # Only the set-up matters here; the table's total, for one, is about tricks that are still to be added.
        setup = hand.changed(table_points=None) if hand.from_memory else hand
        judgement = judge(setup if all_named(hand.last_buried or ()) else setup.with_last_buried(None))
        if judgement.errors:
            raise RecordError(judgement.errors)
        require_contract(judgement.rules, judgement.contract, needs_trump=True)
        assert judgement.contract.banker is not None
        self._order, self._banker = judgement.order, judgement.contract.banker
        self._bankers = bankers_side(judgement.rules, self._banker)
        # After a trick whose cards are unknown, these are only upper bounds.
        self._counts = starting_sizes(hand, judgement.rules, self._banker)
        self._winners = [hand.position.leader if hand.position else self._banker]
        self._missed = False

    def possible_leaders(self) -> list[int]:
        """The seats that may be due to lead the next trick. There are none once the hand is over."""
        if side_is_out(self._counts, self._bankers):
            return []
        return sorted({heir(self._counts, self._bankers, winner) for winner in self._winners})

    def due(self) -> int | None:
        """The seat that is to lead, or None if that is not certain or the hand is over."""
        leaders = self.possible_leaders()
        return leaders[0] if len(leaders) == 1 else None

    def round_from(self, seat: int) -> list[int]:
        """This seat, then the others that still have cards."""
        return [seat, *(other for other in SEATS_AFTER[seat] if self._counts[other])]

    @property
    def sure_who_is_out(self) -> bool:
        return not self._missed or self._order.rules.bombs == "none"

    def add(self, trick: Trick) -> None:
        if isinstance(trick, MissedTrick):
            self._skip(1)
            self._winners = [trick.winner]
        elif isinstance(trick, Forgotten):
            self._skip(trick.count or 0)
            sides = {seat: side_of(self._order.rules, self._banker, seat) for seat in SEATS}
            self._winners = [seat for seat in SEATS if trick.last_trick in (None, sides[seat])]
        else:
            for play in trick:
                self._counts[play.seat] = max(0, self._counts[play.seat] - len(play.cards))
            self._winners = self._winners_of(trick)

    def _skip(self, tricks: int) -> None:
        self._missed = True
        self._counts = {seat: max(0, count - tricks) for seat, count in self._counts.items()}

    def _winners_of(self, plays: tuple[Play, ...]) -> list[int]:
        if said := [play.seat for play in plays if play.won]:
            return said
        # Cards cannot say who won after an illegal lead, so its leader is taken to go on.
        places = possible_winners(self._order, [play.cards for play in plays]) or [0]
        return [plays[place].seat for place in places]
