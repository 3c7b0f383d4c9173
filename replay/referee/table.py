"""The cards in motion: whose turn it is, who is winning, who is out. It checks no duty."""

from collections.abc import Iterator, Sequence
from copy import copy

from replay.cards import POINTS, TRUMP, Card, Cards
from replay.referee.facts import TrickResult
from replay.referee.seating import heir, side_is_out
from replay.rules.order import Order
from replay.rules.plays import legal_follows, legal_leads
from replay.rules.scoring import LastTrick
from replay.rules.seats import NEXT_SEAT, ROUND_FROM, SEATS, SEATS_AFTER, bankers_side
from replay.rules.units import Lead, read_lead
from replay.rules.winning import beats, taking_of


class Table:
    """A hand in play. `hands` has the known cards, and `counts` how many each seat really holds."""

    def __init__(
        self, order: Order, banker: int, hands: dict[int, list[Card]], leader: int, counts: dict[int, int] | None = None
    ) -> None:
        self.order, self.banker, self.hands = order, banker, hands
        self.burier = banker  # who knows the kitty
        self.counts = counts or {seat: len(cards) for seat, cards in hands.items()}
        self.bankers = bankers_side(order.rules, banker)
        self.defenders = tuple([seat for seat in SEATS if seat not in self.bankers])
        self.tricks: list[TrickResult] = []
        self.defender_points = self.banker_points = 0
        self.out: list[int] = []
        self.over = side_is_out(self.counts, self.bankers)
        self._start_trick(leader)

    def _start_trick(self, leader: int) -> None:
        self.lead: Lead | None = None
        self.seats: list[int] = []
        self.plays: list[Cards] = []
        self.best = self.trick_points = 0  # `best` is an index into `plays`
        self.waiting = [] if self.over else [leader]

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    def copy(self) -> "Table":
        twin = copy(self)
        twin.hands = {seat: list(cards) for seat, cards in self.hands.items()}
        twin.counts, twin.tricks, twin.out = dict(self.counts), list(self.tricks), list(self.out)
        twin.seats, twin.plays, twin.waiting = list(self.seats), list(self.plays), list(self.waiting)
        return twin

    def others(self, seat: int) -> dict[int, list[Card]]:
        return {other: self.hands[other] for other in SEATS_AFTER[seat]}

    def knows(self, seat: int) -> bool:
        return len(self.hands[seat]) == self.counts[seat]

    def same_side(self, seat: int, other: int) -> bool:
        return (seat in self.bankers) == (other in self.bankers)

    def legal_plays(self) -> Iterator[Cards]:
        if self.turn is None:
            return iter(())
        if self.lead:
            return legal_follows(self.order, self.lead, self.hands[self.turn])
        return legal_leads(self.order, self.hands[self.turn], self.others(self.turn))

    def play(self, cards: Cards) -> None:
        """Play for the seat whose turn it is, and close the trick when it is full."""
        self.put(self.waiting[0], cards)
        if not self.waiting:
            self.close()

    def put(self, seat: int, cards: Cards) -> None:
        hand, counts, lead, plays = self.hands[seat], self.counts, self.lead, self.plays
        for card in cards:
            hand.remove(card)
            self.trick_points += POINTS[card]
        counts[seat] -= len(cards)
        if lead is None:
            self.lead = read_lead(self.order, cards)
            after = SEATS_AFTER[seat]
            self.waiting = [other for other in after if counts[other]] if 0 in counts.values() else [*after]
        else:
            self.waiting.remove(seat)
            if beats(self.order, lead, cards, plays[self.best]):
                self.best = len(plays)
        self.seats.append(seat)
        plays.append(cards)

    def play_singles(self, lead: Lead, plays: Sequence[Cards]) -> None:
        """A whole trick of single cards, by four seats in turn, as four calls of `play` would make it."""
        hands, counts, strength = self.hands, self.counts, self.order.strength[lead.suit or TRUMP]
        seat = winner = self.waiting[0]
        seats, worth, best = ROUND_FROM[seat], 0, -1
        for (card,) in plays:
            hands[seat].remove(card)
            counts[seat] -= 1
            worth += POINTS[card]
            if strength[card] > best:
                winner, best = seat, strength[card]
            seat = NEXT_SEAT[seat]
        self._take(TrickResult(len(self.tricks) + 1, winner, worth, seats, tuple(plays), lead))

    def close(self, winner: int | None = None, points: int | None = None) -> None:
        """End the trick. The cards give its winner and points unless they are named."""
        winner = winner or self.seats[self.best]
        points = self.trick_points if points is None else points
        self._take(TrickResult(len(self.tricks) + 1, winner, points, tuple(self.seats), tuple(self.plays), self.lead))

    def _take(self, trick: TrickResult) -> None:
        winner, counts = trick.winner, self.counts
        self.tricks.append(trick)
        if winner in self.bankers:
            self.banker_points += trick.points
        else:
            self.defender_points += trick.points
        if 0 in counts.values():
            gone = [seat for seat in trick.seats if not counts[seat]]
            if self.order.rules.finish == "winner_first":
                gone.sort(key=lambda seat: seat != winner)
            self.out += gone
            self.over = side_is_out(counts, self.bankers)
        self._start_trick(winner if counts[winner] or self.over else heir(counts, self.bankers, winner))

    def skip(self, winner: int, points: int) -> None:
        """A trick whose cards nobody wrote down. It took at least one from each seat."""
        self.counts = {seat: max(0, count - 1) for seat, count in self.counts.items()}
        self.close(winner, points)

    def retire(self, seat: int) -> None:
        """Pass over a seat that ran out of cards in a trick that was missed."""
        self.counts[seat] = 0
        self.waiting.remove(seat)
        if self.lead is None:
            self.waiting = [heir(self.counts, self.bankers, seat)]

    def last_trick(self) -> LastTrick:
        """The latest finished trick, as scoring sees it. Its cards must be known."""
        trick = self.tricks[-1]
        assert trick.lead is not None
        place = trick.seats.index(trick.winner)
        _, *shape = taking_of(self.order, trick.lead, place, trick.plays[place])
        return LastTrick._make(("banker" if trick.winner in self.bankers else "defenders", *shape))
