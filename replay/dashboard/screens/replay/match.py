"""A match's running score sheet."""

from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go
import streamlit as st

from replay.dashboard import inputs, ui
from replay.referee.match import SheetRow, score_sheet
from replay.wording.match import match_blocks, player_name
from replay.wording.words import Words
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    match = open.match
    assert match is not None
    rows = open.remember_for_record("score_sheet", lambda: score_sheet(match))
    blocks = open.remember_for_record("sheet_blocks", lambda: list(match_blocks(rows, words)))
    _contested(workspace)
    ui.blocks(blocks, words)
    with ui.slot("go_on"):
        if workspace.evening.can_resume(open.place):
            inputs.button(words("evening.resume"), workspace.evening.resume, open.place.sheet)
        elif open.place.sheet == workspace.evening.sheet_id:
            inputs.button(words("evening.go_on"), workspace.evening.go_on, type="primary")
    _this_hand(workspace)
    ui.chart(_totals_chart(rows, words), "match")


def _contested(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    waiting = set(open.place.library.hands.contested()) - {open.place.hand}
    for number, hand_id in enumerate(open.hand_ids, 1):
        if hand_id in waiting:
            with ui.row(f"contested_{hand_id}"):
                ui.text(words("edit.contested", text=words("match.hand", count=number)), "warning")
                inputs.button(words("edit.choose"), workspace.shelf.turn_to, hand_id, key=f"choose_{hand_id}")


def _this_hand(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    place, number = open.place, open.number
    with st.container(horizontal=True, key=f"this_hand_{place.hand}"):
        inputs.button(words("evening.correct", count=number), open.show, place, "correct")
        with st.popover(words("evening.take_off", count=number)):
            ui.text(words("evening.take_off_warning", count=number))
            inputs.button(
                words("trash.delete_hand"), workspace.collection.take_off, place, key=f"take_off_{place.hand}"
            )


def _totals_chart(rows: Sequence[SheetRow], words: Words) -> go.Figure:
    figure = go.Figure(layout={"xaxis": {"tickvals": list(range(1, len(rows) + 1, 1 + len(rows) // 12))}})
    for player in rows[-1].totals:
        totals = [0, *(row.totals.get(player, 0) for row in rows)]
        figure.add_scatter(y=totals, name=escape(player_name(player, words), quote=False), mode="lines+markers")
    return ui.with_distinct_lines(figure)
