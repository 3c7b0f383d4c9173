"""How the search for puzzles is going."""

import streamlit as st

from replay.screens import inputs, ui
from replay.screens.components import ticker
from replay.workspace.workspace import Workspace


def search_progress(workspace: Workspace) -> bool:
    """Returns whether a search is running."""
    search, words = workspace.puzzles.search, workspace.words
    with ui.slot("puzzle_search"):
        if search and search.failure:
            ui.text(words("problem.unwritable", detail=search.failure.strerror), "error")
        if search is None or not search.is_running:
            return False
        st.progress(
            search.done / max(1, search.total), words("puzzle.searching", count=search.done, total=search.total)
        )
        inputs.button(words("keys.cancel"), search.cancel, key="cancel_search")
        ticker.show()
    return True
