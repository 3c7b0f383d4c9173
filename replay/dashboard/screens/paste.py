"""A paste box with a live preview."""

import streamlit as st

from replay.dashboard import saving, ui
from replay.dashboard.desk import Desk
from replay.formats.reading import Entry, read_bytes, read_text
from replay.formats.typed.template import blank_workbook
from replay.referee.judge import judge
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.sheet import ledger_blocks, result_blocks, title_blocks

_KEY = "paste_box"
MOST_PREVIEWED = 5


def show(desk: Desk) -> None:
    words = desk.words

    def typed() -> None:
        desk.form["pasted"] = st.session_state[_KEY].get("text") or ""

    def uploaded() -> None:
        if file := st.session_state.paste_upload:
            desk.open(read_bytes(file.getvalue(), file.name))

    left, right = st.columns([3, 2], gap="medium")
    text = desk.form.get("pasted", "")
    with left:
        # Streamlit's own text area reports only when it loses the focus.
        box = ui.component(_KEY, ui.web_source("paste.js"), ui.web_source("paste.css"))
        box(
            key=_KEY,
            data={"text": text, "label": words("paste.box"), "example": words("paste.example")},
            on_text_change=typed,
        )
    entries = list(read_text(text)) if text.strip() else []
    with right:
        if any(entry.hand for entry in entries):
            with st.container(horizontal=True):
                st.button(words("paste.open"), type="primary", on_click=desk.open, args=(entries,))
                if desk.library:
                    st.button(words("library.save"), on_click=saving.import_entries, args=(desk, entries))
        for index, entry in enumerate(entries):
            if index < MOST_PREVIEWED or not entry.hand:
                _preview(desk, entry)
        with st.expander(words("paste.how"), expanded=not entries):
            ui.text(words("paste.help"))
        st.file_uploader(words("replay.upload"), key="paste_upload", on_change=uploaded)
        st.download_button(words("paste.template"), lambda: blank_workbook(words), "koudi.xlsx", on_click="ignore")


def _preview(desk: Desk, entry: Entry) -> None:
    if entry.hand is None:
        ui.problems(entry.problems, desk.words)
        return
    judgement, words = judge(entry.hand), desk.words.about(entry.hand.players)
    violations = [Block("error", verdict.located_violation(violation, words)) for violation in judgement.violations]
    result = result_blocks(judgement, words, [entry.place(error) for error in judgement.errors])
    ui.blocks([*title_blocks(judgement, words), *result, *violations, *ledger_blocks(judgement, words)], words)
