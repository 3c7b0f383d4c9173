"""What the panels' forms share."""

from collections.abc import Callable
from typing import Any

from replay.screens import inputs, ui
from replay.screens.front_end import Field
from replay.workspace.drafts import Draft
from replay.workspace.workspace import Workspace


def field(draft: Draft[Any], name: str) -> Field[Any]:
    return inputs.attribute(draft.form, name, draft.id)


def correction_button(workspace: Workspace, draft: Draft[Any], label: str | None = None) -> None:
    """Its notice gives the hand's new result."""
    editor = workspace.editor
    label = label or workspace.words("correct.apply")
    inputs.button(label, editor.apply, draft, "correction", editor.result_text, key=f"apply_{draft.id}")


def removable(workspace: Workspace, text: str, key: str, remove: Callable[[], object]) -> None:
    """`key` must name the very thing, since another takes its place on the page."""
    with ui.row(key):
        ui.text(text)
        inputs.button(workspace.words("form.delete"), remove, key=f"once_remove_{key}", type="tertiary")
