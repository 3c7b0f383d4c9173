"""Koudi replays and judges recorded hands of 三打一, 双扣 and their relatives. Only the names here are public."""

from replay.analysis.hint import suggest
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
    "suggest",
    "tables",
]
