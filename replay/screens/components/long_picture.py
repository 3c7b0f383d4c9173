"""A button that makes a long picture (长图) of some blocks."""

from collections.abc import Callable, Iterable

from typing_extensions import TypedDict

from replay.report.html import WEB
from replay.report.picture import Picture, picture_of
from replay.screens.components.mounting import Component, Message
from replay.screens.front_end import front_end
from replay.wording.blocks import Block
from replay.wording.words import Words


class LongPictureData(TypedDict):
    label: str
    picture: Picture | None


_WANTED = Message("wanted", bool)
_PICTURE = Component("long_picture", LongPictureData, [_WANTED], [WEB / "picture.css"])


def show(blocks: Callable[[], Iterable[Block]], words: Words, key: str, button: str | None = None) -> None:
    """`blocks` is called once the button is pressed, and then on every rerun, so the picture is never out of date."""
    picture = picture_of(blocks(), words) if _WANTED.latest(front_end(), key) else None
    _PICTURE.show(key, {"label": button or words("picture.make"), "picture": picture})
