"""The editor, on the recorder's keypad. The browser keeps each tap until Python has heard it."""

from typing_extensions import TypedDict

from replay.editing.view import EditorView
from replay.screens.components.mounting import Component
from replay.screens.components.outbox import OUTBOX
from replay.viewer import KEYPAD_STYLES, TABLE_STYLES
from replay.workspace.hand_editor import HandEditor


class HandEditorData(TypedDict):
    """`taps` counts the taps so far, and `heard` has the number of each sender's latest."""

    hand: str
    view: EditorView
    taps: int
    heard: dict[str, int]


_CARD_STYLES, *_ = TABLE_STYLES
_EDITOR = Component("hand_editor", HandEditorData, [OUTBOX], [_CARD_STYLES, KEYPAD_STYLES])


def show(editor: HandEditor) -> None:
    editing = editor.editing
    data = HandEditorData(hand=editing.hand, view=editor.view(), taps=editing.taps, heard=editor.heard)
    _EDITOR.show("hand_editor", data, OUTBOX.to(lambda outbox: editor.hear(outbox["taps"])))
