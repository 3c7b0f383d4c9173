"""From the open hand to practice: play it out, find its puzzles, or put it in a lesson set."""

import streamlit as st

from replay.dashboard.parts.puzzle_search import search_progress
from replay.dashboard.parts.set_picker import set_picker
from replay.dashboard.parts.strength import strength_picker
from replay.record.puzzle import MOST_TURNS
from replay.rules.seats import SEATS
from replay.screens import inputs, ui
from replay.screens.front_end import Field
from replay.workspace.lesson_sets import is_unplayed_ending
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    if open.hand.figures or open.panel in ("match", "share"):
        return
    with ui.slot("practising"):
        if fold := ui.opened_fold(words("play.out"), "play_out"):
            with fold:
                _play_out(workspace)
        if not open.is_veiled and (fold := ui.opened_fold(words("lessons.from_a_hand"), "teach")):
            with fold:
                _puzzles(workspace)
                _lesson_sets(workspace)


def _play_out(workspace: Workspace) -> None:
    playing, words = workspace.playing, workspace.open.words
    seat = Field("playing_seat", playing.seat, playing.choose_seat)
    inputs.pills(seat, words("play.seat"), SEATS, words.seat, required=True)
    strength_picker(workspace)
    is_in_play = playing.is_in_play
    with st.container(horizontal=True, gap="small"):
        if is_in_play or playing.before_the_burial():
            inputs.button(words("play.from_here"), playing.begin_here, playing.next_id, key="from_here", type="primary")
        if not is_in_play:
            inputs.button(words("play.from_the_lead"), playing.begin_at_the_lead, playing.next_id, key="from_the_lead")


def _puzzles(workspace: Workspace) -> None:
    puzzles, words = workspace.puzzles, workspace.open.words
    is_searching = search_progress(workspace)
    found = puzzles.of_open_hand()
    with ui.slot("puzzles_here"):
        if found is None and not is_searching:
            inputs.button(words("puzzle.search_hand"), puzzles.search_open_hand, key="search_hand")
        elif found == []:
            ui.text(words.sentences(words("puzzle.none_here"), words("puzzle.what_is_found")), "quiet")
        for served in found or ():
            with ui.row(f"puzzle_{served.id}"):
                ui.text(served.where(words))
                inputs.button(words("puzzle.solve"), puzzles.begin, served.id, key=f"solve_{served.id}")


def _lesson_sets(workspace: Workspace) -> None:
    editor, open, words = workspace.lesson_sets, workspace.open, workspace.open.words
    set_id = set_picker(workspace)
    with st.container(horizontal=True, gap="small"):
        label = words("lessons.add_ending" if is_unplayed_ending(open.hand) else "lessons.add_hand")
        inputs.button(label, editor.add_hand, set_id, open.place, key="add_hand")
        if open.match:
            inputs.button(words("lessons.add_match"), editor.add_match, set_id, key="add_match")
    with ui.slot("add_step"):
        if not open.path and (at := open.frame.get("next")):
            turns = inputs.attribute(editor, "most_turns")
            inputs.pills(turns, words("lessons.most_turns"), (1, 2, 3, 5, MOST_TURNS), required=True)
            inputs.button(words("lessons.add_step", seat=at.seat), editor.add_step, set_id, key="add_step")
    if set_id != editor.next_id:
        inputs.button(words("lessons.go_to_set"), editor.show, set_id, key="go_to_set", type="tertiary")
