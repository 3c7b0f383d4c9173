"""Declares a Streamlit component: its script, the data that it is given, and the messages that it sends back.

mounting.js is the browser's half. `npm run types` writes every component's types for JavaScript.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from replay.dashboard.inputs import read_before_presses, sent
from replay.viewer.bundling import bundled_script, bundled_styles

Data = TypeVar("Data")
Body = TypeVar("Body")

_FOLDER = Path(__file__).parent
TEXT_BOX_STYLES = (_FOLDER / "text_box.css",)
_log = logging.getLogger(__name__)


class Listener(NamedTuple):
    """Both functions take the key of the component."""

    message: str
    hear: Callable[[str], None]
    begin: Callable[[str], None]


class Message(Generic[Body]):
    """One kind of message from the browser. If two are sent before Python hears either, only the later arrives."""

    def __init__(self, name: str, body_type: type[Body]) -> None:
        self.name, self.body_type = name, body_type
        self._adapter = TypeAdapter(body_type)

    def to(self, handler: Callable[[Body], object]) -> Listener:
        """The handler runs as a widget's callback, once for each message however often the browser delivers it."""
        # By component: the id of the last message.
        heard: dict[str, object] = st.session_state.setdefault(f"heard {self.name}", {})

        def hear(key: str) -> None:
            id = self._envelope(key).get("id")
            if id == heard.get(key):
                return
            heard[key] = id
            body = self.latest(key)
            if body is not None:
                handler(body)

        def begin(key: str) -> None:
            """A tab that reconnects still carries its last message to the session that it had before."""
            heard.setdefault(key, self._envelope(key).get("id"))

        return Listener(self.name, hear, begin)

    def latest(self, key: str) -> Body | None:
        """The last message that this component has sent, if it is valid."""
        envelope = self._envelope(key)
        if not envelope:
            return None
        try:
            return self._adapter.validate_python(envelope.get("body"))
        except ValidationError as error:
            _log.warning("Ignored a %s message from the browser: %s", self.name, error)
            return None

    def _envelope(self, key: str) -> Mapping[str, object]:
        envelope = sent().get(key, {}).get(self.name)
        return envelope if isinstance(envelope, Mapping) else {}


class Component(Generic[Data]):
    """Runs the script in this folder that has its name, with the stylesheet of that name if there is one."""

    def __init__(
        self, name: str, data_type: type[Data], messages: Sequence[Message[Any]] = (), styles: Sequence[Path] = ()
    ) -> None:
        self.name, self.data_type, self.messages = name, data_type, messages
        self._styles = [*styles, *_FOLDER.glob(f"{name}.css")]
        self._adapter = TypeAdapter(data_type)

    def show(self, key: str, data: Data, *listeners: Listener) -> None:
        # Streamlit passes on only the messages that have a callback.
        callbacks: dict[str, Any] = {f"on_{message.name}_change": lambda: None for message in self.messages}
        for listener in listeners:
            hear = partial(listener.hear, key)
            callbacks[f"on_{listener.message}_change"] = hear
            read_before_presses(f"{key} {listener.message}", hear)
        script = f"export default {bundled_script(_FOLDER / f'{self.name}.js')}.default;"
        mount = st.components.v2.component(f"koudi_{self.name}", js=script, css=bundled_styles(*self._styles) or None)
        mount(key=key, data=self._adapter.dump_python(data, mode="json"), **callbacks)
        for listener in listeners:
            listener.begin(key)
