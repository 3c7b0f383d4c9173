"""How safe the hands are in this browser, and whether the site works offline."""

from dataclasses import dataclass, field
from functools import partial

from replay.pocket.messages import Conditions, WriteFailure
from replay.screens import inputs, ui
from replay.screens.library.page import backup_button
from replay.workspace.workspace import Workspace


@dataclass
class Status:
    conditions: Conditions = field(
        default_factory=lambda: Conditions(is_persistent=None, offline="coming", has_update=False)
    )
    failure: WriteFailure | None = None
    wants_reload: bool = False

    def show_alarms(self, workspace: Workspace) -> None:
        """Above every page."""
        with ui.slot("alarm"):
            if self.failure:
                ui.text(workspace.words(f"pocket.{self.failure}"), "error")
                backup_button(workspace, "rescue")

    def show_details(self, workspace: Workspace) -> None:
        """On the front door and in the library."""
        words, is_persistent = workspace.words, self.conditions["is_persistent"]
        with ui.slot("storage"):
            # A reload would lose whatever could not be stored.
            if self.failure:
                return
            if self.conditions["has_update"]:
                with ui.row("update"):
                    ui.text(words("pocket.update"), "success")
                    inputs.button(words("pocket.reload"), partial(setattr, self, "wants_reload", True), key="reload")
            kept = "kept" if is_persistent is None else "persistent" if is_persistent else "not_persistent"
            ui.text(words(f"pocket.{kept}"), "warning" if is_persistent is False else "quiet")
            backup_button(workspace, "safety_copy")
            ui.text(words(f"offline.{self.conditions['offline']}"), "quiet")
