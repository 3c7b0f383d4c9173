"""Setting a hand up, and recording it. It is in the library from its start."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias, get_args

from replay.cards import NO_TRUMP, SUITS
from replay.editing.slots import NO_CARDS
from replay.library.content import new_id, stamped
from replay.library.trash import Deleted
from replay.record.hand import Deal, Hand, Start
from replay.recorder.recording import Progress, Recording
from replay.referee.judge import Judgement
from replay.referee.whose_turn import Turns
from replay.rules.options import Rules
from replay.rules.seats import SEATS
from replay.workspace.evening import Evening
from replay.workspace.open_hand import OpenHand, Panel
from replay.workspace.places import Place
from replay.workspace.table import change_table, read_table
from replay.workspace.table_form import TableForm
from replay.workspace.visit import Visit

# What can be entered in the editor before the first play.
Preparation: TypeAlias = Literal["deal", "ending", "auction", "exchange"]


def preparations_for(rules: Rules) -> list[Preparation]:
    return [first for first in get_args(Preparation) if first != "exchange" or rules.kitty_exchange]


def trumps_for(rules: Rules) -> list[str]:
    return [*SUITS, NO_TRUMP] if rules.no_trump else list(SUITS)


@dataclass
class SetupForm:
    """What the recorder needs before the first card, besides who is playing what. `hand_id` is the hand's to be."""

    hand_id: str = field(default_factory=new_id)
    bid: int | None = None
    trump: str | None = None

    def hand(self, table: TableForm, first: Preparation | None, *, is_first: bool) -> Hand:
        """Raises `RecordError` for a set-up that cannot be played, unless more is to be entered `first`."""
        rules = table.rules.for_layout
        by_bids = rules.auction == "bids"
        hand = table.hand(
            # A choice made for another game is not on show.
            trump=self.trump if self.trump in trumps_for(rules) else None,
            bid=self.bid if by_bids and self.bid in rules.bids else None,
        )
        if first is None:
            Turns(hand)
            return hand
        return hand.changed(
            # After the first hand, a call no longer wins the bank.
            first_hand=None if is_first or by_bids else False,
            deal=Deal(hands=NO_CARDS) if first == "deal" else None,
            position=Start(hands=NO_CARDS, leader=hand.banker or SEATS[0]) if first == "ending" else None,
        )


@dataclass(frozen=True)
class Tap:
    """Each page that is loaded is a `sender`, and numbers its taps from 1."""

    hand: str
    sender: str
    number: int
    key: str


class Recorder:
    def __init__(self, visit: Visit, evening: Evening, open: OpenHand) -> None:
        self._visit = visit
        self._library = visit.own
        self._evening = evening
        self._open = open
        self.setup = SetupForm()

    def progress(self) -> Progress | None:
        """None unless a hand is being recorded. If it is deleted and put back, the recording goes on."""
        progress = read_table(self._visit).recording
        return progress if progress and self._library.hands.is_live(progress.hand) else None

    def _is_recording(self, hand_id: str) -> bool:
        progress = self.progress()
        return progress is not None and progress.hand == hand_id

    def recording(self) -> Recording | None:
        """Raises `RecordError` if a correction has made the hand impossible."""
        with self._library.files.transaction():
            progress = self.progress()
            recording = Recording(self._library.hands, progress) if progress else None
            if recording and recording.draft.judgement.rules.bends_levels:
                recording.standing = self._evening.standing_for(recording.draft.hand.game)
            return recording

    def start(self, hand_id: str, first: Preparation | None = None) -> None:
        if hand_id != self.setup.hand_id:
            return
        visit = self._visit
        with visit.notices.action():
            with self._library.files.transaction():
                if self.progress():
                    visit.notices.say(visit.words("recording.elsewhere"), "warning")
                    return
                hand = self.setup.hand(self._evening.form, first, is_first=not self._evening.hand_ids())
                self._library.hands.create(hand_id, stamped(hand))
                change_table(visit, recording=Progress(hand=hand_id), latest_hand=hand_id)
            self.setup = SetupForm()

    def hear(self, taps: Iterable[Tap]) -> None:
        """Taps that were heard before, or that are for another hand, change nothing."""
        with self._visit.notices.reporting(), self._library.files.transaction():
            recording = self.recording()
            if recording is None:
                return
            before = recording.progress
            for tap in taps:
                if tap.hand == before.hand:
                    recording.hear(tap.sender, tap.number, tap.key)
            if recording.taps != before.taps:
                change_table(self._visit, recording=recording.progress)
                self._visit.notices.clear()

    def view(self, hand_id: str, panel: Panel = "score") -> None:
        with self._visit.notices.action():
            self._open.show(Place(self._library, hand_id), panel)

    def next_hand(self, hand_id: str) -> None:
        if not self._is_recording(hand_id):
            return
        with self._visit.notices.action():
            with self._library.files.transaction():
                self._evening.add(hand_id)
                change_table(self._visit, recording=None)
            self._evening.deal_again()

    def put_aside(self, hand_id: str) -> None:
        """The hand stays in the library, and can be taken up again."""
        if self._is_recording(hand_id):
            with self._visit.notices.action():
                undo = partial(change_table, self._visit, recording=self.progress())
                change_table(self._visit, recording=None)
                self._visit.notices.say(self._visit.words("recording.put_aside"), undo=undo)

    def discard(self, hand_id: str) -> None:
        with self._visit.notices.action():
            trash = self._library.trash
            trash.delete(hand_id)
            self._visit.notices.say(
                self._visit.words("library.deleted"), undo=partial(trash.put_back, Deleted(hand_id))
            )

    def can_take_up(self, place: Place, judgement: Judgement) -> bool:
        if place.library is not self._library:
            return False
        is_unfinished = not (judgement.complete or judgement.errors or judgement.hand.from_memory)
        return self._is_recording(place.hand) or (is_unfinished and not judgement.hand.figures)

    def take_up(self, hand_id: str) -> None:
        """Go on recording a hand. Any other that was being recorded stays in the library."""
        with self._visit.notices.action():
            if not self._is_recording(hand_id):
                progress = Recording(self._library.hands, Progress(hand=hand_id)).progress
                change_table(self._visit, recording=progress)
            self._visit.page = "record"
