"""What web/worker.js calls."""

import json
from collections.abc import Iterator
from importlib import import_module

from replay.formats.reading import read_text
from replay.library.store import MemoryStore, Store
from replay.locales import Language, phrase
from replay.pocket.messages import Reply, Screen, Start, Turn, TurnTaken
from replay.pocket.status import Status
from replay.pocket.store import BrowserStore
from replay.pocket.tab import Tab
from replay.workspace.visit import POCKET, Visitor

# The library serves one browser, so its one visitor needs no id of its own.
_VISITOR = "pocket"
_PLACE = "browser"


class Pocket:
    def __init__(self) -> None:
        self._library, self._scratch = BrowserStore("library", _PLACE), BrowserStore("scratch")
        self._stores = (self._library, self._scratch)
        self._status = Status()
        self._tab: Tab | None = None

    def take_turn(self, text: str) -> str:
        """A `Turn` in and a `TurnTaken` out, as JSON."""
        turn: Turn = json.loads(text)
        asking, status = turn["asking"], self._status
        for store in self._stores:
            if turn["was_wiped"]:
                store.mark_all_unsaved()
            store.take_in(turn["changed"])
        status.conditions, status.failure = asking["conditions"], turn["failure"]
        # Otherwise the screens would go on saying that every change is saved.
        self._library.place = None if status.failure else _PLACE
        if self._tab is None:
            self._tab = Tab(self._library, Visitor(_VISITOR, self._scratch), status, asking["start"], asking["taps"])
        answer = self._answer(self._tab, turn)
        return json.dumps(
            TurnTaken(answer=answer, unsaved=[file for store in self._stores for file in store.unsaved()])
        )

    def _answer(self, tab: Tab, turn: Turn) -> Reply:
        tab.nodes.downloads = []
        tab.hear(turn["asking"]["taps"])
        screen, status = tab.screen(), self._status
        first_screens = []
        if turn["asking"]["wants_stand_ins"]:
            first_screens = stand_ins(self._library, self._scratch, status, screen["language"])
        return Reply(
            screen=screen,
            tab=tab.state,
            downloads=tab.nodes.downloads,
            stand_ins=first_screens,
            reloads=status.wants_reload,
        )

    def mark_saved(self) -> None:
        for store in self._stores:
            store.mark_saved()


def _new_tab(library: Store, scratch: MemoryStore, status: Status, language: Language) -> Tab:
    start = Start(site="", link={}, locale=language, tab=None, pasted={"text": "", "rest": "{}"})
    return Tab(library, Visitor(_VISITOR, scratch), status, start)


def stand_ins(library: Store, scratch: MemoryStore, status: Status, language: Language) -> list[Screen]:
    """The front door and its jobs, which take taps while Python starts."""
    tab = _new_tab(library, scratch, status, language)
    screens = [tab.screen()]
    for job in POCKET.jobs:
        tab.workspace.begin_job(job)
        screens.append(tab.screen())
    return screens


def warming_up() -> Iterator[None]:
    """Does, in short steps and on a library of its own, what is slow the first time."""
    tab = _new_tab(MemoryStore(), MemoryStore(), Status(), "zh")
    for page in POCKET.pages:
        yield
        import_module(f"replay.screens.{page}.page")
        yield
        tab.workspace.visit.go_to(page)
        tab.screen()
    yield
    list(read_text(phrase("paste.example", "zh")))
