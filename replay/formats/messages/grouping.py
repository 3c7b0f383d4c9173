"""Gathers the told plays into tricks, given where everyone sits."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from replay.formats.messages.afterthoughts import without_afterthoughts
from replay.formats.messages.clauses import OPENS
from replay.formats.messages.events import (
    Event,
    Gap,
    Grouped,
    Holding,
    Marker,
    Remark,
    Seated,
    ToldPlay,
    ToldTrick,
    Total,
)
from replay.formats.messages.piles import Pile
from replay.formats.messages.tokens import Person
from replay.rules.seats import SEATS

_ANSWERS = ("follows", "discards", "ruffs", "void", "among", "withheld")


def grouped(events: Sequence[Event], seat_of: Callable[[Person], int]) -> Grouped:
    return _Grouper(events, seat_of).run()


class _Grouper:
    def __init__(self, events: Sequence[Event], seat_of: Callable[[Person], int]) -> None:
        self._events, self._seat_of = events, seat_of
        self._found = Grouped()
        self._marker: Marker | None = None
        self._place = 0

    @property
    def _trick(self) -> ToldTrick:
        return self._found.tricks[-1] if self._found.tricks else self._found.opening

    def run(self) -> Grouped:
        for place, event in enumerate(self._events):
            self._place = place
            if isinstance(event, Marker):
                self._mark(event)
            elif isinstance(event, Gap | Total):
                self._found.ending.append(event)
            elif isinstance(event, Remark):
                self._trick.remarks.append(event)
                self._trick.is_sent_back |= event.says("sent_back") and len(self._trick.plays) == 1
            elif isinstance(event, Holding):
                self._hold(event)
            elif event.crowd:
                self._crowd(event)
            else:
                seats: list[int | None] = [*dict.fromkeys(map(self._seat_of, event.people))]
                for seat in seats or [None]:
                    self._play(seat, event)
        return without_afterthoughts(self._found)

    def _mark(self, marker: Marker) -> None:
        if self._marker is None or not marker.is_loose:
            self._marker = marker

    def _hold(self, holding: Holding) -> None:
        """In the last trick, what someone had left is what he played."""
        marker = self._marker or self._trick.marker
        seat = self._seat_of(holding.people[0]) if holding.people else None
        after = self._events[self._place + 1 : self._place + 2]
        plays_next = any(isinstance(event, ToldPlay) and event.people == holding.people for event in after)
        is_due = seat is not None and self._marker is None and seat not in self._trick.seats
        lead = self._trick.plays[0].told if self._trick.plays else None
        fits = lead is not None and len(holding.pile.cards) in (0, len(lead.pile.cards))
        is_in_the_telling = lead is not None and lead.clause.sentence == holding.clause.sentence
        is_a_play = marker.from_end == 1 or (is_in_the_telling and not holding.says("still"))
        if is_a_play and fits and is_due and holding.pile and not plays_next and not self._trick.is_sent_back:
            self._play(seat, ToldPlay(holding.clause, holding.people, None, holding.pile, holding.kinds))
        else:
            self._trick.holdings.append(holding)

    def _crowd(self, told: ToldPlay) -> None:
        if self._found.tricks and not self._has_moved_on():
            self._trick.crowds.append(told)
        else:
            self._trick.remarks.append(Remark(told.clause, (), told.crowd, told.pile, told.kinds | {"unplaced"}))

    def _has_moved_on(self) -> bool:
        return self._marker is not None or any(isinstance(each, Gap) for each in self._found.ending)

    def _play(self, seat: int | None, told: ToldPlay) -> None:
        trick = self._trick
        if seat is None and self._goes_round(told):
            told = replace(told, in_list=True)
        is_the_last = self._marker and self._marker.from_end == 1 == trick.marker.from_end
        if is_the_last and not trick.is_full and seat not in trick.seats:
            self._marker = None  # 最后一张, said again of a follower
        if self._marker and self._marker.is_loose and self._stays_in_the_trick(seat, told, self._marker):
            self._marker = None
        if self._found.tricks and self._is_about_an_earlier_play(seat, told):
            return
        if not self._found.tricks or self._has_moved_on() or self._opens(seat, told):
            is_abrupt = self._is_abrupt(told)
            trick = ToldTrick(self._marker or Marker(), self._found.ending, is_abrupt=is_abrupt)
            self._found.tricks.append(trick)
            self._marker, self._found.ending = None, []
        trick.plays.append(Seated(seat, told))

    def _goes_round(self, told: ToldPlay) -> bool:
        """`next player the jack, then the 3, then the 6`."""
        latest = self._trick.plays[-1].told if self._trick.plays and not self._trick.is_full else None
        return latest is not None and latest.in_list and latest.clause.sentence == told.clause.sentence

    def _is_abrupt(self, told: ToldPlay) -> bool:
        trick = self._trick
        if not trick.plays or trick.is_full or trick.crowds or self._has_moved_on() or told.opens:
            return False
        is_announced = told.says("then", "again", *OPENS) or any(
            each.says("wins", "unbeaten") for each in trick.remarks
        )
        is_announced |= any(play.told.says("wins", "ruffs", "unbeaten") for play in trick.plays)
        return not is_announced and trick.plays[-1].told.clause.sentence == told.clause.sentence

    def _stays_in_the_trick(self, seat: int | None, told: ToldPlay, marker: Marker) -> bool:
        """最后上家垫一张 ends a trick, and 我上来就炸 need not be the first one."""
        trick = self._trick
        if not self._found.tricks:
            return False
        if marker.number:
            return True
        same_sentence = trick.plays[-1].told.clause.sentence == told.clause.sentence
        return same_sentence and len(trick.plays) == len(SEATS) - 1 and seat not in trick.seats

    def _is_about_an_earlier_play(self, seat: int | None, told: ToldPlay) -> bool:
        """Takes in a play that only says more about one already told."""
        trick, marker = self._trick, self._marker
        if marker and marker.number and marker.number <= (trick.marker.number or 0) and not told.pile.cards:
            self._marker = None
            return True
        if self._has_moved_on() or told.in_list:
            return False
        is_the_thrower = seat in (None, trick.seats[0]) or told.says("pronoun", "sent_back")
        if trick.is_sent_back and not trick.attempt and len(trick.plays) == 1 and is_the_thrower:
            lead = trick.plays[0]
            trick.attempt = lead.told.pile
            trick.plays[0] = lead._replace(told=replace(lead.told, pile=told.pile, clause=told.clause))
            return True
        if seat is None or seat not in trick.seats:
            return False
        place = trick.seats.index(seat)
        earlier = trick.plays[place].told
        adds_cards = not earlier.pile.cards and place > 0 and not told.says("leads", "draws", "then")
        if (adds_cards and not trick.is_full) or (adds_cards and earlier.clause.sentence == told.clause.sentence):
            merged = replace(told, pile=told.pile or earlier.pile, kinds=earlier.kinds | told.kinds)
            trick.plays[place] = Seated(seat, replace(merged, voids=earlier.voids | told.voids))
            return True
        could_be_a_lead = told.pile.fill and (told.says("plays") or (trick.is_full and not told.says(*_ANSWERS)))
        return not told.says(*OPENS, "then") and not told.pile.cards and not could_be_a_lead

    def _opens(self, seat: int | None, told: ToldPlay) -> bool:
        trick = self._trick
        lead = trick.plays[0].told
        # A follower too may be said to throw his cards.
        could_follow = (seat is not None or told.in_list) and len(told.pile.cards) in (0, len(lead.pile.cards))
        throws = told.says("throws") and not (could_follow and lead.clause.sentence == told.clause.sentence)
        if trick.is_full or told.opens or ((throws or told.says("leads", "draws")) and not told.says(*_ANSWERS)):
            return True
        if seat is None:
            return not told.in_list and not told.says(*_ANSWERS)
        if seat in trick.seats:
            return True
        latest = trick.plays[-1].told
        if trick.crowds and trick.crowds[-1].clause.span > latest.clause.span:
            latest = trick.crowds[-1]
            goes_on = latest.clause.sentence == told.clause.sentence and not told.says("then")
            if latest.crowd == "others" and not goes_on and not told.says(*_ANSWERS, "wins"):
                return True
        if latest.clause.sentence == told.clause.sentence or told.says(*_ANSWERS):
            return False
        return not _could_follow(trick.plays[0].told.pile, told.pile) and self._sentence_overflows(told)

    def _sentence_overflows(self, told: ToldPlay) -> bool:
        """Whether this sentence has a play by someone who has already played to the trick."""
        ahead = self._events[self._place : self._place + 2 * len(SEATS)]
        plays = [each for each in ahead if isinstance(each, ToldPlay) and each.clause.sentence == told.clause.sentence]
        return any(self._seat_of(person) in self._trick.seats for play in plays for person in play.people)


def _could_follow(lead: Pile, follow: Pile) -> bool:
    suits = {card.suit for card in follow.cards} - {None}
    return len(follow.cards) in (0, len(lead.cards)) and suits <= {card.suit for card in lead.cards}
