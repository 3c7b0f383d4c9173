"""The frame round every page: the top bar, notices and the URL."""

from importlib import import_module
from pathlib import Path

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.components import address, browser
from replay.dashboard.lan import admitted
from replay.dashboard.parts import top_bar
from replay.dashboard.presses import keep_every_press
from replay.dashboard.session import current_workspace
from replay.locales import both_languages
from replay.report import html
from replay.viewer.bundling import bundled_styles
from replay.workspace.workspace import Workspace

# Streamlit fetches emoji and Material icons from the network.
ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
    "<text y='14' font-size='18' fill='#1d7a52'>♠</text></svg>"
)
_OWN_STYLES = Path(__file__).with_name("styles")
# The screens' own rules come after those that all share, and so override them.
_STYLES = (
    html.WEB / "blocks.css",
    *(_OWN_STYLES / f"{name}.css" for name in ("page", "bars", "front", "evening", "hand")),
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
    st.html(f"<style>{bundled_styles(*_STYLES)}</style>")
    st.html(f"<style>:root {{ --choose-file: '{words('app.choose_file')}'; }}</style>")
    with inputs.drawing():
        top_bar.show(workspace)
        with st.container(key="unseen"):
            browser.show(workspace)
            address.show(workspace)
        notices = st.container(key="notices")
        page = workspace.visit.page
        with workspace.notices.reporting(), st.container(key=f"page_{page}"):
            # Some screens load pandas, so each is imported when it is first shown.
            import_module(f"replay.dashboard.screens.{page}.page").show(workspace)
        with notices:
            _notices(workspace)


def _notices(workspace: Workspace) -> None:
    notices, words = workspace.notices, workspace.words
    if not notices.blocks:
        return
    with ui.row("notice"):
        st.html(f"<div role='alert'>{html.blocks_html(notices.blocks, words)}</div>")
        if notices.way_back:
            inputs.button(words("form.undo"), notices.undo, key="undo_notice")
        inputs.button("✕", notices.clear, key="dismiss", type="tertiary")


if __name__ == "__main__":
    main()
