"""The coach's own note on a step. Each field is saved as it is left, so stepping on loses nothing."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from replay.cards import is_named
from replay.dashboard import board, saving, trying, ui
from replay.dashboard.desk import Desk
from replay.record.hand import Hand
from replay.record.parts import LONGEST_NAME, LONGEST_TEXT, Translated
from replay.record.study import MARKS, Note
from replay.referee.variations import Path, line_at, lines_of


class NoteEditor:
    """Holds the step that was on show, since the table may have moved by the time that a field is reported."""

    def __init__(self, desk: Desk, at: str) -> None:
        self.desk, self.at, self.path = desk, at, board.path(desk)
        self.key = f"note_{desk.language}_{desk.seeks}_{desk.line}_{at}"

    def show(self) -> None:
        desk, words, frame = self.desk, self.desk.hand_words, board.frame(self.desk)
        note = self._own() or Note()
        in_view = [*(cards for _, cards in frame.get("plays", ())), *frame["hands"], frame.get("kitty", "")]
        signature = _showing("note_author", trying.author(desk) or "")
        st.text_input(words("coach.author"), max_chars=LONGEST_NAME, key=signature, on_change=_sign, args=(desk,))
        with st.container(key="written_on_leaving"):
            text = self._field("text", words.prose(note.text))
            st.text_area(words("coach.note"), max_chars=LONGEST_TEXT, height=90, **text)
        st.pills(
            words("coach.mark"),
            MARKS,
            format_func=lambda sign: f"{sign} {words(f'mark.{sign}')}",
            wrap=True,
            **self._field("mark", note.mark),
        )
        st.multiselect(
            words("coach.cards"),
            desk.judgement.order.sorted(filter(is_named, {*" ".join(in_view).split(), *note.cards})),
            format_func=words.card,
            placeholder="",
            select_all=False,
            **self._field("cards", list(dict.fromkeys(note.cards))),
        )
        ui.text(words("coach.saves_itself"), "quiet")

    def _own(self) -> Note | None:
        """Each author has one note on a step."""
        notes = line_at(self.desk.hand, self.path).notes
        return next((note for note in notes if (note.at, note.author) == (self.at, trying.author(self.desk))), None)

    def _field(self, name: str, value: Any) -> dict[str, Any]:
        key = _showing(f"{self.key}_{name}", value)
        return {"key": key, "on_change": lambda: self._write(name, st.session_state[key])}

    def _write(self, name: str, value: Any) -> None:
        desk, own = self.desk, self._own()
        note = own or Note(at=self.at).changed(author=trying.author(desk))
        if name == "text" and isinstance(note.text, Translated):
            value = note.text.as_data() | {desk.language: value}
        with saving.reporting(desk):
            note = note.changed(**{name: value or None})
            saving.edit(desk, _replacing(self.path, own, [note]))
            if note.author is None:
                unsigned = desk.form.setdefault("unsigned_notes", {})
                unsigned[self.path, self.at] = note, unsigned.get((self.path, self.at), (None, own))[1]


def _sign(desk: Desk) -> None:
    """Notes written before signing take the name, and any note that they were typed over comes back."""
    author = desk.form["author"] = st.session_state.note_author.strip() or None
    lines = dict(lines_of(desk.hand))
    for (path, _), (note, overwritten) in desk.form.pop("unsigned_notes", {}).items():
        if author and (line := lines.get(path)) and note in line.notes:
            saving.edit(desk, _replacing(path, note, [overwritten, note.changed(author=author)]))


def _replacing(path: Path, old: Note | None, new: list[Note | None]) -> Callable[[Hand], Hand]:
    def replaced(notes: Sequence[Note]) -> list[Note]:
        place = notes.index(old) if old else len(notes)
        written = [note for note in new if note and (note.text or note.mark or note.cards)]
        return [*notes[:place], *written, *notes[place + 1 :]]

    return trying.changing(path, "notes", replaced)


def _showing(key: str, value: Any) -> str:
    """Setting a widget that already has the value would undo whatever is being typed into it."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return key
