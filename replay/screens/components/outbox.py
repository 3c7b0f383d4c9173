"""The message in which a keypad sends its taps. outbox.js is the browser's half."""

from typing_extensions import TypedDict

from replay.screens.components.mounting import Message
from replay.workspace.recorder import Tap


class Outbox(TypedDict):
    taps: list[Tap]


OUTBOX = Message("outbox", Outbox)
