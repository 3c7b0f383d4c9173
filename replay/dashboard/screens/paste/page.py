"""A paste box with a live preview. A message that is half read is finished here, one question at a time."""

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.components import paste_box
from replay.dashboard.screens.paste import questions
from replay.formats.reading import Entry
from replay.formats.typed.template import blank_workbook
from replay.referee.judge import Judgement, judge
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.dispute import claim_blocks
from replay.wording.problems import problem_text
from replay.wording.sheet import ledger_blocks, result_blocks, title_blocks
from replay.wording.words import Words
from replay.workspace.pasting import Pasted
from replay.workspace.workspace import Workspace

MOST_PREVIEWED = 5


def show(workspace: Workspace) -> None:
    box, words = workspace.paste_box, workspace.words
    pasted, entries = box.pasted or Pasted(), box.entries()
    judged = {place: judge(entry.hand) for place, entry in enumerate(entries[:MOST_PREVIEWED]) if entry.hand}
    drafts = [entry.draft for entry in entries if entry.draft]
    unfinished = next((draft for draft in drafts if draft.questions), None)

    left, right = st.columns([1, 1], gap="medium")
    with left:
        paste_box.show(box.pasted, words, box.restored, box.typed)
        if pasted.replaced:
            inputs.button(words("paste.bring_back"), pasted.bring_back, type="tertiary")
        if unfinished:
            questions.next_question(unfinished, pasted, words)
        with ui.slot("results"):
            _results(entries, judged, words)
        if any(entry.hand for entry in entries):
            _actions(workspace)
        questions.answers_given([each for draft in drafts for each in draft.answered], pasted, words)
        questions.marked_text(pasted.text, [each for draft in drafts for each in draft.stretches], words)
    with right:
        if drafts:
            questions.hand_so_far(unfinished or drafts[0], words)
        for judgement in judged.values():
            hand_words = words.about(judgement.hand.players)
            ui.blocks(ledger_blocks(judgement, hand_words), hand_words)
        with st.expander(words("paste.how"), expanded=not entries):
            ui.text(words("paste.help"))
        inputs.upload(words("replay.upload"), box.open_file, "paste_upload")
        st.download_button(words("paste.template"), lambda: blank_workbook(words), "koudi.xlsx", on_click="ignore")


def _results(entries: list[Entry], judged: dict[int, Judgement], words: Words) -> None:
    for place, entry in enumerate(entries):
        if place in judged:
            _verdict(entry, judged[place], words)
        elif not entry.hand and not entry.draft:
            ui.problems(entry.problems, words)
        ui.blocks((Block("warning", problem_text(each, words)) for each in entry.warnings), words)


def _actions(workspace: Workspace) -> None:
    box, words = workspace.paste_box, workspace.words
    with st.container(horizontal=True):
        inputs.button(words("paste.open"), box.open, type="primary")
        if workspace.visit.library.store.place:
            inputs.button(words("library.save"), box.save)
    if question := box.saved_again:
        edit = box.edit_between(question)
        ui.text(words("saved_again.question"), "warning")
        ui.text(words("saved_again.before", text=edit.first), "quiet")
        ui.text(words("saved_again.after", text=edit.second), "quiet")
        with st.container(horizontal=True):
            for answer, act in (("replace", box.replace_earlier), ("keep_both", box.keep_both)):
                key = f"once_{answer}_{question.after.hand_id}"
                inputs.button(words(f"saved_again.{answer}"), act, question, key=key)


def _verdict(entry: Entry, judgement: Judgement, words: Words) -> None:
    hand = judgement.hand
    words = words.about(hand.players)
    title, facts = title_blocks(judgement, words)
    heading = [title, facts] if hand.title or hand.id else [facts]
    result = result_blocks(judgement, words, [entry.place(error) for error in judgement.errors])
    violations = [Block("error", verdict.located_violation(violation, words)) for violation in judgement.violations]
    ui.blocks([*heading, *result, *violations, *claim_blocks(judgement, words)], words)
