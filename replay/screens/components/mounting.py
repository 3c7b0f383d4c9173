"""Declares a component: its script, the data that it is given, and the messages that it sends back.

mounting.js is the browser's half. `npm run types` writes every component's types for JavaScript.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from replay.screens.front_end import FrontEnd, Listener, Mounting, front_end

Data = TypeVar("Data")
Body = TypeVar("Body")

_FOLDER = Path(__file__).parent
TEXT_BOX_STYLES = (_FOLDER / "text_box.css",)
_log = logging.getLogger(__name__)


class Message(Generic[Body]):
    """One kind of message from the browser. If two are sent before Python hears either, only the later arrives."""

    def __init__(self, name: str, body_type: type[Body]) -> None:
        self.name, self.body_type = name, body_type

    @cached_property
    def _adapter(self) -> TypeAdapter[Body]:
        return TypeAdapter(self.body_type)

    def to(self, handler: Callable[[Body], object]) -> Listener:
        """The handler runs before the page is drawn, once for each message however often the browser delivers it."""
        front = front_end()
        # By component: the id of the last message.
        heard: dict[str, object] = front.remembered(f"heard {self.name}", {})

        def hear(key: str) -> None:
            id = self._envelope(front, key).get("id")
            if id == heard.get(key):
                return
            heard[key] = id
            body = self.latest(front, key)
            if body is not None:
                handler(body)

        def begin(key: str) -> None:
            """A tab that reconnects still carries its last message to the session that it had before."""
            heard.setdefault(key, self._envelope(front, key).get("id"))

        return Listener(self.name, hear, begin)

    def latest(self, front: FrontEnd, key: str) -> Body | None:
        """The last message that this component has sent, if it is valid."""
        envelope = self._envelope(front, key)
        if not envelope:
            return None
        try:
            return self._adapter.validate_python(envelope.get("body"))
        except ValidationError as error:
            _log.warning("Ignored a %s message from the browser: %s", self.name, error)
            return None

    def _envelope(self, front: FrontEnd, key: str) -> Mapping[str, object]:
        envelope = front.sent_by(key).get(self.name)
        return envelope if isinstance(envelope, Mapping) else {}


class Component(Generic[Data]):
    """Runs the script in this folder that has its name, with the stylesheet of that name if there is one."""

    def __init__(
        self, name: str, data_type: type[Data], messages: Sequence[Message[Any]] = (), styles: Sequence[Path] = ()
    ) -> None:
        self.name, self.data_type, self.messages = name, data_type, messages
        self.script = _FOLDER / f"{name}.js"
        self.styles = [*styles, *_FOLDER.glob(f"{name}.css")]

    @cached_property
    def _adapter(self) -> TypeAdapter[Data]:
        return TypeAdapter(self.data_type)

    def show(self, key: str, data: Data, *listeners: Listener) -> None:
        names = [message.name for message in self.messages]
        as_json = self._adapter.dump_python(data, mode="json")
        front_end().mount(Mounting(key, self.script, self.styles, as_json, names, listeners))
