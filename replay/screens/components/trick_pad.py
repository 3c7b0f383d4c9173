"""The keypad for one trick. The browser keeps each tap until Python has heard it."""

from typing_extensions import TypedDict

from replay.recorder.one_trick import TrickKeypad
from replay.screens.components.mounting import Component
from replay.screens.components.outbox import OUTBOX
from replay.viewer import KEYPAD_STYLES, TABLE_STYLES
from replay.wording.words import Words
from replay.workspace.table_form import TableForm
from replay.workspace.trick_judge import TrickJudge


class TrickPadData(TypedDict):
    keypad: TrickKeypad
    taps: int
    heard: dict[str, int]


_CARD_STYLES, *_ = TABLE_STYLES
_PAD = Component("trick_pad", TrickPadData, [OUTBOX], [_CARD_STYLES, KEYPAD_STYLES])


def show(trick: TrickJudge, form: TableForm, words: Words) -> None:
    data = TrickPadData(keypad=trick.keypad(form, words), taps=trick.taps, heard=trick.heard)
    _PAD.show("trick_pad", data, OUTBOX.to(lambda outbox: trick.hear(form, outbox["taps"])))
