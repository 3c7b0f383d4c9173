"""Ties widgets to the workspace, which owns their values. Streamlit forgets that of a hidden widget.

Streamlit runs a batch of callbacks in no set order. So before any press acts, every input on the page is read.
A callback must use `sent`, never `st.session_state`: there Streamlit ends it if another message has come meanwhile.
"""

import secrets
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from replay.screens.front_end import Field


def sent() -> Mapping[str, Any]:
    """What each widget holds, by its key."""
    return st.session_state.to_dict()


@dataclass
class _Tie:
    """`shown` is what the widget is known to hold, and `looks` the labels that it was drawn with."""

    key: str
    shown: object
    looks: Hashable
    store: Callable[[Any], object]

    def take(self, value: object) -> None:
        if value != self.shown:
            self.shown = value
            self.store(value)


@dataclass
class _Page:
    """`unsent` are the clearable inputs that were made since a page was last drawn to its end."""

    ties: dict[str, _Tie] = field(default_factory=dict)
    readers: dict[str, Callable[[], None]] = field(default_factory=dict)
    drawn: set[str] = field(default_factory=set)
    unsent: set[str] = field(default_factory=set)

    def read_all(self) -> None:
        for reader in list(self.readers.values()):
            reader()
        values = sent()
        # The page's frame is drawn first, and leaving a page or a hand must come after what was typed on it.
        for tie in reversed(self.ties.values()):
            tie.take(values.get(tie.key, tie.shown))


def _page() -> _Page:
    page: _Page = st.session_state.setdefault("inputs", _Page())
    return page


@contextmanager
def tying() -> Iterator[None]:
    """Round a whole page. Afterwards, the inputs that are no longer on it are forgotten."""
    page = _page()
    page.drawn = set()
    yield
    page.unsent = set()
    page.ties = {name: tie for name, tie in page.ties.items() if name in page.drawn}
    page.readers = {name: reader for name, reader in page.readers.items() if name in page.drawn}


def read_before_presses(name: str, reader: Callable[[], None]) -> None:
    """For a component whose message may come together with a press."""
    _page().readers[name] = reader
    _page().drawn.add(name)


def pressed(action: Callable[[], object]) -> Callable[[], None]:
    page = _page()

    def callback() -> None:
        page.read_all()
        action()

    return callback


def tied(source: Field[Any], looks: Hashable = None) -> dict[str, Any]:
    """A widget's arguments.

    A value that the workspace has changed gets a new widget, so that a late message from the old one cannot undo it.
    Its key is random, because a tab goes on sending the widgets that it had before the server was restarted.
    The caller gives the value as the widget's default, which unlike session state is sent again with every run.
    """
    page = _page()
    tie = page.ties.get(source.name)
    if tie is None or (tie.shown, tie.looks) != (source.value, looks) or tie.key not in st.session_state:
        key = f"{source.name}-{secrets.token_hex(4)}"
        tie = page.ties[source.name] = _Tie(key, source.value, looks, source.store)
    tie.store = source.store
    page.drawn.add(source.name)
    return {"key": tie.key, "on_change": page.read_all}


def tied_clearable(source: Field[Any], looks: Hashable = None) -> dict[str, Any]:
    """Only a widget with no default can be cleared, so this one is filled through session state.

    That value is sent once, and is dropped if the run is cut short. The widget is then made anew.
    """
    page = _page()
    if source.name in page.unsent:
        del page.ties[source.name]
    earlier = page.ties.get(source.name)
    binding = tied(source, looks)
    if page.ties[source.name] is not earlier:
        page.unsent.add(source.name)
        st.session_state[binding["key"]] = source.value
    return binding
