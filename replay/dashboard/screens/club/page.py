"""The standings, and under them the statistics, over the library or an archive."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from replay.dashboard.screens.club import standings, statistics
from replay.dashboard.ties import tied
from replay.library.roster import in_two_seats, never_seated, with_people
from replay.library.rows import HandRow
from replay.library.search import matching
from replay.library.statistics import seat_frame
from replay.screens import inputs, ui
from replay.screens.parts import listing
from replay.wording.blocks import Block
from replay.workspace.workspace import Workspace

MOST_STRANGERS_NAMED = 8


def show(workspace: Workspace) -> None:
    club, words = workspace.club, workspace.words
    st.html(Path(__file__).with_suffix(".css"))
    with st.container(key="narrow"), st.container(key="club"):
        with st.spinner(words("library.indexing")):
            club.use_served_file()
        rows = club.archive.rows if club.archive else listing.library_contents(workspace).rows
        with ui.slot("counted"):
            if rows:
                _counted(workspace, rows)
            else:
                ui.text(words("club.empty"))
        with st.expander(words("club.from_a_file")):
            inputs.upload(words("club.upload"), club.use_archive, "archive_upload")


def _counted(workspace: Workspace, stored: Sequence[HandRow]) -> None:
    club, words, roster = workspace.club, workspace.words, workspace.club.roster()
    rows = with_people(stored, roster)
    _warnings(workspace, rows)
    listing.search_bar(club.browsing, rows, words)
    titles = {} if club.archive or not club.browsing.search.text else workspace.collection.sheet_titles()
    found = matching(rows, club.browsing.search, roster, titles)
    listing.how_many(club.browsing, found, len(rows), words)
    seats = seat_frame(found.rows)
    with ui.slot("standings"):
        if not seats.empty and seats.player.notna().any():
            standings.show(workspace, seats)
        elif found.rows:
            ui.text(words("club.nobody"), "warning")
    with ui.slot("statistics"):
        if not seats.empty:
            _statistics(workspace, seats, found.rows)
    with st.expander(words("club.roster")):
        typed = inputs.attribute(club, "roster_text")
        st.text_area(words("club.roster_help"), typed.value, placeholder="甲, 老甲", **tied(typed))
        inputs.button(words("club.save_roster"), club.save_roster)
        if strangers := never_seated(roster, rows):
            ui.text(words("club.never_seated", names=strangers[:MOST_STRANGERS_NAMED]), "quiet")
    if club.archive:
        with st.expander(words("club.hands")):
            _archives_hands(workspace, found.rows)


def _warnings(workspace: Workspace, rows: Sequence[HandRow]) -> None:
    club, words = workspace.club, workspace.words
    with ui.slot("warnings"):
        if club.archive:
            with ui.row("archive"):
                ui.text(words("club.from_archive"))
                inputs.button(words("club.use_library"), club.use_library)
        else:
            listing.contested(workspace, rows)
        if doubled := in_two_seats(rows):
            ui.text(words("club.two_seats", names=doubled), "warning")


def _statistics(workspace: Workspace, seats: pd.DataFrame, rows: Sequence[HandRow]) -> None:
    """Each is worked out only when its fold is open. With the filter set to one player, they are that player's."""
    words, player = workspace.words, workspace.club.browsing.search.player
    if player:
        seats = seats[seats.player == player]

    def fold(name: str, draw: Callable[[], None]) -> None:
        expander = ui.opened_fold(words(f"club.{name}"), f"club_{name}")
        if expander is not None:
            with expander:
                draw()

    def tables(name: str, blocks: Iterable[Block]) -> None:
        fold(name, lambda: ui.blocks(list(blocks) or [Block("quiet", words("club.nothing"))], words))

    if seats.payments.any() and seats.player.notna().any():
        fold("payments_over_time", partial(statistics.payments_chart, seats, words))
    tables("banking", statistics.banking_blocks(seats, words))
    tables("kitty", statistics.kitty_blocks(seats, words))
    if any(row.partners for row in rows):
        tables("partners", statistics.partner_blocks(seats, words))
    if any(row.violations for row in rows):
        tables("broken_rules", statistics.violation_blocks(rows, player, words))


def _archives_hands(workspace: Workspace, rows: Sequence[HandRow]) -> None:
    club, words = workspace.club, workspace.words
    with ui.slot("hands"):
        for row in listing.page_of(rows, club.browsing.page):
            listing.tappable(f"hand_{row.key}", listing.hand_blocks(row, words), partial(club.open, row), words)
    listing.pager(rows, inputs.attribute(club.browsing, "page", "club"), words)
