"""What every part of a workspace shares: the libraries, the language, the page and the notices."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from replay.library.content import new_id
from replay.library.history import Cause, Kind
from replay.library.library import Library
from replay.library.store import MemoryStore, Store
from replay.locales import Language
from replay.wording.words import Words
from replay.workspace.notices import Notices

Page: TypeAlias = Literal[
    "home",
    "calculator",
    "trick",
    "paste",
    "record",
    "practice",
    "library",
    "club",
    "house_rules",
    "replay",
    "play",
    "puzzle",
    "lessons",
]
PAGES: tuple[Page, ...] = get_args(Page)


class Features(NamedTuple):
    """What a front end offers. `jobs` come first on the front door, and `side_pages` lie one level down.

    Where the library `is_on_the_phone`, no other visitor can reach it, so a link carries the hand itself.
    """

    pages: tuple[Page, ...]
    jobs: tuple[Page, ...]
    side_pages: tuple[Page, ...]
    has_engine: bool
    is_on_the_phone: bool


DASHBOARD = Features(
    pages=PAGES,
    jobs=("calculator", "paste", "record", "practice"),
    side_pages=("trick", "library", "club", "house_rules"),
    has_engine=True,
    is_on_the_phone=False,
)
POCKET = Features(
    pages=("home", "calculator", "trick", "paste", "record", "library", "house_rules", "replay"),
    jobs=("calculator", "trick", "record", "paste"),
    side_pages=("library", "house_rules"),
    has_engine=False,
    is_on_the_phone=True,
)


@dataclass(frozen=True)
class Visitor:
    """One browser, whose tabs share all this.

    `scratch` holds the hands that are open but not saved. `spare` stands in where there is no library to write to.
    `reopened` leads from the id in a link that held a whole hand to the scratch copy that was made from it.
    """

    id: str = field(default_factory=new_id)
    scratch: MemoryStore = field(default_factory=MemoryStore)
    spare: MemoryStore = field(default_factory=MemoryStore)
    reopened: dict[str, str] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)  # small ones, which outlast a reload
    jobs: dict[str, object] = field(default_factory=dict)  # work in the background, which outlasts a reload


class Visit:
    """One tab, from when it is loaded."""

    def __init__(self, store: Store, visitor: Visitor, language: Language, features: Features = DASHBOARD) -> None:
        self.id = new_id()
        self.features = features
        self.visitor = visitor
        self.language = language
        self.page: Page = "home"
        self.has_linked_rules = False  # they count before any that the tab had half typed
        self.notices = Notices(lambda: self.words)
        self.library = Library(store)
        self.scratch = Library(visitor.scratch)
        # Where the hands that this visitor records or scores are kept.
        self.own = self.library if store.writable else Library(visitor.spare)

    @property
    def words(self) -> Words:
        return Words(self.language)

    def switch_language(self) -> None:
        self.language = "en" if self.language == "zh" else "zh"
        self.notices.clear()

    def go_to(self, page: Page) -> None:
        self.page = page
        self.notices.clear()

    def cause(self, kind: Kind, series: str | None = None) -> Cause:
        return Cause(kind, self.id, series)
