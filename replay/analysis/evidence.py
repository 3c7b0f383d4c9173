"""Turns what a seat knew into the kernel's slots, and the facts that a deal must keep."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from replay.analysis.kernel import scene as layout
from replay.analysis.kernel.tables import Kernel
from replay.analysis.seat_view import NOBODY, SeatView, SeenPlay, SeenTrick, shown_voids, unplaced
from replay.cards import POINTS, Card, all_named, is_named, points, without
from replay.rules.following import breach_of
from replay.rules.seats import ROUND_FROM, SEATS
from replay.rules.throws import stoppers
from replay.rules.units import bomb_strength, pairs_in, read_lead
from replay.rules.vague import cards_of_suit, choices_for

# Whoever buries keeps his trumps and has more than his share: a trump is twice as likely in his hand as in another,
# and an eighth as likely in the kitty. These are powers of a half.
TRUMP_WITH_BURIER, TRUMP_IN_KITTY = -1, 3
_EVERY_CARD = -1


class _Slot(NamedTuple):
    allowed: int
    trump_cost: int
    taker: int = layout.NOT_DEFENDERS


class _Place(NamedTuple):
    """A seat's hand at the start of a trick: its named cards, and where its slots begin."""

    named: list[Card]
    first: int


class Evidence:
    """With `trusting` false no play is taken as legal, which is for a record that hides a broken rule."""

    def __init__(self, view: SeatView, kernel: Kernel, *, trusting: bool = True) -> None:
        self._view, self._kernel, self._order, self._trusting = view, kernel, view.order, trusting
        self._tricks = view.every_trick()
        self._voids = shown_voids(view) if trusting else ()
        self._slots: list[_Slot] = []
        self._places: dict[tuple[int, int], _Place] = {}  # by seat and trick
        self._ends: dict[int, int] = {}
        for seat in SEATS:
            self._add_seat(seat)
        self._kitty_first = len(self._slots)
        cost = 0 if view.kitty.burier == NOBODY else TRUMP_IN_KITTY
        for told in (card for card in view.kitty.cards if not is_named(card)):
            self._slots.append(_Slot(kernel.mask(choices_for(view.order, told)), cost))

    @property
    def adds_up(self) -> bool:
        return len(self._slots) == len(unplaced(self._view))

    @property
    def counted_cards(self) -> int:
        """The cards whose place matters to a figure that the seat knows."""
        hands = sum(self._view.counts) - len(self._view.hand)
        knows_a_figure = self._kitty_first > hands or self._view.kitty.points is not None
        return self._kernel.mask(card for card in POINTS if POINTS[card]) if knows_a_figure else 0

    def scene(self) -> layout.Scene:
        view, kernel, rules = self._view, self._kernel, self._order.rules
        scene = np.zeros(1, layout.SCENE)[0]
        count = scene["slot_count"] = len(self._slots)
        scene["card"][:count] = [kernel.number(card) for card in unplaced(view)]
        for field, column in zip(_Slot._fields, zip(*self._slots, strict=True), strict=False):
            scene[field][:count] = column
        self._write_kitty(scene)
        self._write_points(scene)
        self._write_tricks(scene)
        sightings = list(self._sightings())[: layout.MOST_ROWS]
        scene["sighting_count"] = len(sightings)
        for row, sighting in enumerate(sightings):
            scene["sightings"][row] = sighting
        scene["protects_tractors"] = rules.protect_tractors
        scene["stopped_unit_stays"] = rules.failed_throw == "beaten_unit"
        scene["burier"], scene["banker"] = view.kitty.burier - 1, view.banker - 1
        scene["voids"] = sum({kernel.void_bit(void.seat, void.suit) for void in self._voids})
        return scene

    def _add_seat(self, seat: int) -> None:
        view, order = self._view, self._order
        cost = TRUMP_WITH_BURIER if seat == view.kitty.burier else 0
        plays = [next((play for play in trick.plays if play.seat == seat), None) for trick in self._tricks]
        named = [card for play in plays if play for card in play.cards if is_named(card)]
        named += view.hand if seat == view.seat else ()
        gone_suits = {void.since: void.suit for void in self._voids if void.seat == seat}
        allowed, shown = _EVERY_CARD, 0
        for index, play in enumerate(plays):
            self._places[seat, index] = _Place(named[shown:], len(self._slots))
            if play and not all_named(play.cards):
                for card, choices in zip(play.cards, play.told.cards, strict=True):
                    if not is_named(card):
                        self._slots.append(_Slot(self._kernel.mask(choices) & allowed, cost, self._taker(index)))
            shown += sum(map(is_named, play.cards)) if play else 0
            if index in gone_suits:
                allowed &= ~self._kernel.mask(cards_of_suit(order, gone_suits[index]))
        if seat != view.seat:
            self._slots += [_Slot(allowed, cost)] * view.counts[seat - 1]
        self._ends[seat] = len(self._slots)

    def _taker(self, index: int) -> int:
        if index == len(self._view.tricks):
            return layout.NOT_DEFENDERS
        sides = {seat not in self._view.bankers for seat in self._tricks[index].winners}
        return layout.EITHER_SIDE if len(sides) > 1 else layout.DEFENDERS if True in sides else layout.NOT_DEFENDERS

    def _write_kitty(self, scene: layout.Scene) -> None:
        kitty = self._view.kitty
        scene["kitty_first"] = self._kitty_first
        scene["kitty"] = self._kernel.masks(list(filter(is_named, kitty.cards)))
        scene["kitty_points"] = layout.UNKNOWN if all_named(kitty.cards) or kitty.points is None else kitty.points
        scene["unseen_kitty_points"] = 0 if kitty.cards else kitty.points or 0

    def _write_points(self, scene: layout.Scene) -> None:
        view = self._view
        taken = [0, 0, 0]
        for index, trick in enumerate(view.tricks):
            taken[self._taker(index)] += points(filter(is_named, (card for play in trick.plays for card in play.cards)))
        scene["sure_points"] = view.starting_points + taken[layout.DEFENDERS]
        scene["open_points"] = taken[layout.EITHER_SIDE]
        scene["points_range"], scene["fines"] = view.defender_points, view.fines
        scene["deck_points"] = self._order.rules.deck_points

    def _write_tricks(self, scene: layout.Scene) -> None:
        watched = [self._watched(trick) for trick in self._tricks]
        telling = [index for index, cards in enumerate(watched[:-1]) if cards]
        scene["trick_count"] = len(telling) + 1
        for row, index in enumerate([*telling, len(self._view.tricks)]):
            trick = self._tricks[index]
            played = {play.seat: play for play in trick.plays}
            seats = list(dict.fromkeys([*played, *ROUND_FROM[self._view.leader]]))
            scene["places"][row] = [self._place_row(seat, index, played.get(seat)) for seat in seats]
            attempt = trick.plays[0].attempt if trick.plays else ()
            scene["tricks"][row] = (
                len(played),
                sum(1 << place for place in range(len(played)) if watched[index] and self._is_trusted(index, place)),
                sum(1 << place for place, seat in enumerate(seats) if seat in trick.winners),
                layout.UNKNOWN if trick.points is None else trick.points,
                *self._kernel.masks(attempt if all_named(attempt) else ()),
                watched[index],
            )

    def _place_row(self, seat: int, index: int, play: SeenPlay | None) -> tuple[int, ...]:
        place, cards = self._places[seat, index], play.cards if play else ()
        named = list(filter(is_named, cards))
        play_end = place.first + len(cards) - len(named)
        masks = self._kernel.masks
        return (*masks(named), *masks(place.named), place.first, play_end, self._ends[seat], seat - 1)

    def _watched(self, trick: SeenTrick) -> int:
        """The cards of which a trick tells more than the slots hold. Most tricks tell of none."""
        order, plays = self._order, trick.plays
        if trick.is_gap:
            return 0 if trick.points is None else self._kernel.mask(card for card in POINTS if POINTS[card])
        if not plays or not self._trusting:
            return 0
        lead = read_lead(order, plays[0].cards) if all_named(plays[0].cards) else None
        if lead and lead.kind == "illegal":
            return 0
        if lead is None or not all(all_named(play.cards) for play in plays):
            return _EVERY_CARD
        is_throw = lead.kind == "throw" or plays[0].attempt
        falls_short = any(len(pairs_in(order, play.cards)) < lead.pairs for play in plays)
        is_bombed = order.rules.bombs == "when_void" and any(bomb_strength(order, play.cards) for play in plays[1:])
        if not (is_throw or falls_short or lead.tractors or is_bombed):
            return 0
        return self._kernel.mask(cards_of_suit(order, lead.suit)) if lead.suit else _EVERY_CARD

    def _is_trusted(self, index: int, place: int) -> bool:
        """Unless cards that the seat has seen prove that the play broke a rule."""
        order, plays = self._order, self._tricks[index].plays
        play = plays[place]
        if not all_named(plays[0].cards) or not all_named(play.cards):
            return True
        lead = read_lead(order, plays[0].cards)
        if place:
            return not breach_of(order, lead, play.cards, self._places[play.seat, index].named)
        if play.attempt:
            return all_named(play.attempt) and read_lead(order, play.attempt).kind == "throw"
        others = {seat: self._places[seat, index].named for seat in SEATS if seat != play.seat}
        return lead.kind != "throw" or not stoppers(order, lead, others)

    def _sightings(self) -> Iterator[Sequence[int]]:
        for sighting in self._view.sightings:
            place = self._places[sighting.seat, sighting.since]
            if unplayed := without(sighting.cards, place.named):
                yield (*self._kernel.masks(unplayed), place.first, self._ends[sighting.seat], sighting.may_be_buried)
