"""The open hand's earlier versions."""

from functools import partial

from replay.formats.files import dumps
from replay.screens import inputs, ui
from replay.screens.parts import listing
from replay.wording.blocks import Block
from replay.workspace.differences import difference
from replay.workspace.versions import earlier_versions
from replay.workspace.workspace import Workspace

VERSIONS_PER_PAGE = 5


def show(workspace: Workspace) -> None:
    open, editor, words = workspace.open, workspace.editor, workspace.open.words
    fold = ui.opened_fold(words("edit.versions"), "versions")
    if fold is None:
        return
    versions = earlier_versions(open.place.library.hands.history(open.place.hand))
    with fold:
        if not versions:
            ui.text(words("edit.no_versions"), "quiet")
        for place, version in enumerate(listing.page_of(versions, editor.versions_page, VERSIONS_PER_PAGE)):
            hand, key = version.hand, f"{len(versions)}_{editor.versions_page}_{place}"
            why = (
                words("edit.before", text=words(f"edit_kind.{version.kind}"))
                if version.kind
                else words("edit.set_aside")
            )
            lines = difference(hand, open.hand, words).first
            ui.blocks(
                [Block("heading", f"{version.when.astimezone():%Y-%m-%d %H:%M} · {why}"), Block("plain", lines)], words
            )
            with ui.box(horizontal=True):
                inputs.button(words("edit.go_back"), editor.go_back_to, hand, key=f"once_version_{key}")
                as_file = partial(dumps, workspace.sharing.as_shared(hand))
                inputs.download(words("share.json"), as_file, "hand.json", "application/json", key=f"file_{key}")
        listing.pager(versions, inputs.attribute(editor, "versions_page"), words, VERSIONS_PER_PAGE)
