"""A paste box with a live preview. A message that is half read is finished here, one question at a time."""

from contextlib import suppress

import streamlit as st
from pydantic import ValidationError

from replay.dashboard import drafting, saving, ui
from replay.dashboard.desk import Desk
from replay.formats.reading import Entry, read_text
from replay.formats.typed.template import blank_workbook
from replay.referee.judge import judge
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.dispute import claim_blocks
from replay.wording.problems import problem_text
from replay.wording.sheet import ledger_blocks, result_blocks, title_blocks
from replay.workspace.pasting import Pasted

_KEY = "paste_box"
MOST_PREVIEWED = 5


def show(desk: Desk) -> None:
    words = desk.words
    if desk.pasted and desk.to_paste is not None:
        desk.pasted.load(desk.to_paste)
        desk.to_paste = None
    pasted = desk.pasted or Pasted()
    entries = list(read_text(pasted.text, answers=pasted.answers)) if pasted.text.strip() else []
    drafts = [entry.draft for entry in entries if entry.draft]
    unfinished = next((draft for draft in drafts if draft.questions), None)

    left, right = st.columns([1, 1], gap="medium")
    with left:
        _box(desk, pasted)
        if pasted.replaced:
            st.button(words("paste.bring_back"), type="tertiary", on_click=pasted.bring_back)
        if unfinished:
            drafting.next_question(unfinished, pasted, words)
        _results(desk, entries)
        drafting.answers_given([each for draft in drafts for each in draft.answered], pasted, words)
        drafting.marked_text(pasted.text, [each for draft in drafts for each in draft.stretches], words)
    with right:
        if drafts:
            drafting.hand_so_far(unfinished or drafts[0], words)
        for entry in entries[:MOST_PREVIEWED]:
            if entry.hand:
                hand_words = words.about(entry.hand.players)
                ui.blocks(ledger_blocks(judge(entry.hand), hand_words), hand_words)
        with st.expander(words("paste.how"), expanded=not entries):
            ui.text(words("paste.help"))
        st.file_uploader(words("replay.upload"), key="paste_upload", on_change=_uploaded, args=(desk,))
        st.download_button(words("paste.template"), lambda: blank_workbook(words), "koudi.xlsx", on_click="ignore")


def _uploaded(desk: Desk) -> None:
    if file := st.session_state.paste_upload:
        desk.open_file(file.getvalue(), file.name)


def _box(desk: Desk, pasted: Pasted) -> None:
    """Streamlit's own text area reports only when it loses the focus."""

    def restored() -> None:
        kept = st.session_state[_KEY].get("restored")
        if kept and desk.pasted is None:
            desk.pasted = Pasted()
            with suppress(ValidationError):
                desk.pasted = Pasted.model_validate_json(kept["state"] or "{}")
            desk.pasted.text = desk.pasted.answered_for  # the browser keeps the text apart from the rest
            desk.pasted.edit(kept["text"])

    def typed() -> None:
        if desk.pasted and (report := st.session_state[_KEY].get("typed")):
            desk.pasted.edit(report["text"])

    data = {
        "state": pasted.model_dump(),
        "is_new": desk.pasted is None,
        "label": desk.words("paste.box"),
        "example": desk.words("paste.example"),
    }
    box = ui.component(_KEY, ui.web_source("paste.js"), ui.web_source("paste.css"))
    box(key=_KEY, data=data, on_restored_change=restored, on_typed_change=typed)


def _results(desk: Desk, entries: list[Entry]) -> None:
    for index, entry in enumerate(entries):
        if entry.hand and index < MOST_PREVIEWED:
            _verdict(desk, entry)
        elif not entry.hand and not entry.draft:
            ui.problems(entry.problems, desk.words)
        ui.blocks((Block("warning", problem_text(each, desk.words)) for each in entry.warnings), desk.words)
    if any(entry.hand for entry in entries):
        with st.container(horizontal=True):
            st.button(desk.words("paste.open"), type="primary", on_click=desk.open, args=(entries,))
            if desk.library:
                st.button(desk.words("library.save"), on_click=saving.import_entries, args=(desk, entries))


def _verdict(desk: Desk, entry: Entry) -> None:
    assert entry.hand is not None
    judgement, words = judge(entry.hand), desk.words.about(entry.hand.players)
    title, facts = title_blocks(judgement, words)
    heading = [title, facts] if entry.hand.title or entry.hand.id else [facts]
    result = result_blocks(judgement, words, [entry.place(error) for error in judgement.errors])
    violations = [Block("error", verdict.located_violation(violation, words)) for violation in judgement.violations]
    ui.blocks([*heading, *result, *violations, *claim_blocks(judgement, words)], words)
