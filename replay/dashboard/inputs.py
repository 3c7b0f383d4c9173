"""Widgets that show a value of the workspace and write it back. The workspace owns it; Streamlit forgets a hidden one.

Streamlit runs a batch of callbacks in no set order. So before any press acts, every input on the page is read.
A callback must use `sent`, never `st.session_state`: there Streamlit ends it if another message has come meanwhile.
"""

import datetime
import secrets
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import streamlit as st

from replay.dashboard import ui

Value = TypeVar("Value")
Choice = TypeVar("Choice")
# For a box that must report without Enter, which a telephone's keypad lacks.
TYPING_PAUSE = "450ms"


class Field(NamedTuple, Generic[Value]):
    """`name` is unique on the page."""

    name: str
    value: Value
    store: Callable[[Value], object]


def attribute(owner: object, name: str, scope: str = "") -> Field[Any]:
    return Field(f"{name}_{scope}" if scope else name, getattr(owner, name), partial(setattr, owner, name))


def item(values: Any, index: int | str, name: str) -> Field[Any]:
    """Of a list or a dict."""
    return Field(f"{name}_{index}", values[index], partial(values.__setitem__, index))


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
    uploads: Counter[str] = field(default_factory=Counter)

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
def drawing() -> Iterator[None]:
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


def pressed(action: Callable[..., object], *arguments: object) -> Callable[[], None]:
    page = _page()

    def callback() -> None:
        page.read_all()
        action(*arguments)

    return callback


def button(label: str, action: Callable[..., object], *arguments: object, **options: Any) -> None:
    """A `key` that names what the press is about keeps a second press from acting on whatever takes its place."""
    st.button(label, on_click=pressed(action, *arguments), **options)


def tile(title: str, detail: str, action: Callable[..., object], *arguments: object, key: str) -> None:
    """A wide button, with a second line that says more. Either text may be a user's."""
    label = f"**{ui.label(title)}** {ui.label(detail)}"
    button(label, action, *arguments, key=f"tile_{key}", width="stretch", wrap=True)


def upload(label: str, action: Callable[[bytes, str], object], key: str, **options: Any) -> None:
    """The box is emptied afterwards, so that the same file can be given again."""
    uploads = _page().uploads
    box = f"{key}_{uploads[key]}"

    def uploaded() -> None:
        if file := sent().get(box):
            uploads[key] += 1
            action(file.getvalue(), file.name)

    st.file_uploader(label, key=box, on_change=pressed(uploaded), **options)


def _tied(source: Field[Any], looks: Hashable = None) -> dict[str, Any]:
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


def _tied_clearable(source: Field[Any], looks: Hashable = None) -> dict[str, Any]:
    """Only a widget with no default can be cleared, so this one is filled through session state.

    That value is sent once, and is dropped if the run is cut short. The widget is then made anew.
    """
    page = _page()
    if source.name in page.unsent:
        del page.ties[source.name]
    earlier = page.ties.get(source.name)
    binding = _tied(source, looks)
    if page.ties[source.name] is not earlier:
        page.unsent.add(source.name)
        st.session_state[binding["key"]] = source.value
    return binding


def text(source: Field[str], label: str, **options: Any) -> None:
    st.text_input(label, source.value, **_tied(source), **options)


def long_text(source: Field[str], label: str, **options: Any) -> None:
    st.text_area(label, source.value, **_tied(source), **options)


def toggle(source: Field[bool], label: str) -> None:
    st.toggle(label, source.value, **_tied(source))


def date(source: Field[datetime.date | None], label: str) -> None:
    st.date_input(label, None, datetime.date.min, datetime.date.max, **_tied_clearable(source))


def number(source: Field[Any], label: str, least: int, most: int, *, optional: bool = False, **options: Any) -> None:
    """Unless it is `optional`, an emptied box keeps its number."""
    value = source.value

    def store(typed: int | None) -> None:
        if optional or typed is not None:
            source.store(typed)

    if value is not None:  # a record may hold more than the form offers
        least, most = min(least, value), max(most, value)
    box = source._replace(store=store)
    if optional:
        st.number_input(label, least, most, None, **_tied_clearable(box), **options)
    else:
        st.number_input(label, least, most, value, **_tied(box), **options)


def _labels(choices: Sequence[Choice], show: Callable[[Choice], str]) -> list[str]:
    """Streamlit tells choices apart by their text."""
    labels = []
    seen: Counter[str] = Counter()
    for text in map(show, choices):
        seen[text] += 1
        # The word joiner keeps the numbered text from being one that a user wrote.
        labels.append(text if seen[text] == 1 else f"{text} \u2060({seen[text]})")
    return labels


def _place_in(source: Field[Any], choices: Sequence[Any], *, required: bool) -> Field[int | None]:
    """The widget holds a place in `choices`, which can then be of any type."""

    def store(place: object) -> None:
        if isinstance(place, int) and place in range(len(choices)):
            source.store(choices[place])
        elif place is None and not required:
            source.store(None)

    return Field(source.name, choices.index(source.value) if source.value in choices else None, store)


def _places_in(source: Field[list[Choice]], choices: Sequence[Choice]) -> Field[list[int]]:
    def store(places: list[int]) -> None:
        source.store([choices[place] for place in places if isinstance(place, int)])

    return Field(source.name, [choices.index(value) for value in source.value if value in choices], store)


def _listed(labels: list[str]) -> dict[str, Any]:
    return {"options": range(len(labels)), "format_func": labels.__getitem__}


def _choosing(chosen: Field[Any], labels: list[str]) -> dict[str, Any]:
    return {"default": chosen.value, **_listed(labels), **_tied(chosen, tuple(labels))}


def pills(
    source: Field[Any],
    label: str,
    choices: Sequence[Choice],
    show: Callable[[Choice], str] = str,
    *,
    required: bool = False,
    **options: Any,
) -> None:
    labels = [ui.label(text) for text in _labels(choices, show)]
    binding = _choosing(_place_in(source, choices, required=required), labels)
    st.pills(label, required=required, **binding, **options)


def tabs(source: Field[Any], label: str, choices: Sequence[Choice], show: Callable[[Choice], str]) -> None:
    binding = _choosing(_place_in(source, choices, required=True), _labels(choices, show))
    st.segmented_control(label, required=True, wrap=False, label_visibility="collapsed", **binding)


def select(
    source: Field[Any],
    label: str,
    choices: Sequence[Choice],
    show: Callable[[Choice], str] = str,
    *,
    optional: bool = False,
    **options: Any,
) -> None:
    """An `optional` choice can be cleared."""
    place, labels = _place_in(source, choices, required=not optional), _labels(choices, show)
    options.setdefault("placeholder", "")
    if optional:
        st.selectbox(label, index=None, **_listed(labels), **_tied_clearable(place, tuple(labels)), **options)
    else:
        st.selectbox(label, index=place.value, **_listed(labels), **_tied(place, tuple(labels)), **options)


def several_pills(
    source: Field[list[Choice]], label: str, choices: Sequence[Choice], show: Callable[[Choice], str], **options: Any
) -> None:
    binding = _choosing(_places_in(source, choices), _labels(choices, show))
    st.pills(label, selection_mode="multi", **binding, **options)


def multiselect(
    source: Field[list[Choice]], label: str, choices: Sequence[Choice], show: Callable[[Choice], str]
) -> None:
    binding = _choosing(_places_in(source, choices), _labels(choices, show))
    st.multiselect(label, placeholder="", select_all=False, **binding)
