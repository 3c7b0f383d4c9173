"""Saved hands and sheets: search, open, import, delete and back up."""

import datetime
from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.parts import listing
from replay.dashboard.screens.library import trash
from replay.formats.paths import shown_path
from replay.formats.reading import read_upload
from replay.library.backup import backup
from replay.library.content import digest
from replay.library.roster import with_people
from replay.library.rows import HandRow
from replay.problems import Problem
from replay.record.match import MOST_HANDS
from replay.workspace.collection import ListedSheet
from replay.workspace.places import Place
from replay.workspace.workspace import Workspace

SHEETS_PER_PAGE = 4


def show(workspace: Workspace) -> None:
    words, store, collection = workspace.words, workspace.visit.library.store, workspace.collection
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
            _list(workspace, with_people(contents.rows, workspace.club.roster()))
        else:
            ui.text(words("library.empty"))
    trash.show(workspace)
    inputs.upload(words("library.import"), lambda data, name: collection.add(read_upload(data, name)), "library_upload")
    name = f"koudi-{datetime.date.today()}.zip"
    whole_library = partial(backup, workspace.visit.library)
    st.download_button(words("club.backup"), whole_library, name, "application/zip", on_click="ignore")
    inputs.upload(words("club.restore"), lambda data, _: collection.restore(data), "backup_upload", type="zip")
    if store.place:
        ui.text(words("library.folder", path=shown_path(store.place)), "quiet")


def _damaged(workspace: Workspace, damaged: Mapping[str, Sequence[Problem]]) -> None:
    words, library = workspace.words, workspace.visit.library
    for name, problems in list(damaged.items())[: listing.PAGE_SIZE]:
        with ui.row(f"damaged_{digest(name)}"):
            ui.problems(problems[:1], words)
            delete = workspace.collection.delete
            inputs.button(words("form.delete"), delete, Place(library, name), key=f"once_drop_{digest(name)}")


def _list(workspace: Workspace, all_rows: list[HandRow]) -> None:
    words, collection = workspace.words, workspace.collection
    rows = listing.filtered(workspace, all_rows)
    sheets = collection.sheets(all_rows)
    found = {row.key for row in rows}
    _sheets(workspace, [sheet for sheet in sheets if any(row.key in found for row in sheet.rows)])
    sheet_of = {row.key: sheet for sheet in sheets for row in sheet.rows}

    def delete(row: HandRow) -> None:
        sheet = sheet_of.get(row.key)
        with st.popover(words("form.delete"), type="tertiary"):
            removes = words("trash.removes_hand", text=listing.title(row, words))
            ui.text(words.sentences(removes, sheet and words("trash.leaves_sheet", text=sheet.title)))
            place = Place(workspace.visit.library, row.key)
            inputs.button(words("trash.delete_hand"), collection.delete, place, key=f"delete_{row.key}")

    listing.hands(workspace, rows, lambda row: collection.open_hand(row.key), delete)
    if 1 < len(rows) <= MOST_HANDS:
        inputs.button(words("match.from_list", count=len(rows)), collection.open_as_sheet, rows)


def _sheets(workspace: Workspace, sheets: list[ListedSheet]) -> None:
    words, collection = workspace.words, workspace.collection
    with ui.slot("sheets"):
        if not sheets:
            return
        ui.text(words("collection.sheets"), "heading")
        for sheet in listing.page_of(sheets, collection.sheets_page, SHEETS_PER_PAGE):
            with ui.row(f"sheet_{sheet.id}"):
                players = dict.fromkeys(name for row in sheet.rows for name in row.players if name)
                count = words("search.total", total=len(sheet.rows))
                ui.titled(sheet.title, " · ".join(filter(None, (count, " ".join(players)))))
                inputs.button(words("search.open"), collection.open_sheet, sheet, key=f"open_sheet_{sheet.id}")
                _delete_sheet(workspace, sheet)
        listing.pager(sheets, inputs.attribute(collection, "sheets_page"), words, SHEETS_PER_PAGE)
        ui.text(words("club.hands"), "heading")


def _delete_sheet(workspace: Workspace, sheet: ListedSheet) -> None:
    words, count = workspace.words, len(sheet.rows)
    delete = partial(workspace.collection.delete_sheet, sheet.id)
    with st.popover(words("form.delete"), type="tertiary"):
        ui.text(words("trash.removes_sheet", text=sheet.title, count=count))
        inputs.button(words("trash.sheet_only"), partial(delete, with_hands=False), key=f"unlist_{sheet.id}")
        label = words("trash.sheet_and_hands", count=count)
        inputs.button(label, partial(delete, with_hands=True), key=f"delete_sheet_{sheet.id}")
