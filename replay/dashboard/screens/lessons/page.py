"""The lesson sets, or one of them."""

import streamlit as st

from replay.dashboard.screens.lessons import chapters, homework
from replay.screens import inputs, ui
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    editor, words = workspace.lesson_sets, workspace.words
    stored = editor.all()
    set_id = editor.set_id
    lesson_set = stored.by_id.get(set_id or "")
    with ui.slot("set_problems"):
        ui.problems(stored.problems, words)
        if not workspace.visit.library.store.place:
            ui.text(words("lessons.not_stored"), "warning")
        if set_id and lesson_set is None and not stored.problems:
            ui.text(words("problem.no_such_set"), "warning")
    if set_id is None or lesson_set is None:
        _all_sets(workspace)
        return
    inputs.button(words("lessons.all"), editor.show, None, key="all_sets", type="tertiary")
    if lesson_set.deleted:
        ui.text(words("lessons.is_deleted"), "warning")
        inputs.button(words("lessons.put_back"), editor.set_deleted, set_id, False, key="once_put_back")
        return
    chapters.show(workspace, set_id, lesson_set)
    homework.handout(workspace, set_id, lesson_set)
    homework.results(workspace, set_id)
    inputs.button(words("lessons.delete"), editor.set_deleted, set_id, True, key=f"delete_{set_id}", type="tertiary")


def _all_sets(workspace: Workspace) -> None:
    editor, words = workspace.lesson_sets, workspace.words
    ui.text(words("lessons.how"), "quiet")
    inputs.button(words("lessons.new"), editor.create, editor.next_id, key="new_set", type="primary", width="stretch")
    for id, lesson_set in editor.listed(deleted=False):
        detail = words("lessons.chapters", count=len(lesson_set.in_use))
        inputs.tile(editor.title_of(lesson_set), detail, editor.show, id, key=f"set_{id}")
    if deleted := editor.listed(deleted=True):
        with st.expander(words("lessons.deleted_sets")):
            for id, lesson_set in deleted:
                with ui.row(f"deleted_{id}"):
                    ui.text(editor.title_of(lesson_set))
                    inputs.button(words("lessons.put_back"), editor.set_deleted, id, False, key=f"put_back_{id}")
