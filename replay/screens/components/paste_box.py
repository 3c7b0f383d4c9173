"""A text box that reports as one types. Streamlit's own reports only when it loses the focus."""

from collections.abc import Callable

from pydantic import ValidationError
from typing_extensions import TypedDict

from replay.screens.components.mounting import Component, Message
from replay.wording.words import Words
from replay.workspace.pasting import Pasted

_KEY = "paste_box"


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
    pasted: Pasted | None,
    words: Words,
    example: str,
    on_restored: Callable[[Pasted], object],
    on_typed: Callable[[str], object],
) -> None:
    def restored(kept: KeptText) -> None:
        if pasted is None:
            on_restored(from_kept(kept))

    def typed(report: TypedText) -> None:
        if pasted is not None and report["loads"] == pasted.loads:
            on_typed(report["text"])

    data = PasteBoxData(pasted=pasted, label=words("paste.box"), example=example)
    _BOX.show(_KEY, data, _RESTORED.to(restored), _TYPED.to(typed))


def from_kept(kept: KeptText) -> Pasted:
    try:
        pasted = Pasted.model_validate_json(kept["rest"])
    except ValidationError:
        pasted = Pasted()
    pasted.text = pasted.answered_for
    pasted.edit(kept["text"])
    return pasted
