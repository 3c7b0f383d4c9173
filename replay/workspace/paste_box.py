"""The paste box: what its text reads as, and opening or saving that."""

from collections.abc import Sequence

from replay.formats.encoding import decode
from replay.formats.files import gathered, is_one_record
from replay.formats.reading import Entry, read_bytes, read_text
from replay.library.intake import Arrivals
from replay.problems import refusal
from replay.record.hand import Hand
from replay.wording.problems import problem_text
from replay.workspace.collection import Collection
from replay.workspace.differences import Difference, different_lines
from replay.workspace.pasting import AnsweredText, Pasted, SavedAgain, SavedText
from replay.workspace.places import Place, copy_with_additions, copy_worked_on, put_in_scratch, same_record
from replay.workspace.shelf import Shelf
from replay.workspace.storing import store_once_more, store_record, store_work_on
from replay.workspace.visit import Visit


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

    def typed(self, text: str) -> None:
        if self.pasted and text != self.pasted.text:
            self.pasted.edit(text)
            self._visit.notices.clear()

    def entries(self) -> list[Entry]:
        pasted = self.pasted
        return list(read_text(pasted.text, answers=pasted.answers)) if pasted and pasted.text.strip() else []

    def open(self) -> None:
        """Text that has been saved opens as the library has it, so that what is added to it is stored."""
        entries = self.entries()
        if not self.pasted or not is_one_record(entries):
            self._shelf.add(entries)
            return
        record, saved = gathered(entries), self._last_saved()
        if saved and same_record(record, _record_of(saved)):
            self._shelf.pick(Place(self._visit.library, saved.hand_id, saved.sheet_id))
        elif copy := copy_with_additions(self._visit, record):
            self._shelf.pick(copy)
        else:
            self._shelf.add(entries)
        self._remember_opening(self.pasted)

    @property
    def can_finish_in_editor(self) -> bool:
        return self._hand_so_far() is not None

    def _hand_so_far(self) -> Hand | None:
        """What the text's one hand is read as, even while questions about it are open."""
        entries = self.entries()
        if len(entries) != 1:
            return None
        hand = entries[0].hand or (entries[0].draft.hand if entries[0].draft else None)
        return None if hand is None or hand.figures else hand

    def finish_in_editor(self) -> None:
        """Work that was begun on this reading is taken up again."""
        visit, hand = self._visit, self._hand_so_far()
        if hand is None or self.pasted is None:
            return
        (entry,) = self.entries()
        saved = self._last_saved()
        if saved and same_record([hand], _record_of(saved)):
            place = Place(visit.library, saved.hand_id, saved.sheet_id)
        else:
            place = copy_worked_on(visit, [hand]) or put_in_scratch(visit, [hand])
        self._shelf.pick(place, "correct")
        if entry.hand:
            self._remember_opening(self.pasted)
        else:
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
        elif is_one_record(entries):
            with self._visit.notices.action():
                self._save_record(self.pasted, gathered(entries))
        else:
            self._collection.add(entries)

    def _save_record(self, pasted: Pasted, record: Sequence[Hand]) -> None:
        """An earlier text that was worked on at the table counts as saved, so the edit of it is asked about."""
        follows_table = False
        for opened in pasted.opened_before_editing():
            if stored := store_work_on(self._visit, _record_of(opened), record):
                self._note_saving(pasted, opened, *stored, follows_table=follows_table)
                follows_table = True
        pasted.opened = []
        before = self._last_saved()
        if before and before.sheet_id is None and same_record(record, _record_of(before)):
            store_once_more(self._visit, before.hand_id, record[0])
        else:
            place, arrivals = store_record(self._visit, record)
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


def _record_of(answered: AnsweredText) -> Sequence[Hand]:
    entries = list(read_text(answered.text, answers=answered.answers))
    return gathered(entries) if is_one_record(entries) else ()
