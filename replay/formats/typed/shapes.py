"""What won a trick whose cards are not given: 对子, tractor 3, 甩5张 对子, single side suit."""

import re

from replay.problems import refusal
from replay.validation import quoted

_SPOKEN = {"([0-9]+)连对": "tractor", "([0-9]+)张炸弹?": "bomb", "甩([0-9]+)张": "throw"}
_PART = re.compile(r"\s*(single|单张|pair|对子|tractor|拖拉机|bomb|炸弹|throw|甩牌|side suit|副牌)\s*([0-9]{0,2})")


def read_shape(text: str) -> dict[str, int]:
    """The fields of a `Shape`."""
    for pattern, kind in _SPOKEN.items():
        text = re.sub(pattern, rf"{kind}\1", text)
    bare = text.removeprefix("(").removesuffix(")")
    parts = [_fact(kind, int(size or 0)) for kind, size in _PART.findall(bare)]
    shape = dict(parts)
    if not parts or len(shape) < len(parts) or _PART.sub("", bare).strip():
        raise refusal("not_a_shape", text=quoted(text))
    return shape


def _fact(kind: str, size: int) -> tuple[str, int]:
    if kind in ("bomb", "炸弹"):
        return "bomb", size or 4
    if kind in ("throw", "甩牌"):
        return "cards", size or 2
    if kind in ("side suit", "副牌"):
        return "trump", False
    if kind in ("tractor", "拖拉机"):
        return "pairs", size or 2
    return "pairs", int(kind in ("pair", "对子"))
