"""Where the open hand is kept: saving, undoing, and whatever waits for the visitor's word."""

from functools import partial

from replay.library.hands import Rival
from replay.record.hand import Hand
from replay.screens import inputs, ui
from replay.wording.blocks import Block
from replay.workspace.differences import difference
from replay.workspace.links import TOO_LONG, hand_link
from replay.workspace.workspace import Workspace


def warnings(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    with ui.slot("hand_warnings"):
        if open.is_deleted:
            with ui.row("deleted"):
                ui.text(words("trash.is_deleted"), "warning")
                inputs.button(words("library.restore"), workspace.collection.bring_back, open.place)
        if hand_link(workspace.visit, workspace.shelf) == TOO_LONG:
            ui.text(words("replay.too_long_for_link"), "warning")
        for rival, if_chosen in workspace.editor.rivals()[:1]:
            _collision(workspace, rival, if_chosen)


def _collision(workspace: Workspace, rival: Rival, if_chosen: Hand) -> None:
    editor, words = workspace.editor, workspace.open.words
    lines = difference(workspace.open.hand, if_chosen, words)
    with ui.box(border=True, key="collision"):
        ui.text(words("edit.collided"), "warning")
        for side, text, take_rival in (("stored", lines.first, False), ("rival", lines.second, True)):
            with ui.row(f"version_{side}"):
                ui.blocks([Block("heading", words(f"edit.{side}")), Block("plain", text)], words)
                choose = partial(editor.choose, rival, take_rival=take_rival)
                inputs.button(words(f"edit.take_{side}"), choose, key=f"once_{side}_{rival.id}")
        inputs.button(words("edit.keep_both"), editor.keep_both, rival, key=f"once_both_{rival.id}", type="tertiary")


def ways_on(workspace: Workspace) -> None:
    """For a hand that is still being recorded, or is not yet on the evening's sheet."""
    open, words = workspace.open, workspace.words
    with ui.box(horizontal=True, key="slot_ways_on"):
        if not open.is_deleted and workspace.recorder.can_take_up(open.place, open.judgement):
            inputs.button(words("recording.take_up"), workspace.recorder.take_up, open.place.hand, type="primary")
        if workspace.evening.can_add(open.place, open.judgement):
            inputs.button(words("scoring.put_on_sheet"), workspace.evening.add_kept, open.place.hand, type="primary")


def status(workspace: Workspace) -> None:
    open, editor, words = workspace.open, workspace.editor, workspace.words
    store = open.place.library.store
    with ui.box(horizontal=True, vertical_alignment="center", key="slot_keeping"):
        if store.place and not open.is_deleted:
            ui.text(words("library.kept" if store.writable else "collection.read_only"), "quiet")
        if edit := editor.last_edit():
            if editor.can_save:
                ui.text(words("library.not_kept"), "quiet")
            label = words("edit.undo", text=words(f"edit_kind.{edit.last.kind}"))
            inputs.button(label, editor.undo, edit.last.id, key=f"undo_{edit.start}")
