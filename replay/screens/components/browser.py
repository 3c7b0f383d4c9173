"""The browser itself: what it holds for the server, and a tab that comes back into view."""

from dataclasses import dataclass
from functools import partial

from typing_extensions import TypedDict

from replay.screens.components.mounting import Component, Message
from replay.screens.front_end import front_end
from replay.workspace.browser_copies import HeldByBrowser, copy_for_browser, take_from_browser
from replay.workspace.half_typed import half_typed, take_up
from replay.workspace.workspace import Workspace


class BrowserData(TypedDict):
    """Once Python `has_taken` what the browser held, the browser drops it, and keeps `copy_to_keep` instead.

    It also keeps `half_typed` for the tab, and hands that back when the `visit` is a new one.
    """

    has_taken: bool
    copy_to_keep: dict[str, str] | None
    visit: str
    half_typed: str | None


_HELD = Message("held", HeldByBrowser)
# It needs no listener: any message redraws the page, with whatever other tabs have changed.
_RETURNED = Message("returned", bool)
_HALF_TYPED = Message("half_typed", str)
_BROWSER = Component("browser", BrowserData, [_HELD, _RETURNED, _HALF_TYPED])


@dataclass
class _Handover:
    is_done: bool = False


def show(workspace: Workspace) -> None:
    handover: _Handover = front_end().remembered("handover", _Handover())

    def held(found: HeldByBrowser) -> None:
        handover.is_done = take_from_browser(workspace.visit, found)

    data = BrowserData(
        has_taken=handover.is_done,
        copy_to_keep=copy_for_browser(workspace.visit),
        visit=workspace.visit.id,
        half_typed=half_typed(workspace),
    )
    _BROWSER.show("browser", data, _HELD.to(held), _HALF_TYPED.to(partial(take_up, workspace)))
