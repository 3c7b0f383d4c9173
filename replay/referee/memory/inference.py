"""What follows once every play that is not proved to break a rule is taken as legal."""

from collections.abc import Callable, Sequence

from replay.cards import ANY_CARD, DISCARD, all_named
from replay.problems import refusal
from replay.record.parts import Play
from replay.referee.facts import Violation
from replay.referee.memory.whereabouts import Whereabouts
from replay.referee.memory.winners import narrow_to_winners, next_leader, said_winners, takings_by_cards, winners_among
from replay.rules.contest import may_be_illegal
from replay.rules.seats import SEATS_AFTER
from replay.rules.throws import stoppers
from replay.rules.units import Lead
from replay.rules.vague import (
    VaguePlay,
    cards_of_suit,
    choices_for,
    is_bomb,
    leaves_suit,
    possible_suits,
    sure_suit,
)
from replay.rules.winning import Taking

# Each round passes what one trick shows on to the others. A player would stop sooner.
MOST_ROUNDS = 3


class Inference:
    """Narrows its own copy of the cards and finds each stretch's possible winners.

    Raises `RecordError` if no legal deal fits. With `trusting` false it takes nothing as legal.
    """

    def __init__(self, cards: Whereabouts, violations: Sequence[Violation], trusting: bool) -> None:
        self.cards, self._trusting = cards.copy(), trusting
        self._outline, self._order = cards.outline, cards.order
        self._broken = {(violation.trick, violation.seat, violation.code) for violation in violations}
        self._faulty = {(trick, seat) for trick, seat, code in self._broken if not code.endswith("_out_of_turn")}
        stretches = self._outline.stretches
        self.winners = [self._allowed_winners(index) for index in range(len(stretches))]
        # Later rounds skip what can show no more: a trick that is as it was when last judged, and a settled follow.
        self._judged: dict[int, list[VaguePlay]] = {}
        self._followed: set[tuple[int, int]] = set()
        told = [index for index, stretch in enumerate(stretches) if stretch.plays]
        for _ in range(MOST_ROUNDS):
            for index in told:
                if trusting:
                    self._take_as_legal(index)
                if stretches[index].closed:
                    self._find_winners(index)
            if not self.cards.settle():
                break

    def takings(self, index: int) -> set[Taking]:
        """Each way in which a told trick may have been won."""
        plays = self._outline.stretches[index].plays
        found = takings_by_cards(self.cards, index, self._lead_may_be_illegal(index), self._throw_test(index))
        return {taking for taking in found if plays[taking.place].seat in self.winners[index]}

    def _allowed_winners(self, index: int) -> list[int]:
        """By the record's words, and by who led next."""
        outline = self._outline
        seats, leader = said_winners(self.cards, index), next_leader(self.cards, index)
        following = outline.following(index)
        if not self._trusting or leader is None or following is None or outline.stretches[index].is_empty:
            return seats
        if (outline.stretches[following].number, leader, "lead_out_of_turn") in self._broken:
            return seats
        return [seat for seat in seats if leader in outline.leaders_after(seat, following)]

    def _find_winners(self, index: int) -> None:
        trick = self.cards.trick(index)
        before = self._judged.get(index)
        if before == trick or (before and len(self.winners[index]) == 1 and _known(before) == _known(trick)):
            return
        found = takings_by_cards(self.cards, index, self._lead_may_be_illegal(index), self._throw_test(index))
        winners = winners_among(self.cards, index, self.winners[index], found)
        if not winners:
            raise refusal(
                "cannot_have_won", trick=self._outline.stretches[index].number, either_seats=self.winners[index]
            )
        self.winners[index] = winners
        narrow_to_winners(self.cards, index, winners)
        self._judged[index] = self.cards.trick(index)

    def _is_trusted(self, index: int, play: Play) -> bool:
        return self._trusting and (self._outline.stretches[index].number, play.seat) not in self._faulty

    def _lead_may_be_illegal(self, index: int) -> bool:
        return not self._is_trusted(index, self._outline.stretches[index].plays[0])

    def _throw_test(self, index: int) -> Callable[[Lead], bool] | None:
        """A vague lead was no throw that another seat is known to have been able to stop."""
        lead = self._outline.stretches[index].plays[0]
        if len(lead.cards) == 1 or all_named(lead.cards) or lead.attempt or not self._is_trusted(index, lead):
            return None
        others = {seat: self.cards.sure_hand(seat, index) for seat in SEATS_AFTER[lead.seat]}
        return lambda throw: not stoppers(self._order, throw, others)

    def _take_as_legal(self, index: int) -> None:
        order, plays = self._order, self._outline.stretches[index].plays
        if (len(plays[0].cards) > 1 or plays[0].attempt) and self._is_trusted(index, plays[0]):
            self._legal_lead(index, plays[0])
        trick = self.cards.trick(index)
        suit = sure_suit(order, trick[0])
        if suit is None or (self._lead_may_be_illegal(index) and may_be_illegal(order, trick[0], self.cards.twice)):
            return
        for play, vague in zip(plays[1:], trick[1:], strict=True):
            if (index, play.seat) not in self._followed and self._is_trusted(index, play) and not is_bomb(order, vague):
                self._legal_follow(index, play, vague, suit)

    def _legal_lead(self, index: int, play: Play) -> None:
        order, slots = self._order, self.cards.slots_in(play.seat, index)
        if play.attempt and all_named(play.attempt):
            self.cards.narrow(slots, frozenset(play.attempt))
        lead = self.cards.trick(index)[0]
        may_be_suitless = order.rules.pairs == "same_rank" and len(slots) % 2 == 0
        if len(slots) > 1 and not may_be_suitless and not is_bomb(order, lead):
            suits = [cards_of_suit(order, suit) for suit in possible_suits(order, lead)]
            self.cards.narrow(slots, frozenset().union(*suits))

    def _legal_follow(self, index: int, play: Play, vague: VaguePlay, suit: str) -> None:
        cards, order = self.cards, self._order
        slots, suit_cards = cards.slots_in(play.seat, index), cards_of_suit(order, suit)
        if leaves_suit(order, vague, suit):
            other_cards = choices_for(order, ANY_CARD) - suit_cards
            discards = [slot for slot in slots if cards.slots[slot].told.startswith(DISCARD)]
            cards.narrow(discards + cards.slots_from(play.seat, index + 1), other_cards)
            self._followed.add((index, play.seat))
            return
        doubtful = [slot for slot, choices in zip(slots, vague.cards, strict=True) if not choices <= suit_cards]
        if not doubtful:
            self._followed.add((index, play.seat))
            return
        if cards.surely_has(play.seat, index + 1, suit_cards):
            owed = len(slots)
        else:
            owed = min(len(slots), cards.sure_count(play.seat, index, suit_cards))
        # Cards that were told alike can stand in for each other, so it does not matter which are of the suit.
        if owed == len(slots) or len({cards.choices(slot) for slot in doubtful}) == 1:
            cards.narrow(doubtful[: max(0, owed - (len(slots) - len(doubtful)))], suit_cards)


def _known(trick: Sequence[VaguePlay]) -> int:
    return sum(len(choices) == 1 for play in trick for choices in play.cards)
