"""The card table. It steps by itself in the browser, and reports its place after a pause."""

from collections.abc import Callable

from typing_extensions import TypedDict

from replay.screens.components.mounting import Component, Message
from replay.viewer import TABLE_STYLES
from replay.viewer.lines import Lines
from replay.viewer.messages import Advice, Cursor, Hints, TableView, TriedPlay


class CardTableData(TypedDict):
    view: TableView
    cursor: Cursor
    hints: Hints | None
    advice: Advice


_MOVED = Message("moved", Cursor)
_TRIED = Message("tried", TriedPlay)
_WAITING = Message("waiting", bool)  # it only has the page drawn again, with the latest advice
_TABLE = Component("card_table", CardTableData, [_MOVED, _TRIED, _WAITING], TABLE_STYLES)


def show(
    lines: Lines,
    cursor: Cursor,
    hints: Hints | None,
    on_move: Callable[[Cursor], object],
    on_play: Callable[[TriedPlay], object],
    advice: Advice | None = None,
) -> None:
    """Pass back the cursor that `on_move` gets: the table is sent its line. With `hints`, other cards can be tried."""

    def moved(reported: Cursor) -> None:
        # A report from before the latest jump is out of date.
        if reported.seeks == cursor.seeks and reported.line in lines:
            on_move(reported)

    data = CardTableData(view=lines.view(cursor.line), cursor=cursor, hints=hints, advice=advice or Advice())
    _TABLE.show("card_table", data, _MOVED.to(moved), _TRIED.to(on_play))
