"""The browser itself: what it holds for the server, and a tab that comes back into view."""

from dataclasses import dataclass

import streamlit as st
from typing_extensions import TypedDict

from replay.dashboard.components.mounting import Component, Message
from replay.workspace.browser_copies import HeldByBrowser, copy_for_browser, take_from_browser
from replay.workspace.workspace import Workspace


class BrowserData(TypedDict):
    """Once Python `has_taken` what the browser held, the browser drops it, and keeps `copy_to_keep` instead."""

    has_taken: bool
    copy_to_keep: dict[str, str] | None


_HELD = Message("held", HeldByBrowser)
# It needs no listener: any message redraws the page, with whatever other tabs have changed.
_RETURNED = Message("returned", bool)
_BROWSER = Component("browser", BrowserData, [_HELD, _RETURNED])


@dataclass
class _Handover:
    is_done: bool = False


def show(workspace: Workspace) -> None:
    handover: _Handover = st.session_state.setdefault("handover", _Handover())

    def held(found: HeldByBrowser) -> None:
        handover.is_done = take_from_browser(workspace.visit, found)

    data = BrowserData(has_taken=handover.is_done, copy_to_keep=copy_for_browser(workspace.visit))
    _BROWSER.show("browser", data, _HELD.to(held))
