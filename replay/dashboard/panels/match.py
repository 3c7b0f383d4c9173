"""A match's running score sheet."""

from html import escape

import plotly.graph_objects as go
import streamlit as st

from replay.dashboard import ui
from replay.dashboard.desk import Desk
from replay.referee.match import score_sheet
from replay.report.sheet import verdict_sheet
from replay.wording.blocks import Block
from replay.wording.match import match_blocks, player_name


def show(desk: Desk) -> None:
    words, match, hands = desk.words, desk.entry.match, desk.hands
    assert match is not None
    rows = desk.remember("score_sheet", lambda: score_sheet(match))
    blocks = list(match_blocks(rows, words))
    ui.blocks(blocks, words)
    figure = go.Figure(layout={"xaxis": {"dtick": 1 + len(rows) // 12}})
    for player in rows[-1].totals:
        totals = [0, *(row.totals.get(player, 0) for row in rows)]
        figure.add_scatter(y=totals, name=escape(player_name(player, words), quote=False), mode="lines+markers")
    ui.chart(ui.with_distinct_lines(figure), "match")
    st.download_button(
        words("dispute.sheet"), lambda: verdict_sheet(hands, words), "match.html", "text/html", on_click="ignore"
    )
    ui.long_picture(
        [Block("title", words.prose(match.title) or words("match.untitled")), *blocks], words, "match_picture"
    )
