"""Saved hands: search, open, import, delete and undelete."""

import streamlit as st

from replay.dashboard import listing, saving, ui
from replay.dashboard.desk import Desk
from replay.formats.reading import read_upload
from replay.library.store import Library
from replay.problems import RecordError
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
        listing.hands(desk, listing.filtered(desk, index.rows), delete=lambda key: _delete(desk, library, key))
    else:
        ui.text(words("library.empty"))
    _tools(desk, library)


def _tools(desk: Desk, library: Library) -> None:
    words = desk.words

    def uploaded() -> None:
        if file := st.session_state.library_upload:
            saving.import_entries(desk, read_upload(file.getvalue(), file.name))

    st.file_uploader(words("library.import"), key="library_upload", on_change=uploaded)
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
    return verdict.title(hand, desk.words) if hand else key


def _delete(desk: Desk, library: Library, key: str) -> None:
    with saving.reporting(desk):
        desk.form["just_deleted"] = library.delete(key)


def _restore(desk: Desk, library: Library, key: str) -> None:
    with saving.reporting(desk):
        library.restore(key)
