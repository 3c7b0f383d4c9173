"""What a seat can be sure of about the cards that it cannot see."""

from replay.analysis.candidates import plays_to_try
from replay.analysis.seat_view import SeatView, SeenPlay, shown_voids, unplaced
from replay.cards import TRUMP, Card, Cards, all_named, is_named
from replay.rules.contest import takings
from replay.rules.plays import bombs
from replay.rules.seats import SEATS
from replay.rules.throws import stoppers
from replay.rules.units import SMALLEST_BOMB, Lead, highest_unit
from replay.rules.vague import suits_in
from replay.rules.winning import beats


class Outlook:
    """A card that a vague record may have used up counts as still out, so every certainty errs on the safe side."""

    def __init__(self, view: SeatView) -> None:
        self._view, self._order = view, view.order
        self.unplaced = unplaced(view)
        self._voids = {(void.seat, void.suit) for void in shown_voids(view)}
        self._is_all_told = all(all_named(play.cards) for trick in view.every_trick() for play in trick.plays)

    def _may_hold(self, seat: int) -> list[Card]:
        return [card for card in self.unplaced if (seat, self._order.suit[card]) not in self._voids]

    def _to_come(self, ally: bool) -> list[int]:
        return [seat for seat in self._view.to_come if self._view.is_ally(seat) == ally]

    def may_foes_hold(self, suit: str) -> bool:
        foes = [seat for seat in SEATS if not self._view.is_ally(seat) and self._view.counts[seat - 1]]
        return any(self._order.holds(self._may_hold(seat), suit) for seat in foes)

    def unseen_trumps(self) -> int | None:
        """None if the record is vague about a play that may have been one."""
        for trick in self._view.every_trick():
            for play in trick.plays:
                vague = [
                    choices for card, choices in zip(play.cards, play.told.cards, strict=True) if not is_named(card)
                ]
                if any(TRUMP in suits_in(self._order, choices) for choices in vague):
                    return None
        return len(self._order.of_suit(self.unplaced, TRUMP))

    def is_master(self, card: Card) -> bool:
        """Whether no card of its suit that is out is higher."""
        order = self._order
        return all(
            order.height[rival] <= order.height[card] for rival in order.of_suit(self.unplaced, order.suit[card])
        )

    def tops_its_suit(self, lead: Lead) -> bool:
        return lead.suit is not None and not stoppers(self._order, lead, {0: self.unplaced})

    def ruffer(self, suit: str | None, ally: bool) -> int | None:
        """A seat still to play that has shown none of a side suit, and may have a trump."""
        seats = (seat for seat in self._to_come(ally) if suit != TRUMP and (seat, suit) in self._voids)
        return next((seat for seat in seats if self._order.holds(self._may_hold(seat), TRUMP)), None)

    def threat_to(self, card: Card) -> SeenPlay | None:
        """A foe still to play, and the highest card of this one's suit that he may hold, if it is surely out."""
        order = self._order
        for seat in self._to_come(ally=False) if self._is_all_told else ():
            top = highest_unit(order, order.of_suit(self._may_hold(seat), order.suit[card]), 0)
            if top and top.height > order.height[card]:
                return SeenPlay.alone(order, seat, top.cards)
        return None

    def top_after(self, cards: Cards) -> SeenPlay | None:
        """The best play of the open trick once these cards are added, or None if vague cards leave that open."""
        plays = [*self._view.on_table, *([SeenPlay.alone(self._order, self._view.seat, cards)] if cards else [])]
        any_twice = frozenset(self.unplaced if self._order.rules.decks > 1 else ())
        places = list({taking.place for taking in takings(self._order, [play.told for play in plays], any_twice)})
        return plays[places[0]] if len(places) == 1 and all_named(plays[places[0]].cards) else None

    def is_certain(self, top: SeenPlay) -> bool:
        """Whether nobody of the other side who is still to play can beat it, this seat included."""
        rivals = self._to_come(ally=not self._view.is_ally(top.seat))
        rivals += [] if self._view.is_ally(top.seat) else [self._view.seat]
        return not any(self._may_beat(seat, top.cards) for seat in rivals)

    def _may_beat(self, seat: int, cards: Cards) -> bool:
        order, lead, possible = self._order, self._view.lead, self._may_hold(seat)
        assert lead is not None
        if seat == self._view.seat:
            return any(beats(order, lead, attempt, cards) for attempt in plays_to_try(self._view))
        tries = list(bombs(order, possible)) if self._view.counts[seat - 1] >= SMALLEST_BOMB else []
        if lead.kind == "throw":
            may_ruff = lead.suit != TRUMP and len(order.of_suit(possible, TRUMP)) >= len(lead.cards)
            if may_ruff:
                return True
        elif lead.suit is None and lead.units:
            return True  # a suitless pair is beaten in too many ways
        elif lead.units:
            units = (highest_unit(order, order.of_suit(possible, suit), lead.pairs) for suit in (lead.suit, TRUMP))
            tries += [unit.cards for unit in units if unit]
        return any(beats(order, lead, attempt, cards) for attempt in tries)
