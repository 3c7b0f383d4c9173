"""The paste box: what its text reads as, and opening or saving that."""

from typing import NamedTuple

from replay.formats.encoding import decode
from replay.formats.reading import Entry, read_bytes, read_text
from replay.problems import refusal
from replay.record.hand import Hand
from replay.workspace.arrivals import tell_of
from replay.workspace.collection import Collection
from replay.workspace.pasting import Pasted, is_an_edit
from replay.workspace.shelf import Shelf
from replay.workspace.visit import Visit


class SavedText(NamedTuple):
    """`hand` is what the text reads as. `stored` is the library's hand just after the save, and may hold more."""

    text: str
    hand: Hand
    hand_id: str
    stored: Hand


class SavedAgain(NamedTuple):
    """An edited text has made a second hand. Only its writer knows whether it is a correction or the next deal."""

    before: SavedText
    after: SavedText


class PasteBox:
    """`pasted` is None until the browser has said what it had in the box."""

    def __init__(self, visit: Visit, shelf: Shelf, collection: Collection) -> None:
        self._visit = visit
        self._shelf = shelf
        self._collection = collection
        self._upload: str | None = None
        self._last_saved: SavedText | None = None
        self.pasted: Pasted | None = None
        self.saved_again: SavedAgain | None = None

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
        self._shelf.add(self.entries())

    def save(self) -> None:
        entries = self.entries()
        if not self.pasted or not entries:
            self._visit.notices.report(refusal("empty").problems)
        elif len(entries) == 1 and entries[0].hand and not entries[0].match:
            self._save_hand(self.pasted.text, entries[0].hand)
        else:
            self._collection.add(entries)

    def _save_hand(self, text: str, hand: Hand) -> None:
        library, before = self._visit.library, self._last_saved
        with self._visit.notices.action():
            if before and not library.hands.is_live(before.hand_id):
                before = None
            if before and before.hand == hand and before.stored == library.hands.read(before.hand_id):
                self._visit.notices.say(self._visit.words("library.already_saved"))
                return
            address, arrivals = library.add([hand])
            tell_of(self._visit, arrivals)
            self._last_saved = SavedText(text, hand, address.hand, library.hands.read(address.hand))
            if arrivals.new:
                self.saved_again = None
                if before and is_an_edit(before.text, text):
                    self.saved_again = SavedAgain(before, self._last_saved)

    def keep_both(self) -> None:
        self.saved_again = None

    def replace_earlier(self, saved: SavedAgain) -> None:
        """The earlier hand takes the correction, and keeps its notes, its history and its place on any sheet."""
        if saved != self.saved_again:
            return
        visit, (before, after) = self._visit, saved
        hands = visit.library.hands
        with visit.notices.action():
            with visit.library.files.transaction():
                corrected = hands.read(after.hand_id)
                merged = hands.merge_in(before.hand_id, before.hand, corrected, visit.cause("correction"))
                visit.library.trash.delete(after.hand_id)
            self._last_saved = after._replace(hand_id=before.hand_id, stored=hands.read(before.hand_id))
            self.saved_again = None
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
