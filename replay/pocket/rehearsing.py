"""Screens that nobody is looking at yet: stand-ins for the next start, and whatever is slow the first time."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from replay.formats.reading import read_text
from replay.library.store import MemoryStore, Store
from replay.locales import Language, phrase
from replay.pocket.messages import Screen, Start, TabState
from replay.pocket.status import Status
from replay.pocket.tab import Tab
from replay.workspace.visit import POCKET

_LOADED_LATE = ("replay.formats.typed", "replay.referee.memory", "replay.formats.messages")


def _new_tab(
    library: Store, scratch: MemoryStore, status: Status, language: Language, kept: TabState | None = None
) -> Tab:
    start = Start(site="", link={}, locale=language, tab=kept, pasted=None)
    return Tab(library, scratch, status, start)


def stand_ins(
    library: Store, scratch: MemoryStore, status: Status, language: Language, kept: TabState | None = None
) -> list[Screen]:
    """The front door and its jobs, which take taps while Python starts. They show what is half typed, as it will."""
    tab = _new_tab(library, scratch, status, language, kept)
    if kept:
        tab.workspace.calculator.go_by(kept["scoring"])
    screens = [tab.screen()]
    for job in POCKET.jobs:
        tab.workspace.begin_job(job)
        screens.append(tab.screen())
    return screens


def warming_up() -> Iterator[None]:
    """On a library of its own. The steps are short, since a tap must wait for the end of one."""
    tab = _new_tab(MemoryStore(), MemoryStore(), Status(), "zh")
    for page in POCKET.pages:
        yield
        tab.workspace.visit.go_to(page)
        tab.screen()
    for package in _LOADED_LATE:
        for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
            yield
            import_module(module.name)
    for panel in tab.workspace.open.panels:
        yield
        tab.workspace.open.panel = panel
        tab.screen()


@cache
def warm_the_reader() -> None:
    """Its patterns take about a second to compile, so this waits until someone goes to the paste box."""
    list(read_text(phrase("paste.example", "zh")))
