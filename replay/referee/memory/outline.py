"""The shape of a remembered hand, before any card is looked at: who played in each trick, and who was out."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.parts import Forgotten, MissedTrick, Play, Trick, trick_span
from replay.referee.seating import side_is_out, starting_sizes
from replay.rules.options import Rules
from replay.rules.seats import SEATS, SEATS_AFTER, bankers_side


class Stretch(NamedTuple):
    """One entry of the record's tricks. A gap is a forgotten stretch or a missed trick."""

    number: int
    told: Trick
    counts: Mapping[int, int]  # cards in each hand at its start; only upper bounds after a gap
    is_gap: bool = False
    closed: bool = True
    jumped: tuple[Play, int] | None = None  # the first follower to play before his turn, and the seat that was due

    @property
    def plays(self) -> tuple[Play, ...]:
        return self.told if isinstance(self.told, tuple) else ()

    @property
    def is_empty(self) -> bool:
        """A forgotten stretch for which the other tricks leave no cards."""
        return not self.is_gap and not self.plays


class Outline:
    """Raises `RecordError` if the seats or the numbers of cards cannot have been so.

    The forgotten tricks are taken to have been played with the right numbers of cards.
    """

    def __init__(self, hand: Hand, rules: Rules, banker: int) -> None:
        self.hand, self.rules, self.banker = hand, rules, banker
        self.bankers = bankers_side(rules, banker)
        self.sizes = starting_sizes(hand, rules, banker)
        self.first_leader = hand.position.leader if hand.position else banker
        self.counts = dict(self.sizes)
        self.stretches: list[Stretch] = []
        self.gaps: list[int] = []
        told = [(index, trick) for index, trick in enumerate(hand.tricks) if isinstance(trick, tuple)]
        self.last_play = {play.seat: index for index, trick in told for play in trick}
        self.hidden = dict(self.sizes)  # cards that no play shows: in a gap, or never played
        for _, trick in told:
            for play in trick:
                self.hidden[play.seat] -= len(play.cards)
        # Otherwise all four run out together, and no card is left over.
        self.may_be_uneven = (
            rules.bombs != "none"
            or len(set(self.sizes.values())) > 1
            or any(len({len(play.cards) for play in trick}) > 1 for _, trick in told)
        )
        if hand.position and (self._side_is_out() or not self.counts[self.first_leader]):
            raise refusal("nothing_to_play", path="position")
        self._walk()
        self.over = self._ends()

    def gap_between(self, start: int, end: int) -> bool:
        return bisect_left(self.gaps, start) < bisect_left(self.gaps, end)

    def counts_before(self, index: int) -> Mapping[int, int]:
        """`index` may be one past the last stretch."""
        return self.stretches[index].counts if index < len(self.stretches) else self.counts

    def may_be_out(self, seat: int, index: int) -> bool:
        """Whether the seat may have no cards at the start of this stretch."""
        if not self.counts_before(index)[seat]:
            return True
        return self.may_be_uneven and self.gap_between(0, index) and self.last_play.get(seat, -1) < index

    def leaders_after(self, winner: int, index: int) -> list[int]:
        """Who may lead at this stretch if that seat won the trick before."""
        leaders = []
        for seat in (winner, *SEATS_AFTER[winner]):
            if (seat in self.bankers) == (winner in self.bankers) and self.counts_before(index)[seat]:
                leaders.append(seat)
                if not self.may_be_out(seat, index):
                    break
        return leaders

    def following(self, index: int) -> int | None:
        """The next stretch that may hold a trick."""
        later = range(index + 1, len(self.stretches))
        return next((other for other in later if not self.stretches[other].is_empty), None)

    def _side_is_out(self) -> bool:
        return side_is_out(self.counts, self.bankers)

    def _walk(self) -> None:
        number = 1
        least_in_gaps = sum(_fewest_tricks(trick) for trick in self.hand.tricks)
        cards_to_spare = any(count > least_in_gaps for count in self.hidden.values())
        for index, trick in enumerate(self.hand.tricks):
            if isinstance(trick, Forgotten) and trick.count is None and (self._side_is_out() or not cards_to_spare):
                stretch = Stretch(number, trick, dict(self.counts))
            elif self._side_is_out():
                raise refusal("too_many_tricks" if self.gaps else "after_the_end", trick=number)
            elif isinstance(trick, tuple):
                stretch = self._told(index, number, trick)
            else:
                stretch = self._gap(index, number, trick)
            self.stretches.append(stretch)
            number += trick_span(trick)

    def _gap(self, index: int, number: int, trick: Forgotten | MissedTrick) -> Stretch:
        stretch = Stretch(number, trick, dict(self.counts), is_gap=True)
        if isinstance(trick, MissedTrick) and not self.counts[trick.winner]:
            raise refusal("too_many_cards", trick=number, seat=trick.winner, due=self.sizes[trick.winner])
        for _ in range(_fewest_tricks(trick)):
            if self._side_is_out():
                raise refusal("too_many_tricks", trick=number)
            self.counts = {seat: max(0, count - 1) for seat, count in self.counts.items()}
        self.gaps.append(index)
        return stretch

    def _told(self, index: int, number: int, plays: Sequence[Play]) -> Stretch:
        self._check_plays(number, plays)
        must_close = self.hand.finished or index + 1 < len(self.hand.tricks)
        round_of_seats = SEATS_AFTER[plays[0].seat]
        played = [play.seat for play in plays[1:]]
        furthest = max(map(round_of_seats.index, played), default=0)
        for seat in round_of_seats if must_close else round_of_seats[:furthest]:
            # A seat that is passed over and never plays again ran out of cards in a gap.
            if self.gaps and self.may_be_uneven and self.last_play.get(seat, -1) < index:
                before, self.counts[seat] = self.counts[seat], 0
                if self._side_is_out():
                    self.counts[seat] = before
        due = [seat for seat in round_of_seats if self.counts[seat]]
        waiting = [seat for seat in due if seat not in played]
        if waiting and must_close:
            raise refusal("seat_missing", trick=number, seat=waiting[0])
        jumps = ((play, seat) for play, seat in zip(plays[1:], due, strict=False) if play.seat != seat)
        stretch = Stretch(number, tuple(plays), dict(self.counts), closed=not waiting, jumped=next(jumps, None))
        for play in plays:
            self.counts[play.seat] -= len(play.cards)
        return stretch

    def _check_plays(self, number: int, plays: Sequence[Play]) -> None:
        for place, play in enumerate(plays):
            seat = play.seat
            if any(earlier.seat == seat for earlier in plays[:place]):
                raise refusal("seat_twice", trick=number, seat=seat)
            if play.attempt and place:
                raise refusal("attempt_by_follower", trick=number, seat=seat)
            if max(len(play.cards), len(play.attempt or ())) > self.counts[seat]:
                raise refusal("too_many_cards", trick=number, seat=seat, due=self.sizes[seat])
            if len(play.kept) > (left := self.counts[seat] - len(play.cards)):
                raise refusal("kept_too_many", trick=number, seat=seat, count=len(play.kept), most=left)
        if len(winners := [play.seat for play in plays if play.won]) > 1:
            raise refusal("won_twice", trick=number, seats=winners)

    def _ends(self) -> bool:
        ran_out = self._side_is_out() and all(stretch.closed for stretch in self.stretches)
        if self.hand.accepted_ending and (ran_out or self.hand.finished):
            raise refusal("ended_twice", path="ending")
        if self.hand.finished and not ran_out:
            if not self.gaps:
                raise refusal("cards_left", path="finished")
            if not self.may_be_uneven:
                self.counts = dict.fromkeys(SEATS, 0)
        return ran_out or self.hand.finished


def _fewest_tricks(trick: Trick) -> int:
    """That a gap holds. Each takes at least one card from every seat."""
    if isinstance(trick, Forgotten):
        return trick.count or 0
    return int(isinstance(trick, MissedTrick))
