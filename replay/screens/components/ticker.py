"""Has the page drawn again from time to time, for as long as it is on the page.

A fragment with a timer would not do: a late run of it lands in containers that have gone, and blanks the page.
"""

from replay.screens.components.mounting import Component, Message

_TICKER = Component("ticker", int, [Message("tick", bool)])


def show(milliseconds: int = 1500) -> None:
    _TICKER.show("ticker", milliseconds)
