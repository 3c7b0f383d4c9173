"""What a screen asks of whatever draws it. The names of the looks are Streamlit's."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from typing_extensions import TypedDict

from replay.library.index import Progress
from replay.workspace.workspace import Workspace

Value = TypeVar("Value")
# Whatever is declared inside `with box:` goes into it. A box can be entered again.
Box: TypeAlias = AbstractContextManager[object]
ButtonType: TypeAlias = Literal["primary", "secondary", "tertiary"]
ChoiceShape: TypeAlias = Literal["pills", "tabs", "list"]
# The places in a shared screen where a front end may draw something that only it has.
Extra: TypeAlias = Literal[
    "review", "coach", "practising", "points_chart", "totals_chart", "link_reach", "phones", "storage", "unseen"
]


class Field(NamedTuple, Generic[Value]):
    """A value of the workspace, and the way to write it back. `name` is unique on the page."""

    name: str
    value: Value
    store: Callable[[Value], object]


class Label(NamedTuple):
    """A bold line with a plain one under it, and perhaps a `mark` after that. Any may be a user's text."""

    title: str
    detail: str
    mark: str = ""


class BoxLooks(TypedDict, total=False):
    key: str
    horizontal: bool
    horizontal_alignment: Literal["distribute"]
    vertical_alignment: Literal["center", "bottom"]
    gap: Literal["xsmall", "small"] | None
    wrap: bool
    border: bool


class ButtonLooks(TypedDict, total=False):
    """A `key` that names what the press is about keeps a second press from acting on whatever takes its place."""

    key: str
    type: ButtonType
    width: Literal["stretch"]
    disabled: bool
    wrap: bool


class InputLooks(TypedDict, total=False):
    """A `live` box reports without Enter, which a telephone's keypad lacks. A `filter_mode` of None stops typing."""

    label_visibility: Literal["collapsed"]
    placeholder: str
    max_chars: int
    live: bool
    keyboard: Literal["default", "phone"]
    step: int
    width: Literal["stretch"]
    wrap: bool
    filter_mode: None


class Listener(NamedTuple):
    """Both functions take the key of the component."""

    message: str
    hear: Callable[[str], None]
    begin: Callable[[str], None]


class Mounting(NamedTuple):
    """A component on the page. `data` is made of JSON values, and `messages` names all that it may send."""

    key: str
    script: Path
    styles: Sequence[Path]
    data: object
    messages: Sequence[str]
    listeners: Sequence[Listener]


class FrontEnd(Protocol):
    """Screens use it through `ui` and `inputs`, which say what each of these is for."""

    def box(self, looks: BoxLooks) -> Box: ...
    def columns(self, widths: Sequence[int]) -> Sequence[Box]: ...
    def fold(self, title: str, expanded: bool) -> Box: ...
    def opened_fold(self, title: str | Label, key: str) -> Box | None: ...
    def menu(self, label: str, looks: ButtonLooks) -> Box: ...
    def html(self, markup: str) -> None: ...
    def styles(self, file: Path) -> None: ...
    def escaped(self, text: str) -> str: ...
    def progress(self, label: str) -> AbstractContextManager[Progress | None]: ...
    def extra(self, place: Extra, workspace: Workspace) -> None: ...

    def button(self, label: str | Label, action: Callable[[], object], looks: ButtonLooks) -> None: ...
    def download(
        self, label: str, contents: Callable[[], str | bytes], name: str, mime: str | None, looks: ButtonLooks
    ) -> None: ...
    def upload(self, label: str, action: Callable[[bytes, str], object], key: str, suffix: str | None) -> None: ...
    def text(self, source: Field[str], label: str, looks: InputLooks) -> None: ...
    def toggle(self, source: Field[bool], label: str) -> None: ...
    def date(self, source: Field[datetime.date | None], label: str) -> None: ...
    def number(
        self, source: Field[int | None], label: str, limits: tuple[int, int], optional: bool, looks: InputLooks
    ) -> None: ...
    def choose_one(
        self,
        place: Field[int | None],
        label: str,
        labels: list[str],
        shape: ChoiceShape,
        required: bool,
        looks: InputLooks,
    ) -> None: ...
    def choose_several(
        self, places: Field[list[int]], label: str, labels: list[str], shape: ChoiceShape, looks: InputLooks
    ) -> None: ...
    def mount(self, mounting: Mounting) -> None: ...

    def sent_by(self, key: str) -> Mapping[str, object]:
        """A component's latest message of each kind, for as long as it stays on the page."""

    def remembered(self, name: str, first: Value) -> Value:
        """Something that lasts as long as the tab's workspace, and begins as `first`."""

    def link_to(self, fields: Mapping[str, str]) -> str:
        """A whole address, to be sent to others."""


_drawing: ContextVar[FrontEnd] = ContextVar("front end")


def front_end() -> FrontEnd:
    """Only while a page is being drawn, and so not in a press."""
    return _drawing.get()


@contextmanager
def drawing_with(chosen: FrontEnd) -> Iterator[None]:
    token = _drawing.set(chosen)
    try:
        yield
    finally:
        _drawing.reset(token)
