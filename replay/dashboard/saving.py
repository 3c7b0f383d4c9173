"""The open hand and the library: opening, saving, and edits that can be undone."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st
from pydantic import ValidationError

from replay.dashboard import ui
from replay.dashboard.desk import Desk, as_record
from replay.formats.files import gathered, records_in
from replay.formats.links import packed
from replay.formats.reading import Entry
from replay.library.index import read_index
from replay.locales import catalogue
from replay.problems import Problem, RecordError
from replay.record.hand import Hand
from replay.record.match import with_hand
from replay.validation import problems_from
from replay.wording.blocks import Block


@contextmanager
def reporting(desk: Desk) -> Iterator[None]:
    """Bad input or a failed write becomes a notice."""
    try:
        yield
    except RecordError as error:
        desk.report(problem if problem.file else _by_label(desk, problem) for problem in error.problems)
    except ValidationError as error:
        desk.report(_by_label(desk, problem) for problem in problems_from(error))
    except OSError as error:
        desk.report([Problem("unwritable", {"detail": error.strerror}, file=error.filename)])


def _by_label(desk: Desk, problem: Problem) -> Problem:
    """A form's user knows a field by its label, not by its name in the record."""
    name = re.sub(r"\[\d+\]", "", problem.path or "").rpartition(".")[2]
    keys = (f"{form}.{name}" for form in ("dispute", "coach", "correct", "form"))
    return replace(problem, path=next((desk.words(key) for key in keys if key in catalogue()), None))


def edit(desk: Desk, change: Callable[[Hand], Hand], *, undoable: bool = True) -> None:
    """Change the open hand. One from the library is saved at once; any other lives on in the URL."""
    with reporting(desk):
        before = desk.hand
        hand = change(before)
        if hand == before:
            return
        hands, revision = with_hand(desk.hands, desk.number, hand), None
        if desk.revision and desk.library:
            with reporting(desk):
                revision = desk.library.update(desk.ref.removeprefix("lib."), desk.revision, hands)
        if desk.ref.startswith("z."):
            del desk.shelf[desk.ref]
        desk.ref, desk.revision = desk.ref if revision else f"z.{packed(hands)}", revision
        desk.shelve({desk.ref: as_record(hands)})
        desk.unsaved_edits.pop(hand.id, None)
        if revision is None:
            desk.unsaved_edits[hand.id] = hand
        if undoable:
            desk.history.append(before)


def edit_button(
    desk: Desk,
    label: str,
    key: str,
    change: Callable[[Hand], Hand],
    lacking: str | None = None,
    outcome: Callable[[], Iterable[Block]] = list,
    **options: Any,
) -> None:
    """Not a callback, which would see the form as it was before the last keystrokes.

    The `outcome` of an edit becomes a notice, since on a phone whatever changed is far from the button.
    """
    if st.button(label, key=key, **options):
        if lacking:
            ui.text(desk.words("dispute.needs", text=lacking), "warning")
            return
        before = desk.hand
        edit(desk, change)
        if desk.hand != before:
            desk.notices += outcome()
        st.rerun()


def removable(desk: Desk, text: str, key: str, change: Callable[[Hand], Hand]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"row_{key}"):
        ui.text(text)
        st.button(desk.words("form.delete"), key=f"remove_{key}", type="tertiary", on_click=edit, args=(desk, change))


def undo(desk: Desk) -> None:
    if desk.history:
        edit(desk, lambda _: desk.history.pop(), undoable=False)


def save(desk: Desk, hands: Sequence[Hand]) -> str | None:
    """Add a record to the library, and return its key."""
    if desk.library:
        with reporting(desk):
            key, is_new = desk.library.add(hands, read_index(desk.library).keys_by_fingerprint)
            desk.confirm(desk.words("library.saved" if is_new else "library.already_saved"))
            return key
    return None


def save_open_record(desk: Desk) -> None:
    line, step, panel = desk.line, desk.step, desk.panel
    if key := save(desk, desk.hands):
        for hand in desk.hands:
            desk.unsaved_edits.pop(hand.id, None)
        desk.pick(f"lib.{key}", desk.number)
        desk.panel = panel
        desk.seek(step, line)


def import_entries(desk: Desk, entries: Iterable[Entry]) -> None:
    """Each hand or match becomes its own file. Those that cannot be read are reported, and stop no other."""
    if desk.library is None:
        return
    added = repeats = 0
    problems: list[Problem] = []
    with reporting(desk):
        known = read_index(desk.library).keys_by_fingerprint
        for record in records_in(entries):
            problems += record[0].problems
            if record[0].hand:
                is_new = desk.library.add(gathered(record), known)[1]
                added, repeats = added + is_new, repeats + (not is_new)
    desk.confirm(desk.words("library.imported", count=added, repeats=repeats))
    desk.report(problems)


def show_saved(desk: Desk, hand: Hand, key: str | None) -> None:
    """Open a hand from the library if it got there, and otherwise as it is."""
    if key:
        desk.pick(f"lib.{key}")
    else:
        desk.open(as_record([hand]))
