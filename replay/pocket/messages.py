"""All that the pocket referee's page, its worker and Python say to each other."""

from typing import Literal, NotRequired, TypeAlias

from pydantic import JsonValue
from typing_extensions import TypedDict

from replay.locales import Language
from replay.screens.components.paste_box import KeptText

Kind: TypeAlias = Literal[
    "box", "columns", "column", "fold", "menu", "html", "component",
    "button", "download", "upload", "text", "number", "date", "toggle", "choice", "list",
]  # fmt: skip


class Node(TypedDict):
    """One thing on a page. `key` is unique there, and `name` is for the stylesheets.

    `looks` are those of `screens/front_end.py`, with whatever else the kind needs, such as a number's limits.
    """

    kind: Kind
    key: str
    name: str
    looks: dict[str, str | int | bool | None]
    label: NotRequired[list[str]]  # a text, or a `Label`'s three
    value: NotRequired[object]
    options: NotRequired[list[str]]  # a choice's texts, or a component's stylesheets
    children: NotRequired["list[Node]"]


class Screen(TypedDict):
    """`unborn` is the id of the next hand to be recorded. `drafts` are those of forms that no reload outlasts."""

    page: str
    language: Language
    title: str
    nodes: list[Node]
    unborn: str
    drafts: list[str]


class Tapped(TypedDict):
    """What was done to the node with this key. With no key, `value` is a page to go to.

    `message` names a component's, and `options` are the texts that a choice had. `unborn` is that of the stand-in on
    which this was done before Python had started.
    """

    key: str
    value: JsonValue
    message: NotRequired[str]
    options: NotRequired[list[str]]
    unborn: NotRequired[str]


class TabState(TypedDict):
    """What a tab keeps over a reload. `scoring` is the id of the calculator's hand."""

    scoring: str
    half_typed: str | None
    open_folds: list[str]


class Start(TypedDict):
    """A stand-in has no `pasted`, so that its box leaves alone what the tab has kept."""

    site: str
    link: dict[str, str]
    locale: str
    tab: TabState | None
    pasted: KeptText | None


class Conditions(TypedDict):
    """`is_persistent` is None until the browser has answered."""

    is_persistent: bool | None
    offline: Literal["coming", "ready", "failed", "impossible"]
    has_update: bool


class Asking(TypedDict):
    """Only the first has a `start`."""

    start: NotRequired[Start]
    taps: list[Tapped]
    conditions: Conditions
    wants_stand_ins: bool


class Download(TypedDict):
    name: str
    mime: str
    base64: str


class Reply(TypedDict):
    """`stand_ins` are the first screens as a new tab would show them. `reloads` has the page loaded again."""

    screen: Screen
    tab: TabState
    downloads: list[Download]
    stand_ins: list[Screen]
    reloads: bool


class StoredFile(TypedDict):
    """A row of the browser's database, which later releases must read too. A removed file has no `base64`."""

    name: str
    base64: str | None
    written_ns: str


WriteFailure: TypeAlias = Literal["full", "refused"]


class Turn(TypedDict):
    """`changed` are the files that any tab has written since the last turn. `was_wiped` means that all are gone."""

    asking: Asking
    changed: list[StoredFile]
    was_wiped: bool
    failure: WriteFailure | None


class TurnTaken(TypedDict):
    answer: Reply
    unsaved: list[StoredFile]
