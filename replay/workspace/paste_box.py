"""The paste box: what its text reads as, and opening or saving that."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from replay.formats.drafts import Draft, Question
from replay.formats.encoding import decode
from replay.formats.files import gathered, is_one_record
from replay.formats.reading import Entry, read_bytes, read_text
from replay.library.intake import Arrivals
from replay.library.merge import merge
from replay.problems import refusal
from replay.record.hand import Hand
from replay.wording.problems import problem_text
from replay.workspace.collection import Collection
from replay.workspace.differences import Difference, different_lines
from replay.workspace.pasting import AnsweredText, Pasted, SavedAgain, SavedText, is_an_edit
from replay.workspace.places import Place, copy_worked_on, put_in_scratch, same_record, settled, since_restart
from replay.workspace.shelf import Shelf
from replay.workspace.storing import store_record, store_work_on
from replay.workspace.visit import Visit


class WorkedOn(NamedTuple):
    """`read_as` is the reading of the text that the record at `place` has taken in."""

    place: Place
    read_as: Sequence[Hand]

    @property
    def differs_from_text(self) -> bool:
        """Notes are no difference."""
        return not same_record([*map(_bare, self.read_as)], [*map(_bare, self.place.record())])


class PasteBox:
    """`pasted` is None until the browser has said what it had in the box."""

    def __init__(self, visit: Visit, shelf: Shelf, collection: Collection) -> None:
        self._visit = visit
        self._shelf = shelf
        self._collection = collection
        self._upload: str | None = None
        self.pasted: Pasted | None = None

    def restored(self, pasted: Pasted) -> None:
        self.pasted = self.pasted or pasted
        self._load_upload()
        with self._visit.notices.reporting():
            self._follow_reopened_hand(self.pasted)

    def _follow_reopened_hand(self, pasted: Pasted) -> None:
        """The next restart will know the hand only by its new id."""
        reopened = self._visit.visitor.reopened.values()
        worked_on = self._worked_on() if reopened else None
        if worked_on is None or worked_on.place.hand not in reopened:
            return
        if begun := pasted.begun_on_this_text:
            begun.hand_id = worked_on.place.hand
        else:
            self._remember_editing(pasted, worked_on.place)

    def typed(self, text: str) -> None:
        if self.pasted and text != self.pasted.text:
            self.pasted.edit(text)
            self._visit.notices.clear()

    def entries(self) -> list[Entry]:
        return _entries_of(self.pasted.answered) if self.pasted else []

    def _worked_on(self) -> WorkedOn | None:
        """The hand or match that this very text became, if it has since been edited or saved."""
        visit, pasted = self._visit, self.pasted
        if pasted is None:
            return None
        if begun := pasted.begun_on_this_text:
            place, read_as = _live_place(visit, begun.hand_id), _record_of(begun)
            if place and read_as and (place.library is visit.library or not same_record(read_as, place.record())):
                return WorkedOn(place, read_as)
        record, saved = _record_of(pasted.answered), self._last_saved()
        if not record:
            return None
        if saved and same_record(record, _record_of(saved)):
            return WorkedOn(Place(visit.library, saved.hand_id, saved.sheet_id), record)
        copy = copy_worked_on(visit, record)
        return WorkedOn(copy, record) if copy else None

    def changed_since(self) -> Sequence[Hand]:
        """The record that the buttons lead to, if that is no longer what the text says."""
        worked_on = self._worked_on()
        if worked_on is None or self.pasted is None or not worked_on.differs_from_text:
            return ()
        record = worked_on.place.record()
        now = _record_of(self.pasted.answered)
        if now and not worked_on.place.sheet:
            return [merge(worked_on.read_as[0], now[0], record[0]).theirs]
        return record

    def still_to_ask(self, draft: Draft) -> list[Question]:
        """A question is left out once the editor has settled it, since an answer would only contradict the taps."""
        worked_on, pasted = self._worked_on(), self.pasted
        if worked_on is None or pasted is None or worked_on.place.sheet or not worked_on.differs_from_text:
            return list(draft.questions)
        (read_as,), (tapped,) = worked_on.read_as, worked_on.place.record()

        def contradicts(key: str, value: str) -> bool:
            answered = _record_of(AnsweredText(text=pasted.text, answers=pasted.answers | {key: value}))
            return any(merge(read_as, hand, tapped).collided for hand in answered)

        def is_settled(question: Question) -> bool:
            # Whatever was tapped, one of any two answers differs from it.
            return any(contradicts(question.key, choice.value) for choice in question.choices[:2])

        return [question for question in draft.questions if not is_settled(question)]

    def left_behind(self) -> WorkedOn | None:
        """A hand that was changed on the table before this edit of its text. The edit may as well be the next deal."""
        pasted = self.pasted
        if pasted is None or self._worked_on() or len(_record_of(pasted.answered)) != 1:
            return None
        return next((each for each in self._made_of_earlier_texts(pasted) if each.differs_from_text), None)

    def _made_of_earlier_texts(self, pasted: Pasted) -> Iterator[WorkedOn]:
        """Lone hands, the latest first."""
        visit, begun = self._visit, pasted.in_editor
        found: list[tuple[Place | None, Sequence[Hand]]] = []
        if begun and is_an_edit(begun.text, pasted.text):
            found.append((_live_place(visit, begun.hand_id), _record_of(begun)))
        for read_as in map(_record_of, reversed(pasted.opened_before_editing())):
            found.append((copy_worked_on(visit, read_as), read_as))
        return (WorkedOn(place, read_as) for place, read_as in found if place and read_as and not place.sheet)

    def rejoin(self) -> None:
        """It is the same hand, so the edit of the text is carried into what was done on the table."""
        with self._visit.notices.action():
            if earlier := self.left_behind():
                self._bring_up_to_date(earlier)

    def _take_up(self) -> Place | None:
        """The record that was worked on, with any answers that have been given in the box since."""
        worked_on = self._worked_on()
        if worked_on is None:
            return None
        self._bring_up_to_date(worked_on)
        return worked_on.place

    def _bring_up_to_date(self, worked_on: WorkedOn) -> None:
        visit, (place, read_as) = self._visit, worked_on
        if self.pasted is None:
            return
        now = _record_of(self.pasted.answered)
        if now and not same_record(read_as, now):
            merged = place.library.hands.merge_in(place.hand, read_as[0], now[0], visit.cause("correction"))
            if merged.collided:
                visit.notices.say(visit.words("arrived.collided", count=1), "warning")
        self._remember_editing(self.pasted, place)

    def _remember_editing(self, pasted: Pasted, place: Place) -> None:
        if not place.sheet:
            pasted.in_editor = SavedText(text=pasted.text, answers=pasted.answers, hand_id=place.hand)

    def open(self) -> None:
        """Text that has been saved or worked on opens as it now stands."""
        entries = self.entries()
        with self._visit.notices.action():
            if place := self._take_up():
                self._shelf.show(place)
            else:
                self._shelf.add(entries)
            if self.pasted and _record_of(self.pasted.answered):
                self._remember_opening(self.pasted)

    @property
    def can_finish_in_editor(self) -> bool:
        return self._hand_so_far() is not None

    def _hand_so_far(self) -> Hand | None:
        """What the text's one hand is read as, even while questions about it are open."""
        hand = _lone_hand(self.entries())
        return None if hand is None or hand.figures else hand

    def finish_in_editor(self) -> None:
        """Work that was begun on this text is taken up again."""
        visit, hand = self._visit, self._hand_so_far()
        if hand is None or self.pasted is None:
            return
        (entry,) = self.entries()
        with visit.notices.action():
            worked_on = self._take_up()
            place = worked_on or put_in_scratch(visit, [hand])
            self._shelf.show(place, panel="correct")
            self._remember_editing(self.pasted, place)
            self._remember_opening(self.pasted)
            if not entry.hand and not worked_on:
                asked = problem_text(entry.problems[0], visit.words.about(hand.players))
                visit.notices.say(visit.words("editor.still_open", text=asked), "warning")

    def _remember_opening(self, pasted: Pasted) -> None:
        earlier = [opened for opened in pasted.opened_before_editing() if opened != pasted.answered]
        worked_on = [opened for opened in earlier if copy_worked_on(self._visit, _record_of(opened))]
        pasted.opened = [*worked_on, pasted.answered]

    def _last_saved(self) -> SavedText | None:
        saved = self.pasted.last_saved if self.pasted else None
        return saved if saved and self._visit.library.hands.is_live(saved.hand_id) else None

    def save(self) -> None:
        entries = self.entries()
        if not self.pasted or not entries:
            self._visit.notices.report(refusal("empty").problems)
        elif is_one_record(entries) or self._worked_on():
            with self._visit.notices.action():
                self._save_record(self.pasted, _record_of(self.pasted.answered))
        else:
            self._collection.add(entries)

    def _save_record(self, pasted: Pasted, record: Sequence[Hand]) -> None:
        """An earlier text that was worked on at the table counts as saved, so the edit of it is asked about."""
        follows_table, copy = False, self._take_up()
        for opened in pasted.opened_before_editing():
            if stored := store_work_on(self._visit, _record_of(opened), copy):
                self._note_saving(pasted, opened, *stored, follows_table=follows_table)
                follows_table = True
        pasted.opened = []
        if copy is None:
            pasted.in_editor = None
        place, arrivals = store_record(self._visit, record, copy)
        self._note_saving(pasted, pasted.answered, place, arrivals, follows_table=follows_table)

    def _note_saving(
        self, pasted: Pasted, answered: AnsweredText, place: Place, arrivals: Arrivals, *, follows_table: bool
    ) -> None:
        """A hand that was in the library already is asked about only after one that came from the table."""
        before = self._last_saved()
        after = SavedText(text=answered.text, answers=answered.answers, hand_id=place.hand, sheet_id=place.sheet)
        pasted.last_saved = after
        if before and (arrivals.new or follows_table) and after.may_correct(before):
            pasted.saved_again.append(SavedAgain(before=before, after=after))

    @property
    def saved_again(self) -> SavedAgain | None:
        """The oldest question whose two hands both still count."""
        is_live = self._visit.library.hands.is_live
        questions = self.pasted.saved_again if self.pasted else []
        return next((each for each in questions if is_live(each.before.hand_id) and is_live(each.after.hand_id)), None)

    def edit_between(self, question: SavedAgain) -> Difference:
        return different_lines(question.before.text, question.after.text, self._visit.words)

    def keep_both(self, question: SavedAgain) -> None:
        if self.pasted and question == self.saved_again:
            self.pasted.saved_again.remove(question)

    def replace_earlier(self, question: SavedAgain) -> None:
        """The earlier hand takes the correction, and keeps its notes, its history and its place on any sheet."""
        if not self.pasted or question != self.saved_again:
            return
        visit, library = self._visit, self._visit.library
        with visit.notices.action():
            earlier = question.before.hand_id
            with library.files.transaction():
                # The reader of a later release may make nothing of the earlier text.
                seen, *_ = _record_of(question.before) or [library.hands.read(earlier)]
                corrected = library.hands.read(question.after.hand_id)
                merged = library.hands.merge_in(earlier, seen, corrected, visit.cause("correction"))
                library.trash.delete(question.after.hand_id)
            self.pasted.replaced_earlier(question)
            if merged.collided:
                visit.notices.say(visit.words("arrived.collided", count=1), "warning")
            else:
                visit.notices.say(visit.words("saved_again.replaced"))

    def open_file(self, data: bytes, name: str) -> None:
        """A message or a log that needs a look goes to the box first."""
        entries = list(read_bytes(data, name))
        if any(entry.draft and (entry.draft.questions or entry.draft.skipped) for entry in entries):
            self._visit.go_to("paste")
            self._upload = "\n".join(decode(data).splitlines())
            self._load_upload()
        else:
            self._shelf.add(entries)

    def _load_upload(self) -> None:
        if self.pasted and self._upload is not None:
            self.pasted.load(self._upload)
            self._upload = None


