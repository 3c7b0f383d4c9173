"""Draws the screens as nodes, for web/controls.js."""

import datetime
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlencode

from replay.pocket.messages import Download, Kind, Node, Tapped
from replay.screens.front_end import (
    Box,
    BoxLooks,
    ButtonLooks,
    ChoiceShape,
    Extra,
    Field,
    InputLooks,
    Label,
    Mounting,
    Value,
)
from replay.workspace.workspace import Workspace

_PACKAGE = Path(__file__).parents[1]


def style_name(file: Path) -> str:
    return file.relative_to(_PACKAGE).as_posix()


class _Filling:
    """A `Box`. While it is entered, new nodes go into its list."""

    def __init__(self, lists: list[list[Node]], node: Node) -> None:
        self._lists, self._children = lists, node.setdefault("children", [])

    def __enter__(self) -> None:
        self._lists.append(self._children)

    def __exit__(self, *_: object) -> None:
        self._lists.pop()


class Nodes:
    """The pocket's `FrontEnd`, for one tab. `handlers` has what a tap on each node of the last page does."""

    def __init__(self, site: str, extras: Mapping[Extra, Callable[[Workspace], None]]) -> None:
        self._site, self._extras = site, extras
        self._memory: dict[str, object] = {}
        self._sent: dict[str, dict[str, object]] = {}
        self.open_folds: set[str] = set()
        self.downloads: list[Download] = []
        self.begin_page()

    def begin_page(self) -> None:
        self.page: list[Node] = []
        self.handlers: dict[str, Callable[[Tapped], object]] = {}
        self._lists = [self.page]
        self._uses: Counter[str] = Counter()

    def end_page(self) -> None:
        """What is no longer on the page is forgotten."""
        self.open_folds &= set(self.handlers)
        self._sent = {key: sent for key, sent in self._sent.items() if key in self.handlers}

    def _add(self, kind: Kind, name: str, looks: Mapping[str, object], label: str | Label | None = None) -> Node:
        """A node without a name is known by its label, or else by its place in its box."""
        known_as = name or (f"{kind} {label}" if label else "")
        self._uses[known_as] += 1
        key = f"{known_as} {self._uses[known_as]}" if known_as and self._uses[known_as] > 1 else known_as
        node = Node(kind=kind, key=key, name=name, looks=cast(Any, dict(looks)))
        if label is not None:
            node["label"] = [label] if isinstance(label, str) else list(label)
        self._lists[-1].append(node)
        return node

    def _input(
        self, kind: Kind, source: Field[Any], label: str, looks: Mapping[str, object], read: Callable[[Any], object]
    ) -> Node:
        """`read` makes the field's value of the one that the browser sends."""
        node = self._add(kind, f"{source.name}-", looks, label)
        node["value"] = source.value
        self.handlers[node["key"]] = lambda tap: _store_if_changed(source, read(tap["value"]))
        return node

    def box(self, looks: BoxLooks) -> Box:
        return _Filling(self._lists, self._add("box", looks.get("key", ""), looks))

    def columns(self, widths: Sequence[int]) -> Sequence[Box]:
        with _Filling(self._lists, self._add("columns", "", {})):
            return [_Filling(self._lists, self._add("column", "", {"share": width})) for width in widths]

    def fold(self, title: str, expanded: bool) -> Box:
        return _Filling(self._lists, self._add("fold", "", {"expanded": expanded}, title))

    def opened_fold(self, title: str | Label, key: str) -> Box | None:
        node = self._add("fold", key, {}, title)
        node["value"] = key in self.open_folds
        self.handlers[key] = lambda tap: (self.open_folds.add if tap["value"] else self.open_folds.discard)(key)
        return _Filling(self._lists, node) if node["value"] else None

    def menu(self, label: str, looks: ButtonLooks) -> Box:
        return _Filling(self._lists, self._add("menu", looks.get("key", ""), looks, label))

    def html(self, markup: str) -> None:
        self._add("html", "", {})["value"] = markup

    def styles(self, file: Path) -> None:
        """The site's one page has them all."""

    def escaped(self, text: str) -> str:
        """A label is only ever a text node."""
        return text

    def progress(self, label: str) -> nullcontext[None]:
        return nullcontext()

    def extra(self, place: Extra, workspace: Workspace) -> None:
        if place in self._extras:
            self._extras[place](workspace)

    def button(self, label: str | Label, action: Callable[[], object], looks: ButtonLooks) -> None:
        node = self._add("button", looks.get("key", ""), looks, label)
        if not looks.get("disabled"):
            self.handlers[node["key"]] = lambda _: action()

    def download(
        self, label: str, contents: Callable[[], str | bytes], name: str, mime: str | None, looks: ButtonLooks
    ) -> None:
        def make(_: Tapped) -> None:
            made = contents()
            encoded = b64encode(made.encode() if isinstance(made, str) else made).decode()
            self.downloads.append(Download(name=name, mime=mime or "application/octet-stream", base64=encoded))

        self.handlers[self._add("download", looks.get("key", ""), looks, label)["key"]] = make

    def upload(self, label: str, action: Callable[[bytes, str], object], key: str, suffix: str | None) -> None:
        def take(tap: Tapped) -> None:
            name, encoded = cast(list[str], tap["value"])
            action(b64decode(encoded), name)

        self.handlers[self._add("upload", key, {"suffix": suffix}, label)["key"]] = take

    def text(self, source: Field[str], label: str, looks: InputLooks) -> None:
        self._input("text", source, label, looks, str)

    def toggle(self, source: Field[bool], label: str) -> None:
        self._input("toggle", source, label, {}, bool)

    def date(self, source: Field[datetime.date | None], label: str) -> None:
        node = self._input("date", source, label, {}, lambda text: datetime.date.fromisoformat(text) if text else None)
        node["value"] = source.value.isoformat() if source.value else ""

    def number(
        self, source: Field[int | None], label: str, limits: tuple[int, int], optional: bool, looks: InputLooks
    ) -> None:
        least, most = limits
        self._input(
            "number", source, label, {"least": least, "most": most}, lambda text: int(float(text)) if text else None
        )

    def choose_one(
        self,
        place: Field[int | None],
        label: str,
        labels: list[str],
        shape: ChoiceShape,
        required: bool,
        looks: InputLooks,
    ) -> None:
        def store(places: list[int]) -> None:
            _store_if_changed(place, places[0] if places else None)

        chosen = Field(place.name, [] if place.value is None else [place.value], store)
        self._choice(chosen, label, labels, shape, {**looks, "required": required})

    def choose_several(
        self, places: Field[list[int]], label: str, labels: list[str], shape: ChoiceShape, looks: InputLooks
    ) -> None:
        self._choice(places, label, labels, "pills", {**looks, "several": True})

    def _choice(
        self, places: Field[list[int]], label: str, labels: list[str], shape: ChoiceShape, looks: Mapping[str, object]
    ) -> None:
        node = self._add("list" if shape == "list" else "choice", f"{places.name}-", looks, label)
        node["value"], node["options"] = places.value, labels
        self.handlers[node["key"]] = partial(_take_choice, places, labels)

    def mount(self, mounting: Mounting) -> None:
        key = mounting.key
        node = self._add("component", key, {"script": mounting.script.stem})
        node["value"], node["options"] = mounting.data, [style_name(file) for file in mounting.styles]

        def hear(tap: Tapped) -> None:
            self._sent.setdefault(key, {})[tap["message"]] = tap["value"]
            for listener in mounting.listeners:
                if listener.message == tap["message"]:
                    listener.hear(key)

        self.handlers[key] = hear

    def sent_by(self, key: str) -> Mapping[str, object]:
        return self._sent.get(key, {})

    def remembered(self, name: str, first: Value) -> Value:
        return cast(Value, self._memory.setdefault(name, first))

    def link_to(self, fields: Mapping[str, str]) -> str:
        """No server is sent a fragment."""
        return f"{self._site}#{urlencode(fields)}"


class ChoiceHasGone(Exception):
    """What was chosen is no longer on offer."""


def _store_if_changed(source: Field[Any], value: object) -> None:
    if value != source.value:
        source.store(value)


def _take_choice(places: Field[list[int]], labels: list[str], tap: Tapped) -> None:
    """An earlier tap may have changed the choices. With as many as before they were only renamed, as seats are."""
    seen, chosen = tap["options"], cast(list[int], tap["value"])
    if all(seen[place] in labels for place in chosen):
        chosen = [labels.index(seen[place]) for place in chosen]
    elif len(seen) != len(labels):
        raise ChoiceHasGone
    _store_if_changed(places, chosen)
