"""Draws the screens with Streamlit."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from replay.dashboard.extras import show_extra
from replay.dashboard.settings import settings
from replay.dashboard.ties import pressed, read_before_presses, sent, tied, tied_clearable, tying
from replay.library.index import Progress
from replay.screens import ui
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
    drawing_with,
)
from replay.viewer.bundling import bundled_script, bundled_styles
from replay.workspace.workspace import Workspace

_TYPING_PAUSE = "450ms"


@contextmanager
def drawing() -> Iterator[None]:
    """Round a whole page."""
    with drawing_with(Widgets()), tying():
        yield


class Widgets:
    """The dashboard's `FrontEnd`. All its state is in the session's."""

    def box(self, looks: BoxLooks) -> Box:
        return st.container(**looks)

    def columns(self, widths: Sequence[int]) -> Sequence[Box]:
        return st.columns(widths, gap="medium")

    def fold(self, title: str, expanded: bool) -> Box:
        return st.expander(title, expanded)

    def opened_fold(self, title: str | Label, key: str) -> Box | None:
        # A new label makes a new fold, which must stay open while its value is being changed.
        was_open = isinstance(title, Label) and bool(st.session_state.get(key))
        fold = st.expander(self._markdown(title), was_open, key=key, on_change="rerun")
        return fold if fold.open else None

    def menu(self, label: str, looks: ButtonLooks) -> Box:
        return st.popover(label, **looks)

    def html(self, markup: str) -> None:
        st.html(markup)

    def styles(self, file: Path) -> None:
        st.html(file)

    def escaped(self, text: str) -> str:
        """A label is read as Markdown. Word joiners keep emoji codes and addresses from being recognised."""
        return re.sub(r"[!-/:-@\[-`{-~]", lambda found: f"\\{found[0]}" + "\u2060" * (found[0] in ":.@-<"), text)

    def _markdown(self, label: str | Label) -> str:
        if isinstance(label, str):
            return label
        title, detail, mark = map(ui.label, label)
        return f"**{title}** {detail} *{mark}*" if mark else f"**{title}** {detail}"

    @contextmanager
    def progress(self, label: str) -> Iterator[Progress]:
        bar = st.empty()

        def show(done: int, total: int) -> None:
            bar.progress(done / total, label)

        yield show
        bar.empty()

    def extra(self, place: Extra, workspace: Workspace) -> None:
        show_extra(place, workspace)

    def button(self, label: str | Label, action: Callable[[], object], looks: ButtonLooks) -> None:
        st.button(self._markdown(label), on_click=pressed(action), **looks)

    def download(
        self, label: str, contents: Callable[[], str | bytes], name: str, mime: str | None, looks: ButtonLooks
    ) -> None:
        st.download_button(label, contents, name, mime, on_click="ignore", **looks)

    def upload(self, label: str, action: Callable[[bytes, str], object], key: str, suffix: str | None) -> None:
        """Each file gets a new box, so that the same one can be given again."""
        uploads: Counter[str] = self.remembered("uploads", Counter())
        box = f"{key}_{uploads[key]}"

        def uploaded() -> None:
            if file := sent().get(box):
                uploads[key] += 1
                action(file.getvalue(), file.name)

        st.file_uploader(label, suffix, key=box, on_change=pressed(uploaded))

    def text(self, source: Field[str], label: str, looks: InputLooks) -> None:
        options: dict[str, Any] = dict(looks)
        if options.pop("live", False):
            options["live"] = _TYPING_PAUSE
        if keyboard := options.pop("keyboard", None):
            options |= {"type": keyboard, "icon": "", "placeholder": "", "autocomplete": "off"}
        st.text_input(label, source.value, **tied(source), **options)

    def toggle(self, source: Field[bool], label: str) -> None:
        st.toggle(label, source.value, **tied(source))

    def date(self, source: Field[datetime.date | None], label: str) -> None:
        st.date_input(label, None, datetime.date.min, datetime.date.max, **tied_clearable(source))

    def number(
        self, source: Field[int | None], label: str, limits: tuple[int, int], optional: bool, looks: InputLooks
    ) -> None:
        binding = tied_clearable(source) if optional else tied(source)
        st.number_input(label, *limits, None if optional else source.value, looks.get("step"), **binding)

    def choose_one(
        self,
        place: Field[int | None],
        label: str,
        labels: list[str],
        shape: ChoiceShape,
        required: bool,
        looks: InputLooks,
    ) -> None:
        if shape == "list":
            _select(place, label, labels, required, looks)
        elif shape == "tabs":
            st.segmented_control(label, required=required, **_choosing(place, labels, looks))
        else:
            escaped = [ui.label(text) for text in labels]
            st.pills(label, required=required, **_choosing(place, escaped, looks))

    def choose_several(
        self, places: Field[list[int]], label: str, labels: list[str], shape: ChoiceShape, looks: InputLooks
    ) -> None:
        if shape == "list":
            st.multiselect(label, placeholder="", select_all=False, **_choosing(places, labels, looks))
        else:
            st.pills(label, selection_mode="multi", **_choosing(places, labels, looks))

    def mount(self, mounting: Mounting) -> None:
        key = mounting.key
        # Streamlit passes on only the messages that have a callback.
        callbacks: dict[str, Any] = {f"on_{message}_change": lambda: None for message in mounting.messages}
        for listener in mounting.listeners:
            hear = partial(listener.hear, key)
            callbacks[f"on_{listener.message}_change"] = hear
            read_before_presses(f"{key} {listener.message}", hear)
        script = f"export default {bundled_script(mounting.script)}.default;"
        styles = bundled_styles(*mounting.styles) or None
        mount = st.components.v2.component(f"koudi_{mounting.script.stem}", js=script, css=styles)
        mount(key=key, data=mounting.data, **callbacks)
        for listener in mounting.listeners:
            listener.begin(key)

    def sent_by(self, key: str) -> Mapping[str, object]:
        messages: Mapping[str, object] = sent().get(key, {})
        return messages

    def remembered(self, name: str, first: Value) -> Value:
        value: Value = st.session_state.setdefault(name, first)
        return value

    def link_to(self, fields: Mapping[str, str]) -> str:
        """Over the local network, it has the address and the passcode that the other phones need."""
        address = urlsplit(settings().lan_link or st.context.url or "")
        query = "&".join(filter(None, (address.query, urlencode(fields))))
        return address._replace(path=address.path or "/", query=query).geturl()


def _listed(labels: list[str], looks: InputLooks) -> dict[str, Any]:
    return {"options": range(len(labels)), "format_func": labels.__getitem__, **looks}


def _choosing(chosen: Field[Any], labels: list[str], looks: InputLooks) -> dict[str, Any]:
    return {"default": chosen.value, **_listed(labels, looks), **tied(chosen, tuple(labels))}


def _select(place: Field[int | None], label: str, labels: list[str], required: bool, looks: InputLooks) -> None:
    options = {"placeholder": "", **_listed(labels, looks)}
    if required:
        st.selectbox(label, index=place.value, **options, **tied(place, tuple(labels)))
    else:
        st.selectbox(label, index=None, **options, **tied_clearable(place, tuple(labels)))
