"""Koudi replays and judges recorded hands of 三打一, 双扣 and their relatives. Only the names here are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from replay.formats.files import dump, dumps, load, loads
    from replay.library.tidy import tables
    from replay.problems import RecordError
    from replay.record.hand import Hand
    from replay.referee.judge import Judgement, judge
    from replay.referee.positions import Position, positions

__all__ = [
    "Hand",
    "Judgement",
    "Position",
    "RecordError",
    "dump",
    "dumps",
    "judge",
    "load",
    "loads",
    "positions",
    "tables",
]
_HOMES = ("problems", "record.hand", "referee.judge", "referee.positions", "formats.files", "library.tidy")


def __getattr__(name: str) -> Any:
    """Each name is imported when first used, so that a command pays only for what it needs."""
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(f"replay.{home}"), name, None):
            globals()[name] = found
            return found
    raise AttributeError(f"module 'replay' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
