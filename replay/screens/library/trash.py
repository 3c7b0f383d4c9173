"""What has been deleted."""

from replay.library.content import digest
from replay.screens import inputs, ui
from replay.screens.parts import listing
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    words, collection = workspace.words, workspace.collection
    contents = workspace.visit.library.trash.contents()
    with ui.slot("trash"):
        if not contents:
            return
        with ui.fold(words("library.trash")):
            for deleted in listing.page_of(contents, collection.trash_page):
                key = digest(deleted)
                with ui.row(f"deleted_{key}"):
                    ui.text(collection.title(deleted))
                    inputs.button(words("library.restore"), collection.put_back, deleted, key=f"once_restore_{key}")
            listing.pager(contents, inputs.attribute(collection, "trash_page"), words)
            with ui.menu(words("trash.empty")):
                ui.text(words("trash.empty_warning", count=len(contents)), "warning")
                inputs.button(words("trash.destroy"), collection.empty_trash, contents, key=f"empty_{digest(contents)}")
