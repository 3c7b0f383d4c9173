"""A text box that reports as one types. Streamlit's own reports only when it loses the focus."""

from collections.abc import Callable

import streamlit as st
from pydantic import ValidationError
from typing_extensions import TypedDict

from replay.dashboard.components.mounting import Component, Message
from replay.wording.words import Words
from replay.workspace.pasting import Pasted

_KEY = "paste_box"
_SHOWN = "paste_box shown"


class PasteBoxData(TypedDict):
    """Without `pasted`, Python has not heard from this tab, as after a reload."""

    pasted: Pasted | None
    label: str
    example: str


class KeptText(TypedDict):
    """What a tab kept: the text, and apart from it the rest of a `Pasted` as JSON."""

    text: str
    rest: str


class TypedText(TypedDict):
    """`loads` is that of the `Pasted` whose text was typed over."""

    text: str
    loads: int


_RESTORED = Message("restored", KeptText)
_TYPED = Message("typed", TypedText)
_BOX = Component("paste_box", PasteBoxData, [_RESTORED, _TYPED])


def show(
    pasted: Pasted | None, words: Words, on_restored: Callable[[Pasted], object], on_typed: Callable[[str], object]
) -> None:
    def restored(kept: KeptText) -> None:
        if pasted is None:
            on_restored(_from_kept(kept))

    def typed(report: TypedText) -> None:
        if pasted is not None and report["loads"] == pasted.loads:
            on_typed(report["text"])

    st.session_state[_SHOWN] = pasted
    data = PasteBoxData(pasted=pasted, label=words("paste.box"), example=words("paste.example"))
    _BOX.show(_KEY, data, _RESTORED.to(restored), _TYPED.to(typed))


def latest_text() -> str | None:
    """For another widget's callback, which may run before `on_typed`: the text on the screen when it was pressed."""
    shown: Pasted | None = st.session_state.get(_SHOWN)
    report = _TYPED.latest(_KEY)
    if report and (shown is None or report["loads"] == shown.loads):
        return report["text"]
    return shown.text if shown else None


def _from_kept(kept: KeptText) -> Pasted:
    try:
        pasted = Pasted.model_validate_json(kept["rest"])
    except ValidationError:
        pasted = Pasted()
    pasted.text = pasted.answered_for
    pasted.edit(kept["text"])
    return pasted
