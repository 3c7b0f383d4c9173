"""The script that Streamlit runs for every page."""

from importlib import import_module

import streamlit as st

from replay.dashboard.lan import admitted
from replay.dashboard.presses import keep_every_press
from replay.dashboard.session import current_workspace
from replay.dashboard.settings import settings
from replay.dashboard.widgets import drawing
from replay.locales import both_languages
from replay.screens import frame
from replay.viewer.bundling import bundled_styles
from replay.workspace.visit import POCKET
from replay.workspace.workspace import Workspace

# Streamlit fetches emoji and Material icons from the network.
ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
    "<text y='14' font-size='18' fill='#1d7a52'>♠</text></svg>"
)


def main() -> None:
    keep_every_press()
    if not admitted():
        st.set_page_config(page_title="Koudi", page_icon=ICON)
        st.text("\n".join(both_languages("app.locked")))
        return
    workspace = current_workspace()
    workspace.refresh()
    words = workspace.words
    st.set_page_config(page_title=words("app.name"), page_icon=ICON, layout="wide")
    st.html(f"<style>{bundled_styles(*frame.STYLES)}</style>")
    st.html(f"<style>:root {{ --choose-file: '{words('app.choose_file')}'; }}</style>")
    with drawing():
        frame.show(workspace, _page, settings().passcode)


def _page(workspace: Workspace) -> None:
    page = workspace.visit.page
    if page in POCKET.pages:
        frame.shared_page(workspace)
    else:
        # Some screens load pandas, so each is imported when it is first shown.
        import_module(f"replay.dashboard.screens.{page}.page").show(workspace)


if __name__ == "__main__":
    main()
