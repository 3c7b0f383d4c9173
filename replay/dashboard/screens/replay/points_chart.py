"""The defenders' points, trick by trick."""

import plotly.graph_objects as go

from replay.dashboard import charts
from replay.record.parts import Forgotten
from replay.referee.judge import Judgement
from replay.referee.ledger import ledger
from replay.viewer.view import points_target
from replay.wording.words import Words
from replay.workspace.workspace import Workspace

DEFENDERS_COLOUR, DIG_COLOUR = "#e8890c", "#e5383b"


def show(workspace: Workspace) -> None:
    open = workspace.open
    if can_be_charted(open.judgement):
        charts.chart(points_chart(open.judgement, open.words), "points")


def can_be_charted(judgement: Judgement) -> bool:
    """A line through open points or over forgotten tricks would show more than is known."""
    has_gap = any(isinstance(trick, Forgotten) for trick in judgement.hand.tricks)
    all_known = all(trick.winner and trick.points is not None for trick in judgement.tricks)
    return bool(judgement.tricks) and all_known and not has_gap


def points_chart(judgement: Judgement, words: Words) -> go.Figure:
    totals = {0: 0}
    dug = 0
    for line in ledger(judgement):
        if line.kind == "kitty":
            dug = line.defenders or 0
        elif (line.kind != "total" and line.defenders is not None) or line.kind == "trick":
            totals[line.facts.get("trick", max(totals))] = totals[max(totals)] + (line.defenders or 0)
    last = max(totals)
    figure = go.Figure(
        layout={
            "showlegend": False,
            "xaxis_title": words("score.chart_trick"),
            "yaxis_title": words("score.chart_points"),
        }
    )
    figure.add_scatter(
        x=list(totals), y=list(totals.values()), line={"color": DEFENDERS_COLOUR}, mode="lines+markers", name=""
    )
    if dug:
        figure.add_scatter(
            x=[last, last],
            y=[totals[last], totals[last] + dug],
            line={"color": DIG_COLOUR, "width": 4},
            mode="lines+markers+text",
            text=["", f"{words('score.chart_dig')} +{dug} "],
            textposition="middle left",
            name="",
        )
    if (target := points_target(judgement)) is not None:
        figure.add_hline(
            target,
            line_dash="dash",
            line_color="#888",
            annotation_text=words("score.chart_target", target=target),
            annotation_position="top left",
        )
    figure.update_yaxes(
        range=[min(totals.values()) - 5, 1.15 * max(*totals.values(), totals[last] + dug, target or 0, 10)]
    )
    # The line starts before the first trick, which is no trick 0.
    return figure.update_xaxes(tickvals=list(range(1, last + 1, 1 if last < 14 else 2)))
