"""Saved hands and sheets: search, open, import, delete and back up."""

import datetime
from collections.abc import Mapping, Sequence
from functools import partial

from replay.formats.paths import shown_path
from replay.formats.reading import read_upload
from replay.library.backup import backup
from replay.library.content import digest
from replay.library.listed import ListedSheet
from replay.library.roster import with_people
from replay.library.rows import HandRow
from replay.problems import Problem
from replay.record.match import MOST_HANDS
from replay.screens import inputs, ui
from replay.screens.front_end import front_end
from replay.screens.library import rows, trash
from replay.screens.parts import listing
from replay.workspace.places import Place
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    words, store = workspace.words, workspace.visit.library.store
    with ui.box(key="narrow"):
        contents = listing.library_contents(workspace)
        with ui.slot("warnings"):
            if store.place is None:
                ui.text(words("library.off"), "quiet")
            elif not store.writable:
                ui.text(words("collection.read_only"), "warning")
            _damaged(workspace, contents.damaged)
        listing.contested(workspace, contents.rows)
        with ui.slot("list"):
            if contents.rows:
                _list(workspace, contents.rows)
            else:
                ui.text(words("library.empty"))
        trash.show(workspace)
        front_end().extra("storage", workspace)
        with ui.fold(words("library.files")):
            _files(workspace)


def _list(workspace: Workspace, stored: Sequence[HandRow]) -> None:
    words, collection, roster = workspace.words, workspace.collection, workspace.club.roster()
    browsing, all_rows = collection.browsing, with_people(stored, roster)
    listing.search_bar(browsing, all_rows, words)
    items, found = collection.listing(all_rows, roster)
    listing.how_many(browsing, found, len(all_rows), words)
    with ui.slot("hands"):
        for item in listing.page_of(items, browsing.page):
            if isinstance(item, ListedSheet):
                rows.sheet(workspace, item)
            else:
                rows.hand(workspace, item)
    listing.pager(items, inputs.attribute(browsing, "page", "library"), words)
    if len(items) > 1 and len(found.rows) <= MOST_HANDS:
        label = words("library.as_one_match", count=len(found.rows))
        inputs.button(label, collection.open_as_sheet, found.rows, type="tertiary")


def backup_button(workspace: Workspace, key: str) -> None:
    name, contents = f"koudi-{datetime.date.today()}.zip", partial(backup, workspace.visit.library)
    inputs.download(workspace.words("club.backup"), contents, name, "application/zip", key=key)


def _files(workspace: Workspace) -> None:
    words, collection, library = workspace.words, workspace.collection, workspace.visit.library
    inputs.upload(words("library.import"), lambda data, name: collection.add(read_upload(data, name)), "library_upload")
    backup_button(workspace, "backup")
    if workspace.sharing.hides_names:
        ui.text(words("library.backup_has_names"), "quiet")
    inputs.upload(words("club.restore"), lambda data, _: collection.restore(data), "backup_upload", "zip")
    if library.store.place and not workspace.visit.features.is_on_the_phone:
        ui.text(words("library.folder", path=shown_path(library.store.place)), "quiet")


def _damaged(workspace: Workspace, damaged: Mapping[str, Sequence[Problem]]) -> None:
    words, library = workspace.words, workspace.visit.library
    for name, problems in list(damaged.items())[: listing.PAGE_SIZE]:
        with ui.row(f"damaged_{digest(name)}"):
            ui.problems(problems[:1], words)
            delete = workspace.collection.delete
            inputs.button(words("form.delete"), delete, Place(library, name), key=f"once_drop_{digest(name)}")
