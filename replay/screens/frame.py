"""The frame round every page: the top bar, notices and the URL."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from replay.report import html
from replay.screens import inputs, ui
from replay.screens.components import address
from replay.screens.front_end import front_end
from replay.screens.parts import top_bar
from replay.workspace.workspace import Workspace

_OWN_STYLES = Path(__file__).with_name("styles")
# The screens' own rules come after those that all share, and so override them.
STYLES = (
    html.WEB / "blocks.css",
    *(_OWN_STYLES / f"{name}.css" for name in ("page", "bars", "front", "evening", "hand")),
)


def show(workspace: Workspace, show_page: Callable[[Workspace], None], passcode: str | None = None) -> None:
    """`passcode` is kept in the address."""
    top_bar.show(workspace)
    with ui.box(key="unseen"):
        front_end().extra("unseen", workspace)
        address.show(workspace, passcode)
    notices = ui.box(key="notices")
    with workspace.notices.reporting(), ui.box(key=f"page_{workspace.visit.page}"):
        show_page(workspace)
    with notices:
        _notices(workspace)


def shared_page(workspace: Workspace) -> None:
    """Each screen is imported when it is first shown."""
    import_module(f"replay.screens.{workspace.visit.page}.page").show(workspace)


def _notices(workspace: Workspace) -> None:
    notices, words = workspace.notices, workspace.words
    if not notices.blocks:
        return
    with ui.row("notice"):
        front_end().html(f"<div role='alert'>{html.blocks_html(notices.blocks, words)}</div>")
        if notices.way_back:
            inputs.button(words("form.undo"), notices.undo, key="undo_notice")
        inputs.button("✕", notices.clear, key="dismiss", type="tertiary")
