"""A block of text with a Copy button. Streamlit's own does nothing over plain HTTP, as with `--lan`."""

from typing_extensions import TypedDict

from replay.screens.components.mounting import Component
from replay.wording.words import Words


class CopyableData(TypedDict):
    text: str
    label: str
    copy: str
    copied: str
    refused: str


_COPYABLE = Component("copyable", CopyableData)


def show(text: str, words: Words, key: str, button: str | None = None) -> None:
    data = CopyableData(
        text=text,
        label=words("copy.label"),
        copy=button or words("copy.button"),
        copied=words("copy.done"),
        refused=words("copy.refused"),
    )
    _COPYABLE.show(key, data)
