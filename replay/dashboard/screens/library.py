"""Saved hands: search, open, import, delete and undelete."""

import datetime

import streamlit as st

from replay.dashboard import listing, saving, sitting, ui
from replay.dashboard.desk import Desk
from replay.formats.files import gathered
from replay.formats.reading import read_upload
from replay.library.backup import backup, restore
from replay.library.identity import counted_once
from replay.library.roster import with_people
from replay.library.rows import Row, hand_row
from replay.library.store import Library
from replay.problems import RecordError
from replay.record.match import MOST_HANDS
from replay.referee.judge import judge
from replay.wording import verdict

MOST_DELETED_SHOWN = 20


def show(desk: Desk) -> None:
    library, words = desk.library, desk.words
    if library is None:
        ui.text(words("library.off"), "quiet")
        return
    index = listing.indexed(desk, library)
    if key := desk.form.pop("just_deleted", None):
        with st.container(horizontal=True, vertical_alignment="center"):
            ui.text(words("library.deleted"), "success")
            st.button(words("form.undo"), on_click=_restore, args=(desk, library, key))
    for key, problems in list(index.damaged.items())[: listing.PAGE_SIZE]:
        with st.container(horizontal=True, vertical_alignment="center"):
            ui.problems(problems[:1], words)
            st.button(words("form.delete"), key=f"drop_{key}", on_click=_delete, args=(desk, library, key))
    if index.rows:
        rows = listing.filtered(desk, with_people(index.rows, listing.roster(desk)))
        listing.hands(desk, rows, delete=lambda key: _delete(desk, library, key))
        if 1 < len(rows := counted_once(rows)) <= MOST_HANDS:
            st.button(words("match.from_list", count=len(rows)), on_click=_open_as_match, args=(desk, library, rows))
    else:
        ui.text(words("library.empty"))
    _tools(desk, library)


def _open_as_match(desk: Desk, library: Library, rows: list[Row]) -> None:
    """In order of date, then id: those from the recorder and the calculator start with the time."""
    rows = sorted(rows, key=lambda row: (row["date"] or "", row["id"] or "", row["key"], row["number"]))
    with saving.reporting(desk):
        sitting.open_as_match(desk, [gathered(library.read(row["key"]).entries)[row["number"]] for row in rows])


def _tools(desk: Desk, library: Library) -> None:
    words = desk.words

    def uploaded() -> None:
        if file := st.session_state.library_upload:
            saving.import_entries(desk, read_upload(file.getvalue(), file.name))

    def restored() -> None:
        if file := st.session_state.backup_upload:
            with saving.reporting(desk):
                added, repeats, problems = restore(library, file.getvalue())
                desk.confirm(words("library.imported", count=added, repeats=repeats))
                desk.report(problems)

    st.file_uploader(words("library.import"), key="library_upload", on_change=uploaded)
    st.download_button(
        words("club.backup"),
        lambda: backup(library),
        f"koudi-{datetime.date.today()}.zip",
        "application/zip",
        on_click="ignore",
    )
    st.file_uploader(words("club.restore"), "zip", key="backup_upload", on_change=restored)
    if deleted := library.deleted()[:MOST_DELETED_SHOWN]:
        with st.expander(words("library.trash")):
            for key in deleted:
                with st.container(horizontal=True, vertical_alignment="center"):
                    ui.text(_deleted_title(desk, library, key))
                    st.button(
                        words("library.restore"), key=f"restore_{key}", on_click=_restore, args=(desk, library, key)
                    )
    ui.text(words("library.folder", path=library.folder), "quiet")


def _deleted_title(desk: Desk, library: Library, key: str) -> str:
    try:
        hand = library.read(key, deleted=True).entries[0].hand
    except RecordError:
        return key
    return f"{verdict.title(hand, desk.words)} · {listing.describe(hand_row(judge(hand)), desk.words)}" if hand else key


def _delete(desk: Desk, library: Library, key: str) -> None:
    with saving.reporting(desk):
        desk.form["just_deleted"] = library.delete(key)


def _restore(desk: Desk, library: Library, key: str) -> None:
    with saving.reporting(desk):
        library.restore(key)
