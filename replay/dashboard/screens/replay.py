"""The card table, with the panels beside it."""

from functools import partial
from importlib import import_module
from typing import Any

import streamlit as st

from replay.analysis.dealing import GENERATED
from replay.dashboard import board, saving, trying, ui
from replay.dashboard.desk import LONGEST_LINK, Desk, Record
from replay.record.parts import Play
from replay.viewer.study import line_path
from replay.wording import verdict
from replay.wording.words import Words

PANELS = ("match", "score", "dispute", "coach", "review", "correct", "share")


def show(desk: Desk) -> None:
    words = desk.words
    with st.container(key="workspace"):
        left, right = st.columns([3, 2], gap="medium")
    with left:
        _picker(desk)
        if not desk.hand.figures:
            board.show(desk, trying.hints(desk) if desk.panel == "coach" else None, partial(_try, desk))
        about = words(f"about.{desk.hand.game}")
        ui.text(words.sentences(words("replay.generated") if GENERATED in desk.hand.tags else None, about), "quiet")
    with right:
        _keeping(desk)
        panels = PANELS if desk.entry.match else PANELS[1:]
        ui.switch(words("replay.panel"), {panel: words(f"panel.{panel}") for panel in panels}, desk, "panel")
        import_module(f"replay.dashboard.panels.{desk.panel}").show(desk)


def _try(desk: Desk, play: dict[str, Any]) -> None:
    with saving.reporting(desk):
        plays = [Play(seat=play["seat"], cards=play["cards"])]
        trying.make_plays(desk, line_path(play["line"]), play["at"], plays, trying.author(desk))


def _keeping(desk: Desk) -> None:
    words = desk.words
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
        if desk.revision:
            ui.text(words("library.kept"), "quiet")
        elif len(desk.ref) > LONGEST_LINK:
            ui.text(words("replay.too_long_for_link"), "warning")
        if desk.history:
            st.button(words("form.undo"), on_click=saving.undo, args=(desk,))
        if desk.library and not desk.revision and not desk.ref.startswith("sample."):
            st.button(words("library.save"), type="primary", on_click=saving.save_open_record, args=(desk,))


def _picker(desk: Desk) -> None:
    words = desk.words
    # Streamlit tells choices apart by their text, so each is numbered.
    titles = {ref: f"{number}. {_title(record, words)}" for number, (ref, record) in enumerate(desk.shelf.items(), 1)}

    def uploaded() -> None:
        if file := st.session_state.upload:
            desk.open_file(file.getvalue(), file.name)

    # A title that has just changed, as with the language, is reported as a choice too; it must not rewind the table.
    def picked() -> None:
        if st.session_state.picked != desk.ref and st.session_state.picked in desk.shelf:
            desk.pick(st.session_state.picked)

    def picked_hand() -> None:
        if st.session_state.picked_hand != desk.number and isinstance(st.session_state.picked_hand, int):
            desk.turn_to(st.session_state.picked_hand)

    st.session_state.picked = desk.ref
    with st.container(horizontal=True, gap="small", key="picker"):
        st.selectbox(
            words("replay.pick"),
            list(titles),
            format_func=titles.__getitem__,
            key="picked",
            on_change=picked,
            label_visibility="collapsed",
            filter_mode=None,
        )
        with st.popover(words("replay.open")):
            st.file_uploader(words("replay.upload"), key="upload", on_change=uploaded)
    if len(record := desk.shelf[desk.ref]) > 1:
        st.session_state.picked_hand = desk.number
        st.segmented_control(
            words("match.pick"),
            range(len(record)),
            format_func=lambda number: words("match.hand", count=number + 1),
            key="picked_hand",
            on_change=picked_hand,
            required=True,
            wrap=False,
            label_visibility="collapsed",
        )


def _title(record: Record, words: Words) -> str:
    first = record[0]
    if first.match:
        return words.prose(first.match.title) or words("match.untitled")
    return verdict.title(first.hand, words) if first.hand else ""
