"""Frames for a page that must not hold another seat's cards, even in its data."""

from collections.abc import Sequence
from typing import cast

from replay.referee.judge import Judgement
from replay.viewer.messages import MAYBE_MORE, UNKNOWN, CardCounter, Frame, TableView
from replay.viewer.view import table_view
from replay.wording.words import Words

# A field that is not listed here is left out, so a new one cannot give anything away.
_SEEN_BY_ALL = frozenset(
    (
        *("at", "points", "text", "named", "turn", "burier", "said", "trick", "when", "plays", "best", "next"),
        *("why", "taken", "gap", "revealed", "result"),
    )
)


def seen_by(seat: int, frame: Frame) -> Frame:
    """Once the hand is over, everyone sees the kitty."""
    seen = cast(Frame, {name: value for name, value in frame.items() if name in _SEEN_BY_ALL})
    seen["hands"] = [cards if other == seat else _face_down(cards) for other, cards in enumerate(frame["hands"], 1)]
    if kitty := frame.get("kitty"):
        seen["kitty"] = kitty if frame.get("burier") == seat or "result" in frame else _face_down(kitty)
    if "fresh" in frame and frame["fresh"][0] == seat:
        seen["fresh"] = frame["fresh"]
    if counter := frame.get("counter"):
        own = [unseen if other == seat else [] for other, unseen in enumerate(counter["out"], 1)]
        seen["counter"] = CardCounter(out=own, shown=counter["shown"])
    return seen


def _face_down(cards: str) -> str:
    return " ".join(card if card == MAYBE_MORE else UNKNOWN for card in cards.split())


def single_line_view(judgement: Judgement, words: Words, frames: Sequence[Frame]) -> TableView:
    return table_view(judgement, words, {"": {"frames": list(frames), "start": 0}})
