"""The table of a puzzle. It judges each answer at once, and reports it."""

from collections.abc import Callable

from typing_extensions import TypedDict

from replay.cards import Cards
from replay.practice.drill import Attempt
from replay.screens.components.mounting import Component, Message
from replay.viewer import SEAT_TABLE_STYLES
from replay.viewer.messages import PuzzleView
from replay.workspace.puzzles import Answered


class PuzzleTableData(TypedDict):
    view: PuzzleView
    puzzle: str
    attempt: int
    given: list[Cards]


_ANSWERED = Message("answered", Answered)
_TABLE = Component("puzzle_table", PuzzleTableData, [_ANSWERED], SEAT_TABLE_STYLES)


def show(view: PuzzleView, attempt: Attempt, on_answer: Callable[[Answered], object]) -> None:
    data = PuzzleTableData(view=view, puzzle=attempt.puzzle, attempt=attempt.number, given=list(attempt.given))
    _TABLE.show("puzzle_table", data, _ANSWERED.to(on_answer))
