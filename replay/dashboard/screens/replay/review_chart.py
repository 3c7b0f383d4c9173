"""How the hand stood after each play."""

import plotly.graph_objects as go

from replay.analysis import review_wording
from replay.analysis.findings import Finding, Review
from replay.referee.judge import Judgement
from replay.viewer.view import points_target
from replay.wording.words import Words

EXACT_COLOUR, ESTIMATE_COLOUR, COSTLY_COLOUR = "#2a9163", "#8a8f98", "#e5383b"


def evaluation_chart(judgement: Judgement, review: Review, here: Finding | None, words: Words) -> go.Figure:
    """Each point carries its step."""
    sign = review_wording.shown_sign(review)
    findings, costly = review.in_order(), review.turning_points()

    def place(finding: Finding) -> float:
        steps = [at for at in review.steps if at.trick == finding.at.trick]
        return finding.at.trick + steps.index(finding.at) / 4

    figure = go.Figure(
        layout={
            "xaxis_title": words("score.chart_trick"),
            "yaxis_title": review_wording.measure(review, words),
            "clickmode": "event+select",
        }
    )
    series = (
        (
            "estimated",
            [each for each in findings if not each.exact],
            {"line": {"color": ESTIMATE_COLOUR, "dash": "dot"}, "mode": "lines+markers"},
        ),
        (
            "exact",
            [each for each in findings if each.exact],
            {"line": {"color": EXACT_COLOUR}, "mode": "lines+markers"},
        ),
        ("turning_points", costly, {"marker": {"color": COSTLY_COLOUR, "size": 12, "symbol": "x"}, "mode": "markers"}),
    )
    for name, some, style in series:
        values = [each.options.get(each.played or (), each.options[each.best]) for each in some]
        figure.add_scatter(
            x=[place(each) for each in some],
            y=[sign * value.mean for value in values],
            error_y={
                "array": [value.margin for value in values],
                "visible": name == "estimated",
                "width": 0,
                "thickness": 1,
            },
            customdata=[[each.at] for each in some],
            hovertext=[review_wording.amount(value, words, sign) for value in values],
            hoverinfo="text",
            name=words(f"review.{name}"),
            unselected={"marker": {"opacity": 1}},
            **style,
        )
    target = points_target(judgement) if sign > 0 else judgement.contract.bid
    if target is not None:
        figure.add_hline(target, line_dash="dash", line_color="#888")
    if here:
        figure.add_vline(place(here), line_color="#3b82f6", line_width=1)
    return figure
