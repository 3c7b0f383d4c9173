"""Statistics and standings, over the library or an archive."""

import pandas as pd
import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.parts import listing
from replay.dashboard.screens.club import statistics
from replay.formats.tabular import workbook_bytes
from replay.library.roster import in_two_seats, never_seated, with_people
from replay.library.rows import HandRow
from replay.library.statistics import MEASURES, Placing, seat_frame, standings
from replay.wording.blocks import Block, table_block
from replay.workspace.workspace import Workspace

MOST_STRANGERS_NAMED = 8


def show(workspace: Workspace) -> None:
    club, words = workspace.club, workspace.words
    with st.spinner(words("library.indexing")):
        club.use_served_file()
    _source(workspace)
    rows = club.archive.rows if club.archive else listing.library_contents(workspace).rows
    if not rows:
        ui.text(words("club.empty"))
        return
    if not club.archive:
        listing.contested(workspace, rows)
    roster = club.roster()
    rows = with_people(rows, roster)
    with ui.slot("two_seats"):
        if doubled := in_two_seats(rows):
            ui.text(words("club.two_seats", names=doubled), "warning")
    strangers = never_seated(roster, rows)
    rows = listing.filtered(workspace, rows)
    with ui.slot("figures"):
        _figures(workspace, rows)
        if strangers and club.view == "standings":
            ui.text(words("club.never_seated", names=strangers[:MOST_STRANGERS_NAMED]), "quiet")
    if club.view == "standings":
        _roster_editor(workspace)
    ui.text(words("club.hands"), "heading")
    listing.hands(workspace, rows, club.open)


def _source(workspace: Workspace) -> None:
    club, words = workspace.club, workspace.words
    with st.container(horizontal=True, vertical_alignment="center"):
        inputs.pills(
            inputs.attribute(club, "view"),
            words("page.club"),
            ("statistics", "standings"),
            lambda name: words(f"club.{name}"),
            required=True,
            label_visibility="collapsed",
        )
        with st.popover(words("club.from_archive" if club.archive else "club.from_library")):
            inputs.upload(words("club.upload"), club.use_archive, "archive_upload")
            if club.archive:
                inputs.button(words("club.use_library"), club.use_library)


def _figures(workspace: Workspace, rows: list[HandRow]) -> None:
    club, words = workspace.club, workspace.words
    seats, player = seat_frame(rows), club.filters.player
    if not seats.empty and player and club.view == "statistics":
        seats = seats[seats.player == player]
    if seats.empty or seats.player.isna().all():
        ui.text(words("club.nobody"), "warning")
    if seats.empty:
        return
    if club.view == "standings":
        _standings(workspace, seats)
    else:
        statistics.show(seats, rows, player, words)


def _standings(workspace: Workspace, seats: pd.DataFrame) -> None:
    club, words = workspace.club, workspace.words
    rank_by = inputs.attribute(club, "rank_by")
    inputs.pills(rank_by, words("club.rank_by"), MEASURES, lambda name: words(f"column.{name}"), required=True)
    headings = [words(f"column.{name}") for name in Placing._fields]
    lines = standings(seats, club.rank_by)
    ui.blocks([table_block(headings, lines), Block("quiet", words("club.tie_breaks"))], words)
    st.download_button(words("club.xlsx"), lambda: workbook_bytes(headings, lines), "standings.xlsx", on_click="ignore")


def _roster_editor(workspace: Workspace) -> None:
    club, words = workspace.club, workspace.words
    with st.expander(words("club.roster")):
        inputs.long_text(inputs.attribute(club, "roster_text"), words("club.roster_help"), placeholder="甲, 老甲")
        inputs.button(words("club.save_roster"), club.save_roster)
