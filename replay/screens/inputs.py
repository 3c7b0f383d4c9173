"""Controls that show a value of the workspace and write it back. Before a press acts, every input is read."""

import datetime
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, Unpack

from replay.screens.front_end import ButtonLooks, Field, InputLooks, Label, front_end

Choice = TypeVar("Choice")


def attribute(owner: object, name: str, scope: str = "") -> Field[Any]:
    return Field(f"{name}_{scope}" if scope else name, getattr(owner, name), partial(setattr, owner, name))


def item(values: Any, index: int | str, name: str) -> Field[Any]:
    """Of a list or a dict."""
    return Field(f"{name}_{index}", values[index], partial(values.__setitem__, index))


def button(label: str, action: Callable[..., object], *arguments: object, **looks: Unpack[ButtonLooks]) -> None:
    front_end().button(label, partial(action, *arguments), looks)


def tile(title: str, detail: str, action: Callable[..., object], *arguments: object, key: str) -> None:
    """A wide button, with a second line that says more."""
    looks = ButtonLooks(key=f"tile_{key}", width="stretch", wrap=True)
    front_end().button(Label(title, detail), partial(action, *arguments), looks)


def download(
    label: str, contents: Callable[[], str | bytes], name: str, mime: str | None = None, **looks: Unpack[ButtonLooks]
) -> None:
    """`contents` is called at the press."""
    front_end().download(label, contents, name, mime, looks)


def upload(label: str, action: Callable[[bytes, str], object], key: str, suffix: str | None = None) -> None:
    """`action` gets the file's contents and name. The same file can be given again."""
    front_end().upload(label, action, key, suffix)


def text(source: Field[str], label: str, **looks: Unpack[InputLooks]) -> None:
    front_end().text(source, label, looks)


def toggle(source: Field[bool], label: str) -> None:
    front_end().toggle(source, label)


def date(source: Field[datetime.date | None], label: str) -> None:
    front_end().date(source, label)


def number(
    source: Field[Any], label: str, least: int, most: int, *, optional: bool = False, **looks: Unpack[InputLooks]
) -> None:
    """Unless it is `optional`, an emptied box keeps its number."""

    def store(typed: int | None) -> None:
        if optional or typed is not None:
            source.store(typed)

    if source.value is not None:  # a record may hold more than the form offers
        least, most = min(least, source.value), max(most, source.value)
    front_end().number(source._replace(store=store), label, (least, most), optional, looks)


def _labels(choices: Sequence[Choice], show: Callable[[Choice], str]) -> list[str]:
    """Choices are told apart by their text."""
    labels = []
    seen: Counter[str] = Counter()
    for text in map(show, choices):
        seen[text] += 1
        # The word joiner keeps the numbered text from being one that a user wrote.
        labels.append(text if seen[text] == 1 else f"{text} \u2060({seen[text]})")
    return labels


def _place_in(source: Field[Any], choices: Sequence[Any], *, required: bool) -> Field[int | None]:
    """The control holds a place in `choices`, which can then be of any type."""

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


def pills(
    source: Field[Any],
    label: str,
    choices: Sequence[Choice],
    show: Callable[[Choice], str] = str,
    *,
    required: bool = False,
    **looks: Unpack[InputLooks],
) -> None:
    place = _place_in(source, choices, required=required)
    front_end().choose_one(place, label, _labels(choices, show), "pills", required, looks)


def tabs(source: Field[Any], label: str, choices: Sequence[Choice], show: Callable[[Choice], str]) -> None:
    place, looks = _place_in(source, choices, required=True), InputLooks(wrap=False, label_visibility="collapsed")
    front_end().choose_one(place, label, _labels(choices, show), "tabs", True, looks)


def select(
    source: Field[Any],
    label: str,
    choices: Sequence[Choice],
    show: Callable[[Choice], str] = str,
    *,
    optional: bool = False,
    **looks: Unpack[InputLooks],
) -> None:
    """An `optional` choice can be cleared."""
    place = _place_in(source, choices, required=not optional)
    front_end().choose_one(place, label, _labels(choices, show), "list", not optional, looks)


def several_pills(
    source: Field[list[Choice]],
    label: str,
    choices: Sequence[Choice],
    show: Callable[[Choice], str],
    **looks: Unpack[InputLooks],
) -> None:
    front_end().choose_several(_places_in(source, choices), label, _labels(choices, show), "pills", looks)


def multiselect(
    source: Field[list[Choice]], label: str, choices: Sequence[Choice], show: Callable[[Choice], str]
) -> None:
    front_end().choose_several(_places_in(source, choices), label, _labels(choices, show), "list", {})
