"""Correct what only a hand from memory states: its totals, the cards held and a trick's winner."""

from functools import partial

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.screens.replay import drafts
from replay.dashboard.screens.replay.drafts import field
from replay.library.content import digest
from replay.record.numbering import trick_numbers
from replay.referee.memory.answering import with_answer
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.wording.memory import answer_text, question_line
from replay.workspace.correction_forms import RememberedForm, WinnerForm
from replay.workspace.workspace import Workspace

MOST_POINTS = 1000


def show(workspace: Workspace) -> None:
    words, question = workspace.open.words, workspace.open.judgement.question
    with ui.slot("memory_question"):
        _question(workspace)
    with st.expander(words("remembered.totals"), expanded=bool(question and not question.answers)):
        _totals(workspace)
    with st.expander(words("remembered.winner")):
        _winner(workspace)


def _question(workspace: Workspace) -> None:
    judgement, words = workspace.open.judgement, workspace.open.words
    question, asked = judgement.question, question_line(judgement, words)
    if question is None:
        return
    ui.text(asked or "", "warning")
    with st.container(horizontal=True):
        for place, answer in enumerate(question.answers):
            change = partial(with_answer, question=question, answer=answer)
            label = ui.label(answer_text(question, answer, words))
            inputs.button(label, workspace.editor.edit, change, "correction", key=f"once_{digest(asked, place)}")


def _totals(workspace: Workspace) -> None:
    words = workspace.open.words
    draft = workspace.editor.draft(RememberedForm.of(workspace.open.hand, words))
    inputs.number(field(draft, "table_points"), words("fact.defender_points"), 0, MOST_POINTS, optional=True, step=5)
    inputs.number(field(draft, "kitty_points"), words("fact.kitty_points"), 0, MOST_POINTS, optional=True, step=5)
    for seat in SEATS:
        inputs.text(inputs.item(draft.form.held, seat - 1, draft.id), ui.label(words("remembered.held", seat=seat)))
    drafts.correction_button(workspace, draft)


def _winner(workspace: Workspace) -> None:
    hand, picker, words = workspace.open.hand, workspace.play_picker, workspace.open.words
    numbered = zip(trick_numbers(hand), hand.tricks, strict=False)
    told = {number: trick for number, trick in numbered if isinstance(trick, tuple)}
    if not told:
        ui.text(words("correct.no_plays"), "quiet")
        return
    number = picker.told_trick if picker.told_trick in told else next(iter(told))
    chosen = inputs.attribute(picker, "told_trick")._replace(value=number)
    inputs.select(chosen, words("dispute.trick"), list(told), lambda each: verdict.when(hand, each, words))
    said = next((play.seat for play in told[number] if play.won), None)
    draft = workspace.editor.draft(WinnerForm(number, said), number)
    inputs.select(
        field(draft, "seat"),
        words("keys.who_won"),
        [None, *(play.seat for play in told[number])],
        lambda seat: words.seat(seat) if seat else words("remembered.not_said"),
    )
    drafts.correction_button(workspace, draft)
