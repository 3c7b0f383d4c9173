"""The table of a game against the engine. It is given only what the player's seat can see."""

from collections.abc import Callable

from replay.practice.game_view import GameView
from replay.screens.components.mounting import Component, Message
from replay.viewer import SEAT_TABLE_STYLES
from replay.workspace.playing import Press

_PRESSED = Message("pressed", Press)
_TABLE = Component("game_table", GameView, [_PRESSED], SEAT_TABLE_STYLES)


def show(view: GameView, on_press: Callable[[Press], object]) -> None:
    _TABLE.show("game_table", view, _PRESSED.to(on_press))
