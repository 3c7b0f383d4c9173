"""The coach's own note on a step. Each field is saved as it is left, so stepping on loses nothing."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from replay.dashboard import board, saving, trying, ui
from replay.dashboard.desk import Desk
from replay.record.parts import LONGEST_NAME, LONGEST_TEXT, Translated
from replay.record.study import MARKS, Note
from replay.referee.lines import line_at
from replay.table.frames import UNKNOWN


class NoteEditor:
    """Holds the step that was on show, since the table may have moved by the time that a field is reported."""

    def __init__(self, desk: Desk, at: str) -> None:
        self.desk, self.at, self.path = desk, at, board.path(desk)
        self.key = f"note_{desk.seeks}_{desk.line}_{at}"

    def show(self) -> None:
        desk, words, frame = self.desk, self.desk.hand_words, board.frame(self.desk)
        note = self._own() or Note()
        in_view = [*(cards for _, cards in frame.get("plays", ())), *frame["hands"], frame.get("kitty", "")]
        signature = _showing("note_author", trying.author(desk) or "")
        st.text_input(words("coach.author"), max_chars=LONGEST_NAME, key=signature, on_change=self._sign)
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
            desk.judgement.order.sorted({*" ".join(in_view).split(), *note.cards} - {UNKNOWN}),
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
        own = self._own()
        self.desk.form.setdefault(self.key, own)
        note = own or Note(at=self.at).changed(author=trying.author(self.desk))
        if name == "text" and isinstance(note.text, Translated):
            value = note.text.as_data() | {self.desk.language: value}
        self._replace(own, lambda: [note.changed(**{name: value or None})])

    def _sign(self) -> None:
        """Words just written take the new name, and a note that they were typed over comes back."""
        author, own = st.session_state.note_author.strip() or None, self._own()
        if own and self.key in self.desk.form:
            overwritten, self.desk.form[self.key] = self.desk.form[self.key], None
            self._replace(own, lambda: [*filter(None, [overwritten]), own.changed(author=author)])
        self.desk.form["author"] = author

    def _replace(self, old: Note | None, new: Callable[[], list[Note]]) -> None:
        def replaced(notes: Sequence[Note]) -> list[Note]:
            place = notes.index(old) if old else len(notes)
            written = [note for note in new() if note.text or note.mark or note.cards]
            return [*notes[:place], *written, *notes[place + 1 :]]

        saving.edit(self.desk, trying.changing(self.path, "notes", replaced))


def _showing(key: str, value: Any) -> str:
    """Setting a widget that already has the value would undo whatever is being typed into it."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return key
