"""A hand in the editor, and where in it the visitor is."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from replay.cards import Card
from replay.editing.slots import Slot, cards_in, hands_of, plays_in
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.numbering import trick_index
from replay.record.parts import Part
from replay.record.step import Step
from replay.referee.facts import Remark
from replay.referee.judge import Judgement, judge
from replay.referee.whose_turn import Turns
from replay.rules.options import Rules
from replay.rules.presets import rules_for
from replay.rules.seats import NEXT_SEAT, SEATS, SEATS_AFTER

SETUP = Slot("setup")
USUAL_ENDING = 3


class Pointer(Part):
    """What the editor knows that a record has no field for."""

    at: Slot = SETUP
    # A placed card that waits to be replaced, moved or taken out.
    picked: tuple[Slot, Card] | None = None
    # Who is to lead the trick that is still to come, if the visitor has said.
    leader: int | None = None
    # How many cards each seat of an ending is to have.
    size: int | None = None


@dataclass(frozen=True)
class Work:
    """`remark` tells of something that the latest tap did out of sight."""

    hand: Hand
    pointer: Pointer = field(default_factory=Pointer)
    remark: Remark | None = None

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.hand)

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.hand.game, self.hand.rules)

    @property
    def at(self) -> Slot:
        return self.pointer.at

    @property
    def hand_size(self) -> int:
        """How many cards make a seat's hand full."""
        if not self.hand.position:
            return self.rules.hand_size
        sizes = [len(cards) for cards in hands_of(self.hand)]
        wanted = self.pointer.size or (0 if all(sizes) else USUAL_ENDING)
        return min(max(wanted, *sizes), self.rules.hand_size)

    @property
    def lacking(self) -> list[str]:
        """The fields without which no card can be judged."""
        contract = self.judgement.contract
        lacks = {
            "banker": contract.banker is None,
            "trump": contract.trump is None,
            "bid": contract.bid is None and self.rules.needs_bid,
        }
        return [name for name, is_lacking in lacks.items() if is_lacking]

    @cached_property
    def may_have_ended(self) -> bool:
        """After a gap the cards cannot show that the latest trick was the last, so someone must say it."""
        hand, judgement = self.hand, self.judgement
        has_gap = any(not isinstance(trick, tuple) for trick in hand.tricks)
        if not has_gap or hand.finished or judgement.complete or judgement.errors:
            return False
        return not judge(hand.changed(finished=True)).errors

    def having(self, hand: Hand) -> "Work":
        return self if hand == self.hand else replace(self, hand=hand)

    def pointing(self, **changes: object) -> "Work":
        return replace(self, pointer=self.pointer.changed(**changes))

    def turns_before(self, index: int) -> Turns | None:
        """None while the set-up cannot say whose turn it is."""
        hand, contract = self.hand, self.judgement.contract
        setup = Hand(game=hand.game, rules=hand.rules).changed(
            banker=contract.banker, bid=contract.bid, trump=contract.trump, level=hand.level, position=hand.position
        )
        try:
            turns = Turns(setup)
        except RecordError:
            return None
        for trick in hand.tricks[:index]:
            turns.add(trick)
        return turns

    def leader_of(self, index: int) -> int | None:
        """Who led this trick, or is due to."""
        if plays := plays_in(self.hand, index):
            return plays[0].seat
        return self.pointer.leader or self.due_to_lead(index)

    def due_to_lead(self, index: int) -> int | None:
        """None unless the tricks before make it certain."""
        turns = self.turns_before(index)
        return turns.due() if turns else None

    def round_of(self, index: int, leader: int) -> list[int]:
        """The seats that play to this trick, in their order."""
        turns = self.turns_before(index)
        return turns.round_from(leader) if turns else [leader, *SEATS_AFTER[leader]]

    def start_of(self, index: int) -> Slot:
        """Where a trick is entered: at its first missing play, or else at its lead."""
        plays = plays_in(self.hand, index)
        if index < len(self.hand.tricks) and not plays:
            return Slot("gap", entry=index)
        leader = self.leader_of(index)
        if leader is None:
            return Slot("play", 0, index)
        played = [play.seat for play in plays]
        return Slot("play", next((seat for seat in self.round_of(index, leader) if seat not in played), leader), index)

    def steadied(self) -> "Work":
        """With a pointer that fits the hand, which an undo or another tab may have changed under it."""
        hand, at, picked = self.hand, self.at, self.pointer.picked
        if at.in_trick or at.kind == "gap":
            index = min(at.entry, len(hand.tricks))
            plays = plays_in(hand, index)
            is_gap = index < len(hand.tricks) and not plays
            if index != at.entry or is_gap != (at.kind == "gap") or (not at.seat and not is_gap):
                at = self.start_of(index)
            elif at.in_trick and at.again >= sum(play.seat == at.seat for play in plays):
                at = Slot("play", at.seat, index)
        elif at.in_exchange:
            at = self._in_an_exchange(at)
        elif at.kind == "kitty" and not hand.deal:
            at = Slot("buried")
        elif at.kind in ("hand", "auction") and not at.seat:
            at = at._replace(seat=SEATS[0])
        if picked and picked[1] not in cards_in(hand, picked[0]):
            picked = None
        if hand.position and self.pointer.size is None:
            return self.pointing(at=at, picked=picked, size=self.hand_size)
        return self if (at, picked) == (self.at, self.pointer.picked) else self.pointing(at=at, picked=picked)

    def _in_an_exchange(self, at: Slot) -> Slot:
        """One past the last is an exchange that is still to be entered."""
        exchanges = self.hand.exchanges
        if at.entry < len(exchanges):
            return Slot(at.kind, exchanges[at.entry].seat, at.entry)
        caller = exchanges[-1].seat if exchanges else self.judgement.contract.banker or SEATS[-1]
        return Slot("shown", at.seat or NEXT_SEAT[caller], len(exchanges))

    def slot_at(self, trick: int, seat: int | None) -> Slot:
        """For a trick's number, as the referee and the card table give it."""
        index = trick_index(self.hand, trick)
        return Slot("play", seat, index) if seat and plays_in(self.hand, index) else self.start_of(index)

    def slot_at_fault(self) -> Slot | None:
        """The place of whatever makes the record impossible."""
        for error in self.judgement.errors[:1]:
            if error.trick:
                return self.slot_at(error.trick, error.seat)
            if error.path in ("deal", "position", "held") and not self.lacking:
                return Slot("hand", error.seat or SEATS[0])
            if error.path and error.path.startswith("exchanges["):
                return self._in_an_exchange(Slot("shown", entry=int(error.path.removeprefix("exchanges[")[:-1]) - 1))
            if error.path == "buried":
                return Slot("buried")
            if error.path in ("table_points", "kitty_points", "finished", "finish_order", "tricks"):
                return Slot("totals")
            return SETUP
        return None

    def opening_slot(self, step: Step) -> Slot:
        """Where the editor opens if the card table stood at this step."""
        if self.lacking:
            return SETUP
        if at_fault := self.slot_at_fault():
            return at_fault
        if step.trick:
            return self.slot_at(step.trick, step.seat)
        if step == Step.BURIAL:
            return Slot("buried")
        if step.exchange_number:
            return self._in_an_exchange(Slot("shown", entry=step.exchange_number - 1))
        if step == Step.END and self.hand.tricks:
            return self.start_of(len(self.hand.tricks) - 1)
        if self.hand.tricks and not any(hands_of(self.hand)):
            return self.start_of(0)
        return Slot("auction" if step.startswith("bid") else "hand", SEATS[0])
