"""How other phones reach this dashboard."""

import segno
import streamlit as st

from replay.dashboard.settings import settings
from replay.screens import ui
from replay.workspace.workspace import Workspace


def link_reach(workspace: Workspace) -> None:
    ui.text(workspace.words("house.link_on_lan" if settings().lan_link else "house.link_here"), "quiet")


def qr_code(workspace: Workspace) -> None:
    if link := settings().lan_link:
        with ui.fold(workspace.words("share.lan")):
            st.image(segno.make(link).svg_inline(scale=5, light="white", omitsize=True, svgclass=None), width=220)
            ui.text(link, "quiet")
