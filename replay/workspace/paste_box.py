"""The paste box: what its text reads as, and opening or saving that."""

from replay.formats.encoding import decode
from replay.formats.reading import Entry, read_bytes, read_text
from replay.problems import refusal
from replay.workspace.collection import Collection
from replay.workspace.pasting import Pasted
from replay.workspace.shelf import Shelf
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
        self._shelf.add(self.entries())

    def save(self) -> None:
        if entries := self.entries():
            self._collection.add(entries)
        else:
            self._visit.notices.report(refusal("empty").problems)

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
