"""What web/worker.js calls."""

import json

from replay.pocket.messages import Reply, Turn, TurnTaken
from replay.pocket.rehearsing import stand_ins
from replay.pocket.status import Status
from replay.pocket.store import BrowserStore
from replay.pocket.tab import Tab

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
            self._tab = Tab(self._library, self._scratch, status, asking["start"])
        answer = self._answer(self._tab, turn)
        return json.dumps(
            TurnTaken(answer=answer, unsaved=[file for store in self._stores for file in store.unsaved()])
        )

    def _answer(self, tab: Tab, turn: Turn) -> Reply:
        tab.nodes.downloads = []
        tab.hear(turn["asking"]["taps"])
        screen, state, status = tab.screen(), tab.state, self._status
        first_screens = []
        if turn["asking"]["wants_stand_ins"]:
            first_screens = stand_ins(self._library, self._scratch, status, screen["language"], state)
        return Reply(
            screen=screen,
            tab=state,
            downloads=tab.nodes.downloads,
            stand_ins=first_screens,
            reloads=status.wants_reload,
        )

    def mark_saved(self) -> None:
        for store in self._stores:
            store.mark_saved()
