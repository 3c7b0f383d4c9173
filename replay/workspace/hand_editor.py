"""The editor on the open hand. Each tap is one edit, stored as any other is."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal, TypeAlias

from replay.editing.actions import Circumstances
from replay.editing.progress import MOST_SENDERS, MOST_UNDONE, Editing, WayBack
from replay.editing.random_deal import as_invented_copy
from replay.editing.slots import NO_CARDS, Kind, Slot
from replay.editing.taps import after_tap
from replay.editing.view import EditorView, editor_view
from replay.editing.work import SETUP, Pointer, Work
from replay.library.content import new_id
from replay.locales import both_languages
from replay.problems import Problem, RecordError
from replay.record.hand import Hand, Start
from replay.record.invented import has_invented_cards
from replay.record.parts import Translated
from replay.record.step import Step
from replay.recorder.recording import without_change
from replay.recorder.taps import draft_of
from replay.referee.facts import Remark
from replay.rules.seats import SEATS
from replay.workspace.editor import Editor
from replay.workspace.evening import Evening
from replay.workspace.open_hand import OpenHand
from replay.workspace.places import Place, put_in_scratch, settled
from replay.workspace.recorder import Preparation, Recorder, Tap
from replay.workspace.table import change_table, read_table
from replay.workspace.visit import Visit

Beginning: TypeAlias = Literal["hand", "ending"]


class HandEditor:
    """Each tab has its own place in the hand. The latest is kept with the browser's table, for after a reload."""

    def __init__(self, visit: Visit, open: OpenHand, editor: Editor, recorder: Recorder, evening: Evening) -> None:
        self._visit = visit
        self._open = open
        self._editor = editor
        self._recorder = recorder
        self._evening = evening
        self._editing: Editing | None = None
        self._remark: Remark | None = None
        self._series = new_id()
        self.rng = Random()
        self.refused: Problem | None = None

    def begin(self, beginning: Beginning) -> None:
        """A new hand from memory, or a new ending. Until it is touched, a second press finds the same one."""
        form = self._evening.form
        with self._visit.notices.action():
            chinese, english = both_languages(f"editor.new_{beginning}")
            players = form.players if len(set(form.players)) == len(SEATS) else None
            hand = Hand(game=form.game, title=Translated(zh=chinese, en=english)).changed(
                rules=form.rules.overrides or None,
                players=players,
                position=Start(hands=NO_CARDS, leader=SEATS[0]) if beginning == "ending" else None,
            )
            self._open.show(put_in_scratch(self._visit, [hand]), "correct")
            self._open_at(SETUP)

    def prepare_recording(self, hand_id: str, first: Preparation) -> None:
        """Starts the recorder's next hand in the editor, which then leads back to the recorder."""
        self._recorder.start(hand_id, first)
        recording = self._recorder.progress()
        if recording is None or recording.hand != hand_id:
            return
        self._recorder.view(hand_id, "correct")
        kinds: dict[Preparation, Kind] = {"deal": "hand", "auction": "auction", "exchange": "shown"}
        self._open_at(Slot(kinds[first]) if first in kinds else SETUP)

    def correct_recording(self, hand_id: str) -> None:
        """Opens the hand that is being recorded on its latest trick."""
        self._recorder.view(hand_id, "correct")
        self._open_at(Work(self._open.hand).opening_slot(Step.END))

    def _open_at(self, at: Slot) -> None:
        self._editing = Editing(hand=self._open.place.hand, step=self._open.cursor.step, pointer=Pointer(at=at))
        self._remark = self.refused = None

    @property
    def editing(self) -> Editing:
        """It opens afresh on another hand, and wherever the card table has been moved to."""
        open = self._open
        editing = self._editing or read_table(self._visit).editing
        if editing is None or not self._is_open(editing.hand):
            editing = Editing(hand=open.place.hand)
        if editing.step != open.cursor.step:
            at = Work(open.hand).opening_slot(open.frame["at"].without_attempt())
            editing = editing.changed(step=open.cursor.step, pointer=Pointer(at=at, size=editing.pointer.size))
            self._remark = self.refused = None
        self._editing = editing
        return editing

    def _is_open(self, hand_id: str) -> bool:
        """A hand gets another id when it is saved."""
        return self._open.place.hand in (hand_id, settled(self._visit, Place(self._visit.scratch, hand_id)).hand)

    @property
    def work(self) -> Work:
        pointer = self.editing.pointer
        return Work(self._open.hand, pointer, self._remark).steadied()

    @property
    def heard(self) -> dict[str, int]:
        """The number of each sender's latest tap, whichever tab took it."""
        stored = read_table(self._visit).editing
        return stored.heard if stored else {}

    def view(self) -> EditorView:
        editing, recording = self.editing, self._recorder.progress()
        is_being_recorded = recording is not None and recording.hand == self._open.place.hand
        circumstances = Circumstances(
            bool(editing.done), bool(editing.undone), self.refused, is_being_recorded, self._visit.features.has_engine
        )
        return editor_view(self.work, circumstances, self._open.words)

    def hear(self, taps: Iterable[Tap]) -> None:
        """Taps that were heard before, or that are for another hand, change nothing."""
        visit, before = self._visit, self._editing
        with visit.notices.reporting():
            try:
                # The edits and the count of taps are stored together, or not at all.
                with visit.scratch.files.transaction(), visit.own.files.transaction():
                    self._hear(taps)
            except OSError:
                self._editing = before
                self._open.refresh()
                raise

    def _hear(self, taps: Iterable[Tap]) -> None:
        heard = dict(self.heard)
        has_news = False
        for tap in taps:
            if tap.number > heard.get(tap.sender, 0) and self._is_open(tap.hand):
                if not has_news:
                    self._visit.notices.clear()
                    self.refused = None
                has_news = True
                heard.pop(tap.sender, None)
                heard[tap.sender] = tap.number
                # A library that cannot be written would refuse the tap however often it was sent.
                with self._visit.notices.reporting():
                    self._tap(tap.key)
        if has_news and self._editing:
            latest = dict(list(heard.items())[-MOST_SENDERS:])
            change_table(self._visit, editing=self._editing.changed(heard=latest))

    def _tap(self, key: str) -> None:
        """`undo`, `redo`, `finish:…`, or any that `after_tap` takes."""
        work = self.work
        self._editing = self.editing.changed(taps=self.editing.taps + 1)
        self._remark = None
        if not key.startswith("card:"):
            self._series = new_id()
        try:
            if key == "undo":
                self._go_back(work, "done", "undone")
            elif key == "redo":
                self._go_back(work, "undone", "done")
            elif key.startswith("finish:"):
                self._finish(key.removeprefix("finish:"))
            else:
                self._change(work, after_tap(work, key, self.rng))
        except RecordError as error:
            self.refused = error.problems[0]

    def _change(self, work: Work, after: Work) -> None:
        if work.hand.tricks and has_invented_cards(after.hand) and not has_invented_cards(work.hand):
            self._open_invented_copy(after)
        elif way_back := self._move(work, after):
            self._editing = self.editing.changed(done=(*self.editing.done, way_back)[-MOST_UNDONE:], undone=())

    def _open_invented_copy(self, dealt: Work) -> None:
        """Chance must never decide a hand that was really played, so that one is left as it is."""
        visit, real = self._visit, self._open.place
        self._open.show(put_in_scratch(visit, [as_invented_copy(dealt.hand)]), "correct")
        self._open_at(dealt.at)
        visit.notices.say(visit.words("edited.dealt_apart"), "warning", undo=partial(self._open.show, real, "correct"))

    def _move(self, work: Work, after: Work) -> WayBack | None:
        """The cards that are tapped into one place in a row make one of the hand's earlier versions."""
        change = None
        if after.hand != work.hand:
            cause = self._visit.cause("correction", f"{self._series} {work.at}")
            change = self._editor.store(work.hand, after.hand, cause).change
        self._editing = self.editing.changed(pointer=after.pointer)
        self._remark = after.remark
        return WayBack(change=change, pointer=work.pointer.changed(picked=None)) if change else None

    def _go_back(self, work: Work, source: Literal["done", "undone"], target: Literal["done", "undone"]) -> None:
        ways: tuple[WayBack, ...] = getattr(self.editing, source)
        if not ways:
            return
        self._editing = self.editing.changed(**{source: ways[:-1]})
        place = settled(self._visit, self._open.place)
        hand = without_change(place.library.hands.history(place.hand), ways[-1].change, work.hand, "built_on_since")
        if way_back := self._move(work, replace(work, hand=hand, pointer=ways[-1].pointer, remark=None)):
            self._editing = self.editing.changed(**{target: (*getattr(self.editing, target), way_back)})

    def _finish(self, where: str) -> None:
        open = self._open
        if where == "ended":
            self._change(self.work, after_tap(self.work, "set:finished:yes", self.rng))
        if where == "record":
            draft_of(open.hand)  # refuses here, where it can be mended, what the recorder could not go on with
        self._editing = self.editing.changed(step=None)
        if where == "record":
            self._recorder.take_up(open.place.hand)
        elif where == "analysis":
            open.panel = "review"
        else:
            # The Notes panel is where cards can be tried on the table.
            open.panel = "coach" if open.hand.position and not open.judgement.complete else "score"
