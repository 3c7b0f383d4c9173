"""The recorder's keypad. The browser keeps each tap until Python has heard it."""

from collections.abc import Callable, Iterable

from typing_extensions import TypedDict

from replay.recorder.recording import Recording
from replay.recorder.view import Keypad, recorder_view
from replay.screens.components.mounting import Component
from replay.screens.components.outbox import OUTBOX
from replay.viewer import KEYPAD_STYLES, TABLE_STYLES
from replay.wording.words import Words
from replay.workspace.recorder import Tap


class RecorderData(TypedDict):
    """`taps` counts the hand's taps so far, and `heard` has the number of each sender's latest."""

    hand: str
    keypad: Keypad
    taps: int
    heard: dict[str, int]


_RECORDER = Component("recorder", RecorderData, [OUTBOX], [*TABLE_STYLES, KEYPAD_STYLES])


def show(recording: Recording, words: Words, on_taps: Callable[[Iterable[Tap]], object]) -> None:
    progress = recording.progress
    keypad = recorder_view(recording, words)
    data = RecorderData(hand=progress.hand, keypad=keypad, taps=progress.taps, heard=progress.heard)
    _RECORDER.show("recorder", data, OUTBOX.to(lambda outbox: on_taps(outbox["taps"])))
