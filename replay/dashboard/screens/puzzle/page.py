"""One puzzle at a time. Nothing that could give it away is named until it has been answered."""

import streamlit as st

from replay.dashboard.parts.set_picker import set_picker
from replay.practice.puzzle_view import puzzle_view
from replay.screens import inputs, ui
from replay.screens.components import puzzle_table
from replay.screens.parts.listing import dotted
from replay.workspace.puzzles import Served
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    puzzles, words = workspace.puzzles, workspace.words
    served = puzzles.current
    if served is None:
        if puzzles.puzzle_id:
            ui.text(words("puzzle.missing"), "warning")
        inputs.button(words("puzzle.offer"), puzzles.serve, key="serve", type="primary")
        return
    attempt = puzzles.attempt_at(served.id)
    source = words("puzzle.own" if served.place else "puzzle.generated")
    ui.text(dotted(source, served.hand.date), "quiet")
    puzzle_table.show(puzzle_view(served.hand, served.puzzle, words), attempt, puzzles.hear)
    with ui.slot("after_the_puzzle"):
        if attempt.solved is None:
            inputs.button(words("puzzle.skip"), puzzles.serve, served.id, key=f"once_skip_{served.id}", type="tertiary")
        else:
            _next_steps(workspace, served)


def _next_steps(workspace: Workspace, served: Served) -> None:
    puzzles, words = workspace.puzzles, workspace.words
    with st.container(horizontal=True, gap="small"):
        inputs.button(words("puzzle.next"), puzzles.serve, served.id, key=f"next_{served.id}", type="primary")
        inputs.button(words("puzzle.retry"), puzzles.begin, served.id, key=f"retry_{served.id}")
        inputs.button(words("puzzle.open_hand"), puzzles.open_hand, served, key="open_hand")
    attempts = puzzles.drill.attempts
    solved = sum(bool(each.solved) and not each.is_owed for each in attempts)
    ui.text(words("puzzle.tally", count=solved, total=sum(each.is_owed for each in attempts)), "quiet")
    if fold := ui.opened_fold(words("lessons.add_puzzle"), "add_puzzle"):
        with fold:
            set_id = set_picker(workspace)
            inputs.button(words("lessons.add_it"), workspace.lesson_sets.add_puzzle, set_id, served, key="add_puzzle")
