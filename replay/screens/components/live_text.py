"""A text box that reports as one types, and keeps what was typed until it is stored.

Streamlit's own reports only when it loses the focus, which on a phone a tap on a button need not take.
"""

from collections.abc import Callable

from typing_extensions import TypedDict

from replay.record.parts import LONGEST_TEXT
from replay.screens.components.mounting import TEXT_BOX_STYLES, Component, Message
from replay.screens.front_end import front_end


class LiveTextData(TypedDict):
    """`stored` is the id of the last typing that was stored."""

    name: str
    label: str
    text: str
    rows: int
    longest: int | None
    stored: str


class LiveTyping(TypedDict):
    """`seen` is what the box showed before it."""

    id: str
    seen: str
    text: str


_TYPED = Message("live", LiveTyping)
_BOX = Component("live_text", LiveTextData, [_TYPED], TEXT_BOX_STYLES)


def show(
    name: str, label: str, text: str, store: Callable[[str, str], bool], rows: int, longest: int | None = LONGEST_TEXT
) -> None:
    """`store` is given the text that was seen and the new one, and says whether it could keep it."""
    stored: dict[str, str] = front_end().remembered("live texts", {})

    def typed(typing: LiveTyping) -> None:
        if stored.get(name) != typing["id"] and store(typing["seen"], typing["text"]):
            stored[name] = typing["id"]

    data = LiveTextData(name=name, label=label, text=text, rows=rows, longest=longest, stored=stored.get(name, ""))
    _BOX.show(f"live_{name}", data, _TYPED.to(typed))
