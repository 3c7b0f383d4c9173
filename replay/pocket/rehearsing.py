"""Screens that nobody is looking at yet: stand-ins for the next start, and whatever is slow the first time."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from replay.formats.reading import read_text
from replay.library.store import MemoryStore, Store
from replay.locales import Language, phrase
from replay.pocket.messages import Screen, Start, TabState
from replay.pocket.status import Status
from replay.pocket.tab import Tab
from replay.workspace.visit import POCKET

_LOADED_LATE = ("replay.formats.typed", "replay.referee.memory", "replay.formats.messages")
# Milliseconds without a tap that a step waits for. A tap that comes during a step must wait for its end.
_BEFORE_A_SHORT_STEP, _BEFORE_A_LONG_STEP = 0, 2000


def _new_tab(
    library: Store, scratch: MemoryStore, status: Status, language: Language, kept: TabState | None = None
) -> Tab:
    start = Start(site="", link={}, locale=language, tab=kept, pasted={"text": "", "rest": "{}"})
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


def warming_up() -> Iterator[int]:
    """Works on a library of its own. Before each step it yields how long a pause that step needs."""
    tab = _new_tab(MemoryStore(), MemoryStore(), Status(), "zh")
    for page in POCKET.pages:
        yield _BEFORE_A_SHORT_STEP
        tab.workspace.visit.go_to(page)
        tab.screen()
    for package in _LOADED_LATE:
        for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
            yield _BEFORE_A_SHORT_STEP
            import_module(module.name)
    for panel in tab.workspace.open.panels:
        yield _BEFORE_A_SHORT_STEP
        tab.workspace.open.panel = panel
        tab.screen()
    yield _BEFORE_A_LONG_STEP
    list(read_text(phrase("paste.example", "zh")))
