"""The violations that every deal that fits a remembered hand has."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from replay.cards import ANY_CARD, RANK_OF, Card, Cards, all_named, without
from replay.problems import RecordError
from replay.record.parts import Play
from replay.referee.duties import Move, follow_violation, lead_violation, sent_back_violations
from replay.referee.facts import Violation
from replay.referee.memory.whereabouts import Whereabouts
from replay.referee.memory.winners import due_leaders
from replay.rules.contest import may_be_illegal, may_be_legal
from replay.rules.following import breach_of, may_be_excused
from replay.rules.seats import SEATS_AFTER
from replay.rules.units import Lead, bomb_strength, pairs_in, read_lead
from replay.rules.vague import (
    VaguePlay,
    cards_of_suit,
    count_readings,
    is_bomb,
    possible_suits,
    readings,
    sure_suit,
)

# For one hand: readings of vague plays that are tried against a duty, and deals that are sought with a seat void.
MOST_READINGS_TRIED = 400
MOST_VOIDS_TRIED = 24


class Proofs:
    """Takes no play as legal, so it leans only on what the record states."""

    def __init__(self, cards: Whereabouts) -> None:
        self._cards, self._outline, self._order = cards, cards.outline, cards.order
        self._readings_left = MOST_READINGS_TRIED

    def violations(self) -> Iterator[Violation]:
        for index, stretch in enumerate(self._outline.stretches):
            if not stretch.plays:
                continue
            trick = self._cards.trick(index)
            yield from self._out_of_turn(index)
            yield from self._of_lead(index, stretch.plays[0], trick[0])
            for play, vague in zip(stretch.plays[1:], trick[1:], strict=True):
                if stretch.jumped and stretch.jumped[0] is play:
                    yield self._move(index, play).violation("play_out_of_turn", due_seat=stretch.jumped[1])
                if violation := self._of_follow(index, play, trick[0], vague):
                    yield violation

    def revokes_by_counting(self, flagged: Sequence[Violation]) -> Iterator[Violation]:
        """Discards by a seat that must have held the suit, because its cards can all lie nowhere else."""
        known = {(violation.trick, violation.seat) for violation in flagged if violation.code != "play_out_of_turn"}
        may_be_void: set[tuple[int, str]] = set()
        tries = 0
        for index, stretch in enumerate(self._outline.stretches):
            trick = self._cards.trick(index)
            for play, vague in zip(stretch.plays[1:], trick[1:], strict=True):
                suit = self._suit_not_followed(trick[0], vague)
                if not suit or (stretch.number, play.seat) in known or (play.seat, suit) in may_be_void:
                    continue
                tries += 1
                if tries > MOST_VOIDS_TRIED:
                    return
                if self._may_be_void(play.seat, suit, index + 1):
                    may_be_void.add((play.seat, suit))
                else:
                    yield self._revoke(index, play, suit, (suit + ANY_CARD,))

    def _may_be_void(self, seat: int, suit: str, index: int) -> bool:
        trial = self._cards.copy()
        with suppress(RecordError):
            trial.narrow(
                trial.slots_from(seat, index), frozenset(self._order.rules.deck) - cards_of_suit(self._order, suit)
            )
            trial.settle()
            return True
        return False

    def _move(self, index: int, play: Play, cards: Cards | None = None) -> Move:
        return Move(self._order, self._outline.stretches[index].number, play.seat, cards or play.cards)

    def _readings(self, *plays: VaguePlay) -> Iterator[tuple[Cards, ...] | None]:
        """Each way to name these plays, and then None if the hand's allowance ran out before the last."""
        count = 1
        for play in plays:
            count *= count_readings(play)
        if count > max(1, self._readings_left):
            yield None
            return
        for named in product(*(readings(self._order, play, self._cards.twice) for play in plays)):
            self._readings_left -= count > 1
            yield named

    def _out_of_turn(self, index: int) -> Iterator[Violation]:
        lead = self._outline.stretches[index].plays[0]
        due = due_leaders(self._cards, index)
        if due and lead.seat not in due:
            facts = {"due_seat": due[0]} if len(due) == 1 else {"why": "open", "either_seats": due}
            yield self._move(index, lead).violation("lead_out_of_turn", (), None, (), **facts)

    def _of_lead(self, index: int, play: Play, lead: VaguePlay) -> Iterator[Violation]:
        cards, others = self._cards, SEATS_AFTER[play.seat]
        if play.attempt and all_named(play.attempt + play.cards):
            may_hold = {seat: cards.possible_hand(seat, index) for seat in others}
            yield from sent_back_violations(self._move(index, play), play.attempt, lambda _: may_hold)
        elif len(play.cards) > 1 and not is_bomb(self._order, lead):
            hands = {seat: [] if play.attempt else cards.sure_hand(seat, index) for seat in others}
            if all_named(play.cards):
                violation = lead_violation(self._move(index, play), hands)
            else:
                violation = self._of_vague_lead(index, play, lead, hands)
            if violation:
                yield violation

    def _of_vague_lead(self, index: int, play: Play, lead: VaguePlay, hands: dict[int, list[Card]]) -> Violation | None:
        told = self._move(index, play).violation("illegal_lead", holder=play.seat)
        if not may_be_legal(self._order, lead, self._cards.twice):
            throws = self._order.rules.throws
            why = throws if possible_suits(self._order, lead) and throws != "any_suit" else "mixed"
            return replace(told, proof=play.cards, facts={"why": why})
        if not sure_suit(self._order, lead):
            return None
        found = None
        for named in self._readings(lead):
            found = named and lead_violation(self._move(index, play, named[0]), hands)
            if not found or found.code != "throw_beatable":
                return None
        return replace(told, code=found.code, proof_seat=None, facts={"why": "vague"}) if found else None

    def _of_follow(self, index: int, play: Play, lead: VaguePlay, vague: VaguePlay) -> Violation | None:
        order, outline = self._order, self._outline
        led = outline.stretches[index].plays[0].cards
        suit = sure_suit(order, lead)
        if len(led) == len(play.cards) == 1:
            off_suit = suit is not None and suit not in possible_suits(order, vague)
            if not (suit and off_suit and self._cards.surely_has(play.seat, index + 1, cards_of_suit(order, suit))):
                return None
        later = self._cards.sure_hand(play.seat, index + 1)
        if all_named(led + play.cards):
            found = self._of_named_follow(index, play, read_lead(order, led), play.cards, later)
            if found and found.code not in ("must_follow_pair", "must_follow_tractor"):
                return found
            return self._vague_revoke(index, play, lead, vague, later) or found
        return (
            self._miscount(index, play, vague, len(led), later)
            or self._vague_revoke(index, play, lead, vague, later)
            or self._in_every_reading(index, play, lead, vague, later)
        )

    def _least_held(self, index: int, seat: int) -> int:
        """The number of cards that the seat surely had at the start of this trick."""
        kept = [len(play.cards + play.kept) for play in self._outline.stretches[index].plays if play.seat == seat]
        return max(len(self._cards.slots_from(seat, index)), *kept)

    def _of_named_follow(self, index: int, play: Play, lead: Lead, cards: Cards, later: list[Card]) -> Violation | None:
        hand = [*cards, *later]
        breach = breach_of(self._order, lead, cards, hand, self._least_held(index, play.seat))
        if breach is None:
            return None
        if may_be_excused(self._order, lead, breach, cards, hand, lambda: self._cards.possible_hand(play.seat, index)):
            return None
        count = self._outline.stretches[index].counts[play.seat]
        return follow_violation(self._move(index, play, cards), lead, breach, hand, count)

    def _miscount(self, index: int, play: Play, vague: VaguePlay, led: int, later: list[Card]) -> Violation | None:
        """Only the numbers of cards matter, so any cards that make no bomb can stand in for the vague ones."""
        if len(play.cards) == led or is_bomb(self._order, vague):
            return None
        deck = sorted(set(self._order.rules.deck), key=lambda card: (card[0], RANK_OF[card]))
        stand_ins, lead = tuple(deck[: len(play.cards)]), Lead("illegal", tuple(deck[:led]))
        held = max(self._least_held(index, play.seat), len(play.cards) + len(later))
        if bomb_strength(self._order, stand_ins) or not breach_of(self._order, lead, stand_ins, stand_ins, held):
            return None
        due = min(led, self._outline.stretches[index].counts[play.seat])
        return self._move(index, play).violation("wrong_card_count", count=len(play.cards), due=due)

    def _suit_not_followed(self, lead: VaguePlay, play: VaguePlay) -> str | None:
        """The suit led, if the play surely has a card of another and is no bomb."""
        order = self._order
        suit = sure_suit(order, lead)
        if suit is None or suit in possible_suits(order, play) or is_bomb(order, play):
            return None
        if len(play.cards) > len(lead.cards) or may_be_illegal(order, lead, self._cards.twice):
            return None
        return suit

    def _vague_revoke(
        self, index: int, play: Play, lead: VaguePlay, vague: VaguePlay, later: list[Card]
    ) -> Violation | None:
        suit = self._suit_not_followed(lead, vague)
        if suit is None:
            return None
        suit_cards = cards_of_suit(self._order, suit)
        proof = self._order.sorted(self._order.of_suit(later, suit))
        for told, choices in () if proof else self._cards.vague_hand(play.seat, index + 1):
            if choices <= suit_cards:
                proof = (told if told.startswith(suit) else suit + ANY_CARD,)
        return self._revoke(index, play, suit, proof) if proof else None

    def _revoke(self, index: int, play: Play, suit: str, proof: Cards) -> Violation:
        return replace(self._move(index, play).violation("must_follow_suit", holder=play.seat, suit=suit), proof=proof)

    def _in_every_reading(
        self, index: int, play: Play, lead: VaguePlay, vague: VaguePlay, later: list[Card]
    ) -> Violation | None:
        """A pair or a tractor that was owed and not played, or a bomb that was not allowed."""
        order = self._order
        sure = [card for card in play.cards if all_named((card,))] + later
        may_owe_pairs = len(lead.cards) > 1 and pairs_in(order, order.of_suit(sure, sure_suit(order, lead)))
        if not may_owe_pairs and not (order.rules.bombs == "when_void" and is_bomb(order, vague)):
            return None
        found: list[Violation] = []
        for named in self._readings(lead, vague):
            violation = named and self._of_named_follow(index, play, read_lead(order, named[0]), named[1], later)
            if not violation:
                return None
            found.append(violation)
        if not found:
            return None
        # Whoever owed a tractor in one reading and a pair in another surely broke the lesser duty.
        weakest = next((violation for violation in found if violation.code == "must_follow_pair"), found[0])
        guessed = without(weakest.proof, sure)
        return replace(weakest, cards=play.cards, proof=tuple(without(weakest.proof, guessed)), legal=())
