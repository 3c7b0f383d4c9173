"""The card table as a Streamlit component."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from replay import viewer
from replay.dashboard import ui
from replay.dashboard.desk import Desk
from replay.referee.variations import Path
from replay.viewer.frames import Frame
from replay.viewer.study import line_path
from replay.viewer.view import table_view

_KEY = "board"


def view(desk: Desk) -> dict[str, Any]:
    found = desk.remember("view", lambda: table_view(desk.judgement, desk.hand_words))
    if desk.line not in found["lines"]:
        desk.line = ""
    return found


def path(desk: Desk) -> Path:
    view(desk)
    return line_path(desk.line)


def frame(desk: Desk) -> Frame:
    """The step on the table, as last reported."""
    line = view(desk)["lines"][desk.line]
    frames: list[Frame] = line["frames"]
    return frames[max(0, min(desk.step - line["start"], len(frames) - 1))]


def seek_to(desk: Desk, at: str, name: str = "") -> None:
    """Show the step of a line that has this name."""
    line = view(desk)["lines"][name]
    own = next((step for step, frame in enumerate(line["frames"]) if frame["at"] == at), len(line["frames"]) - 1)
    desk.seek(line["start"] + own, name)


def seek_before(desk: Desk, at: str) -> None:
    """Show the real line just before the play that has this name."""
    frames = view(desk)["lines"][""]["frames"]
    desk.seek(next((step for step, frame in enumerate(frames) if frame.get("next") == at), 0))


def show(desk: Desk, hints: dict[str, Any] | None, on_play: Callable[[dict[str, Any]], None]) -> None:
    """With `hints`, the seat in turn can be made to play other cards."""

    def moved() -> None:
        cursor = st.session_state[_KEY].get("cursor")
        if cursor and cursor["seeks"] == desk.seeks:
            desk.line, desk.step = cursor["line"], cursor["step"]

    def played() -> None:
        if play := st.session_state[_KEY].get("play"):
            on_play(play)

    scripts = viewer.web_source(*viewer.TABLE_SCRIPTS) + ui.web_source("board.js")
    data = {"view": view(desk), "hints": hints, "cursor": {"line": desk.line, "step": desk.step, "seeks": desk.seeks}}
    mount = ui.component("table", scripts, viewer.web_source(*viewer.TABLE_STYLES))
    mount(key=_KEY, data=data, on_cursor_change=moved, on_play_change=played)
