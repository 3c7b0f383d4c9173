"""The card table as a Streamlit component."""

from typing import Any

import streamlit as st

from replay import table
from replay.dashboard import ui
from replay.dashboard.desk import Desk
from replay.table.frames import Frame
from replay.table.view import table_view

_KEY = "board"


def view(desk: Desk) -> dict[str, Any]:
    found: dict[str, Any] = desk.remember("view", lambda: table_view(desk.judgement, desk.hand_words))
    return found


def frame(desk: Desk) -> Frame:
    """The step on the table, as last reported."""
    lines = view(desk)["lines"]
    frames: list[Frame] = lines.get(desk.line, lines[""])["frames"]
    return frames[max(0, min(desk.step, len(frames) - 1))]


def seek_to(desk: Desk, at: str) -> None:
    """Show the step of the real line that has this name."""
    frames = view(desk)["lines"][""]["frames"]
    desk.seek(next((step for step, frame in enumerate(frames) if frame["at"] == at), len(frames) - 1))


def show(desk: Desk) -> None:
    def moved() -> None:
        cursor = st.session_state[_KEY].get("cursor")
        if cursor and cursor["seeks"] == desk.seeks:
            desk.line, desk.step = cursor["line"], cursor["step"]

    scripts = table.web_source(*table.TABLE_SCRIPTS) + ui.web_source("board.js")
    data = {"view": view(desk), "cursor": {"line": desk.line, "step": desk.step, "seeks": desk.seeks}}
    ui.component("table", scripts, table.web_source(*table.TABLE_STYLES))(key=_KEY, data=data, on_cursor_change=moved)
