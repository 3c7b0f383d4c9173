"""A lesson set's file, and its results."""

import re

import streamlit as st

from replay.practice.marking import pupils_in, result_blocks
from replay.problems import RecordError
from replay.record.lessons import LessonSet, Results
from replay.report.book import lesson_file
from replay.screens import inputs, ui
from replay.screens.components import live_text
from replay.screens.front_end import ButtonLooks, Field
from replay.workspace.workspace import Workspace


def handout(workspace: Workspace, set_id: str, lesson_set: LessonSet) -> None:
    homework, sharing, words = workspace.homework, workspace.sharing, workspace.words
    ui.text(words("lessons.send"), "heading")
    inputs.toggle(Field("hides_names", sharing.hides_names, sharing.hide_names), words("share.without_names"))
    made = homework.handout(set_id, lesson_set)
    if made is None:
        looks = ButtonLooks(key="make_file", type="primary", width="stretch", disabled=not lesson_set.in_use)
        inputs.button(words("lessons.make"), homework.make_handout, set_id, **looks)
        return
    label = words("lessons.download", count=len(made.edition.questions))
    st.download_button(
        words("share.nameless", text=label) if sharing.hides_names else label,
        lambda: lesson_file(made, words),
        "-".join([*re.findall(r"\w+", made.title[:40]), f"{made.edition.id}.html"]),
        "text/html",
        on_click="ignore",
        type="primary",
        width="stretch",
    )


def results(workspace: Workspace, set_id: str) -> None:
    homework, words = workspace.homework, workspace.words
    ui.text(words("marks.heading"), "heading")
    live_text.show("chat", words("marks.paste"), homework.pasted, homework.paste, rows=3, longest=None)
    inputs.button(words("marks.read_codes"), homework.read_codes, set_id, key="read_codes", width="stretch")
    with ui.slot("marks"):
        try:
            stored = homework.marked_results(set_id)
        except RecordError as error:
            ui.problems(error.problems, words)
            inputs.button(words("marks.start_anew"), homework.set_damaged_results_aside, set_id, key="start_anew")
            return
        reported, report = homework.report
        ui.blocks(report if reported == set_id else (), words)
        ui.blocks(result_blocks(stored, words), words)
        ui.text(words("marks.on_trust"), "quiet")
        if stored.submissions:
            with st.expander(words("marks.rows")):
                _rows(workspace, set_id, stored)


def _rows(workspace: Workspace, set_id: str, stored: Results) -> None:
    words, set_removed = workspace.words, workspace.homework.set_removed
    rows = [(pupil.name, pupil.codes, True) for pupil in pupils_in(stored)]
    rows += [(pupil.name, pupil.codes, False) for pupil in pupils_in(stored, removed=True)]
    for place, (name, codes, is_listed) in enumerate(rows):
        key = f"{place}_{stored.submissions.index(codes[0])}_{is_listed}"
        with ui.row(f"pupil_{key}"):
            ui.text(name, "plain" if is_listed else "quiet")
            label = words("marks.take_off" if is_listed else "lessons.put_back")
            inputs.button(label, set_removed, set_id, codes, is_listed, key=f"once_pupil_{key}")
