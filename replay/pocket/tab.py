"""One tab of the pocket referee: taps in, a screen out."""

import logging
from collections.abc import Iterable

from replay.library.store import MemoryStore, Store
from replay.locales import language_for
from replay.pocket.messages import Screen, Start, TabState, Tapped
from replay.pocket.nodes import ChoiceHasGone, Nodes
from replay.pocket.status import Status
from replay.screens import frame
from replay.screens.components.paste_box import from_kept
from replay.screens.front_end import drawing_with
from replay.workspace.half_typed import half_typed, take_up
from replay.workspace.visit import POCKET, Visitor
from replay.workspace.workspace import Workspace

# The library serves one browser, so its one visitor needs no id of its own.
_VISITOR = "pocket"
_log = logging.getLogger(__name__)


class Tab:
    def __init__(self, store: Store, scratch: MemoryStore, status: Status, start: Start) -> None:
        language = language_for(start["link"].get("lang") or start["locale"])
        self.workspace = workspace = Workspace(store, Visitor(_VISITOR, scratch), language, features=POCKET)
        self.nodes = Nodes(start["site"], {"storage": status.show_details})
        self._status = status
        self._is_drawn = False
        workspace.follow_link(start["link"])
        if start["pasted"]:
            workspace.paste_box.restored(from_kept(start["pasted"]))
        self._scoring_before = start["tab"]["scoring"] if start["tab"] else None
        if kept := start["tab"]:
            self.nodes.open_folds = set(kept["open_folds"])
            take_up(workspace, kept["half_typed"] or "")
        self._first_unborn = workspace.recorder.setup.hand_id

    @property
    def state(self) -> TabState:
        scoring = self.workspace.calculator.hand_id
        return TabState(
            scoring=scoring, half_typed=half_typed(self.workspace), open_folds=sorted(self.nodes.open_folds)
        )

    def hear(self, taps: Iterable[Tapped]) -> None:
        """Each acts on the page as the tap before left it."""
        done: set[str] = set()
        has_missed = False
        for tap in taps:
            if self._scoring_before and self._scoring_before in tap["key"]:
                self.workspace.calculator.go_by(self._scoring_before)
                self._is_drawn = False
            if done or not self._is_drawn:
                self.screen()
            try:
                has_acted = self._act_on(tap)
            except Exception:
                self._apologise()
                has_acted = True
            # A second press finds its button gone, as it should. A component sends its message again by itself.
            has_missed |= not (has_acted or tap["key"] in done or "message" in tap) and "unborn" in tap
            done.add(tap["key"])
        if has_missed:
            self.workspace.notices.say(self.workspace.words("pocket.missed"), "warning")

    def _act_on(self, tap: Tapped) -> bool:
        key, handlers = tap["key"], self.nodes.handlers
        if not key:
            self.workspace.begin_job(next(page for page in POCKET.pages if page == tap["value"]))
            return True
        if "unborn" in tap:
            key = key.replace(tap["unborn"], self._first_unborn)
        if key not in handlers:
            return False
        try:
            with self.workspace.notices.reporting():
                handlers[key](tap)
        except ChoiceHasGone:
            return False
        return True

    def screen(self) -> Screen:
        workspace = self.workspace
        self.nodes.begin_page()
        with drawing_with(self.nodes):
            workspace.refresh()
            frame.show(workspace, self._page)
        self.nodes.end_page()
        self._is_drawn = True
        return Screen(
            page=workspace.visit.page,
            language=workspace.visit.language,
            title=workspace.words("pocket.name"),
            nodes=self.nodes.page,
            unborn=workspace.recorder.setup.hand_id,
            drafts=workspace.editor.drafts.ids,
        )

    def _page(self, workspace: Workspace) -> None:
        self._status.show_alarms(workspace)
        try:
            with workspace.notices.reporting():
                frame.shared_page(workspace)
        except Exception:
            self._apologise()

    def _apologise(self) -> None:
        """A fault of ours must leave the top bar, and so the way to a backup."""
        _log.exception("The pocket referee could not do that")
        self.workspace.notices.say(self.workspace.words("pocket.fault"), "error")
