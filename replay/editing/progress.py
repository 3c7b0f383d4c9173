"""What a browser's editor keeps between taps, so that a reload loses none of it."""

from pydantic import Field

from replay.editing.work import Pointer
from replay.record.parts import Part

MOST_UNDONE = 100
MOST_SENDERS = 20


class WayBack(Part):
    """A tap's change in the hand's history, and where the editor was before it."""

    change: str
    pointer: Pointer = Pointer()


class Editing(Part):
    """`step` is where the card table stood when the editor opened. `heard` has each sender's latest tap number."""

    hand: str = ""
    step: int | None = None
    pointer: Pointer = Pointer()
    done: tuple[WayBack, ...] = ()
    undone: tuple[WayBack, ...] = ()
    taps: int = 0
    heard: dict[str, int] = Field(default_factory=dict)
