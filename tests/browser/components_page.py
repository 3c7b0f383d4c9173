"""A page for test_components.py: the component that `?show=` names, and a log of all that it reports."""

from types import SimpleNamespace

import streamlit as st
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

from replay.dashboard.ties import read_before_presses
from replay.dashboard.widgets import drawing
from replay.record.step import Step
from replay.referee.judge import judge
from replay.report.lesson import lesson_blocks
from replay.screens import inputs
from replay.screens.components import card_table, copyable, draft_table, long_picture, paste_box
from replay.viewer.lines import Lines
from replay.viewer.messages import Advice, Cursor, Hints, StepAdvice
from replay.wording.words import Words
from tests.support import sample
from tests.viewer.studies import STUDIES

state, query = st.session_state, st.query_params
words = Words(query.get("language", "en"))
log = state.setdefault("log", [])
name = query.get("hand", "ending")
hand = STUDIES[name]() if name in STUDIES else sample(name)


def show_table():
    lines = state.setdefault("lines", Lines(judge(hand), words))
    # A callback that touches the session's state is ended if the table reports meanwhile.
    held = state.setdefault("held", SimpleNamespace(cursor=Cursor(viewer=int(query.get("viewer", 0)))))
    cursor = held.cursor

    def moved(cursor):
        # As the dashboard does: a report can arrive in the same run as the jump that outdates it.
        if cursor.seeks == held.cursor.seeks:
            held.cursor = cursor

    def jump():
        held.cursor = Cursor("", lines.step_of(Step.END), held.cursor.seeks + 1)

    def tried(play):
        log.append(f"tried {play.at} by {play.seat}: {' '.join(play.cards)}")

    hints = Hints("", Step.play(1, 2), ["S4"]) if "trying" in query else None
    st.button("Jump", on_click=jump)
    card_table.show(lines, cursor, hints, moved, tried, advice())
    st.text(f"cursor [{cursor.line}] {cursor.step}.")
    st.text(f"seen from {cursor.seen_from}.")


def advice():
    """With `growing`, a review that has nothing to say until the page has been drawn twice more."""
    state.draws = state.get("draws", 0) + 1
    if "growing" in query and state.draws < 3:
        return Advice(is_growing=True)
    return Advice([StepAdvice(step=1, text=f"Advice on {name}.", tone="mistake")])


def show_draft():
    draft_table.show(judge(hand), words, with_verdict=st.toggle("Verdict"))


def show_picture():
    def blocks():
        log.append("blocks made")
        return lesson_blocks(hand, words)

    long_picture.show(blocks, words, "picture")


def show_copyable():
    copyable.show("东 ♠A <b>*not bold*</b>\n  南 ♥K", words, "copyable")
    st.text_area("Somewhere else")


def show_paste_box():
    def restored(pasted):
        state.pasted = pasted

    pasted = state.get("pasted")
    if not st.toggle("Away"):
        paste_box.show(pasted, words, "", restored, lambda text: pasted.edit(text))
    if pasted:
        inputs.button("Save", lambda: log.append(f"saved [{pasted.text}]"))
        st.button("Upload", on_click=pasted.load, args=("from a file",))
        st.button("Answer", on_click=pasted.answer, args=("banker", "2"))
        st.text(f"text [{pasted.text}] answers {pasted.answers}")


def show_overtaken():
    def another_message_arrives():
        get_script_run_ctx().script_requests.request_rerun(RerunData(query_string="show=overtaken"))

    names = state.setdefault("names", [""])
    read_before_presses("a component", another_message_arrives)
    inputs.text(inputs.item(names, 0, "name"), "Name")
    inputs.button("Greet", lambda: log.append(f"hello {names[0]}"))


with drawing():
    globals()[f"show_{query['show']}"]()
st.button("Rerun", on_click=log.append, args=("rerun",))
st.text(f"log: {'; '.join(log)}.")
