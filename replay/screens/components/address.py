"""The address bar and the browser's history."""

from dataclasses import dataclass

from typing_extensions import TypedDict

from replay.locales import language_for
from replay.screens.components.mounting import Component, Message
from replay.screens.front_end import front_end
from replay.workspace.workspace import Workspace


class AddressData(TypedDict):
    """A new `screen` is a new entry in the history. `arrival` is the id of the last that Python has followed."""

    link: dict[str, str]
    in_fragment: bool
    screen: str
    seeks: int
    visit: str
    arrival: str | None


class Arrival(TypedDict):
    """The browser stands at this address by Back or Forward. If it `is_new`, by a link or a server's restart."""

    id: str
    is_new: bool
    link: dict[str, str]


_ARRIVED = Message("arrived", Arrival)
_ADDRESS = Component("address", AddressData, [_ARRIVED])


@dataclass
class _Followed:
    arrival: str | None = None


def show(workspace: Workspace, passcode: str | None) -> None:
    followed: _Followed = front_end().remembered("followed", _Followed())

    def arrived(arrival: Arrival) -> None:
        followed.arrival = arrival["id"]
        link = arrival["link"]
        if arrival["is_new"]:
            workspace.visit.language = language_for(link.get("lang", workspace.visit.language))
            workspace.notices.clear()
            workspace.follow_link(link)
        else:
            workspace.go_back_to(link)

    link = workspace.link()
    if passcode:
        link["key"] = passcode
    data = AddressData(
        link=link,
        in_fragment=workspace.visit.features.is_on_the_phone,
        screen=workspace.screen(),
        seeks=workspace.open.cursor.seeks,
        visit=workspace.visit.id,
        arrival=followed.arrival,
    )
    _ADDRESS.show("address", data, _ARRIVED.to(arrived))
