"""Who is ahead."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from replay.formats.tabular import workbook_bytes
from replay.library.statistics import MEASURES, Measure, Placing, standings
from replay.screens import inputs, ui
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words, one_line, signed
from replay.workspace.workspace import Workspace

MOST_LEADERS_NAMED = 4


def show(workspace: Workspace, seats: pd.DataFrame) -> None:
    club, words = workspace.club, workspace.words
    # A game without stakes or without levels needs no column for them.
    measures = [measure for measure in MEASURES if measure == "wins" or seats[measure].any()]
    rank_by = club.rank_by if club.rank_by in measures else measures[0]
    lines = standings(seats, rank_by)
    leaders = [one_line(line.player) for line in lines if line.rank == 1]
    headline = words("club.leader" if len(leaders) == 1 else "club.leaders", names=leaders[:MOST_LEADERS_NAMED])
    ui.blocks([Block("headline", headline), _table(lines, measures, words)], words)
    with st.container(horizontal=True, vertical_alignment="center", key="rank_by"):
        if len(measures) > 1:
            chosen = inputs.attribute(club, "rank_by")._replace(value=rank_by)
            label = words("club.rank_by")
            inputs.pills(
                chosen,
                label,
                measures,
                lambda name: words(f"club.by_{name}"),
                required=True,
                label_visibility="collapsed",
            )
        with st.popover(words("club.about_standings"), type="tertiary"):
            ui.text(words("club.tie_breaks"))
            headings = [words(f"column.{name}") for name in Placing._fields]
            st.download_button(
                words("club.xlsx"), lambda: workbook_bytes(headings, lines), "standings.xlsx", on_click="ignore"
            )


def _table(lines: Sequence[Placing], measures: Sequence[Measure], words: Words) -> Block:
    def figure(line: Placing, measure: Measure) -> object:
        if measure == "wins":
            return words("club.won_of", count=line.wins, total=line.hands)
        return signed(line.payments) if measure == "payments" else line.levels

    headings = ["#", *(words(f"column.{name}") for name in ("player", *measures))]
    rows = [(line.rank, one_line(line.player), *(figure(line, measure) for measure in measures)) for line in lines]
    return table_block(headings, rows)