def _entries_of(answered: AnsweredText) -> list[Entry]:
    return list(_read(answered.text, tuple(answered.answers.items()))) if answered.text.strip() else []


@lru_cache(maxsize=8)
def _read(text: str, answers: tuple[tuple[str, str], ...]) -> tuple[Entry, ...]:
    """One drawing of the page asks for the same reading several times."""
    return tuple(read_text(text, answers=dict(answers)))


def _record_of(answered: AnsweredText) -> Sequence[Hand]:
    """A message with open questions gives its hand so far."""
    entries = _entries_of(answered)
    if is_one_record(entries):
        return gathered(entries)
    hand = _lone_hand(entries)
    return [hand] if hand else ()


def _lone_hand(entries: Sequence[Entry]) -> Hand | None:
    if len(entries) != 1:
        return None
    return entries[0].hand or (entries[0].draft.hand if entries[0].draft else None)


def _live_place(visit: Visit, hand_id: str) -> Place | None:
    unsaved = since_restart(visit, Place(visit.scratch, hand_id))
    places = (settled(visit, unsaved), Place(visit.library, hand_id))
    return next((place for place in places if place.library.hands.is_live(place.hand)), None)


def _bare(hand: Hand) -> Hand:
    return hand.changed(id=None, date=None, notes=None, quizzes=None, variations=None)
