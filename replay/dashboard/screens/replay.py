"""The card table, with the panels beside it."""

from importlib import import_module

import streamlit as st

from replay.analysis.dealing import GENERATED
from replay.dashboard import board, saving, ui
from replay.dashboard.desk import LONGEST_LINK, Desk
from replay.formats.reading import read_bytes
from replay.wording import verdict

PANELS = ("score", "correct", "share")


def show(desk: Desk) -> None:
    words = desk.words
    with st.container(key="workspace"):
        left, right = st.columns([3, 2], gap="medium")
    with left:
        _picker(desk)
        board.show(desk)
        about = words(f"about.{desk.hand.game}")
        ui.text(words.sentences(words("replay.generated") if GENERATED in desk.hand.tags else None, about), "quiet")
    with right:
        _keeping(desk)
        ui.switch(words("replay.panel"), {panel: words(f"panel.{panel}") for panel in PANELS}, desk, "panel")
        import_module(f"replay.dashboard.panels.{desk.panel}").show(desk)


def _keeping(desk: Desk) -> None:
    words = desk.words
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
        if desk.saved:
            ui.text(words("library.kept"), "quiet")
        elif len(desk.ref) > LONGEST_LINK:
            ui.text(words("replay.too_long_for_link"), "warning")
        if desk.history:
            st.button(words("form.undo"), on_click=saving.undo, args=(desk,))
        if desk.library and not desk.saved and not desk.ref.startswith("sample."):
            st.button(words("library.save"), type="primary", on_click=saving.save_open_hand, args=(desk,))


def _picker(desk: Desk) -> None:
    words = desk.words
    # Streamlit tells choices apart by their text, so each is numbered.
    titles = {
        ref: f"{number}. {verdict.title(entry.hand, words)}"
        for number, (ref, entry) in enumerate(desk.shelf.items(), 1)
        if entry.hand
    }

    def uploaded() -> None:
        if file := st.session_state.upload:
            desk.open(read_bytes(file.getvalue(), file.name))

    st.session_state.picked = desk.ref
    with st.container(horizontal=True, gap="small", key="picker"):
        st.selectbox(
            words("replay.pick"),
            list(titles),
            format_func=titles.__getitem__,
            key="picked",
            on_change=lambda: desk.pick(st.session_state.picked or desk.ref),
            label_visibility="collapsed",
            filter_mode=None,
        )
        with st.popover(words("replay.open")):
            st.file_uploader(words("replay.upload"), key="upload", on_change=uploaded)
