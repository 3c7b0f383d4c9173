"""The browser itself: what it holds for the server, and a tab that comes back into view."""

import streamlit as st
from typing_extensions import TypedDict

from replay.dashboard.components.mounting import Component, Message
from replay.workspace.browser_copies import HeldByBrowser, copy_for_browser, take_from_browser
from replay.workspace.workspace import Workspace

_HAS_TAKEN = "browser has_taken"


class BrowserData(TypedDict):
    """Once Python `has_taken` what the browser held, the browser drops it, and keeps `copy_to_keep` instead."""

    has_taken: bool
    copy_to_keep: dict[str, str] | None


_HELD = Message("held", HeldByBrowser)
# It needs no listener: any message redraws the page, with whatever other tabs have changed.
_RETURNED = Message("returned", bool)
_BROWSER = Component("browser", BrowserData, [_HELD, _RETURNED])


def show(workspace: Workspace) -> None:
    def held(found: HeldByBrowser) -> None:
        st.session_state[_HAS_TAKEN] = take_from_browser(workspace.visit, found)

    data = BrowserData(
        has_taken=st.session_state.get(_HAS_TAKEN, False), copy_to_keep=copy_for_browser(workspace.visit)
    )
    _BROWSER.show("browser", data, _HELD.to(held))
