"""The address bar and the browser's history."""

from dataclasses import dataclass

import streamlit as st
from typing_extensions import TypedDict

from replay.dashboard.components.mounting import Component, Message
from replay.dashboard.settings import settings
from replay.locales import language_for
from replay.workspace.workspace import Workspace


class AddressData(TypedDict):
    """A new `screen` is a new entry in the history. `arrival` is the id of the last that Python has followed."""

    link: dict[str, str]
    screen: str
    seeks: int
    visit: str
    arrival: str | None


class Arrival(TypedDict):
    """The browser stands at this address, by Back or Forward, or was standing there when the server restarted."""

    id: str
    is_restart: bool
    link: dict[str, str]


_ARRIVED = Message("arrived", Arrival)
_ADDRESS = Component("address", AddressData, [_ARRIVED])


@dataclass
class _Followed:
    arrival: str | None = None


def show(workspace: Workspace) -> None:
    followed: _Followed = st.session_state.setdefault("followed", _Followed())

    def arrived(arrival: Arrival) -> None:
        followed.arrival = arrival["id"]
        link = arrival["link"]
        if arrival["is_restart"]:
            workspace.visit.language = language_for(link.get("lang"))
            workspace.notices.clear()
            workspace.follow_link(link)
        else:
            workspace.go_back_to(link)

    link = workspace.link()
    if passcode := settings().passcode:
        link["key"] = passcode
    data = AddressData(
        link=link,
        screen=workspace.screen(),
        seeks=workspace.open.cursor.seeks,
        visit=workspace.visit.id,
        arrival=followed.arrival,
    )
    _ADDRESS.show("address", data, _ARRIVED.to(arrived))
