"""Each player's running total, hand by hand."""

from html import escape

import plotly.graph_objects as go

from replay.dashboard import charts
from replay.wording.match import player_name
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    rows, words = workspace.open.sheet_rows, workspace.words
    figure = go.Figure(layout={"xaxis": {"tickvals": list(range(1, len(rows) + 1, 1 + len(rows) // 12))}})
    for player in rows[-1].totals:
        totals = [0, *(row.totals.get(player, 0) for row in rows)]
        figure.add_scatter(y=totals, name=escape(player_name(player, words), quote=False), mode="lines+markers")
    charts.chart(charts.with_distinct_lines(figure), "match")
