"""How the hand stood after each play."""

import plotly.graph_objects as go

from replay.analysis.choice_wording import amount, shown_sign
from replay.analysis.findings import Finding, Review
from replay.analysis.goal import Value
from replay.analysis.review_tables import measure
from replay.referee.judge import Judgement
from replay.viewer.view import points_target
from replay.wording.words import Words

EXACT_COLOUR, ESTIMATE_COLOUR, COSTLY_COLOUR = "#2a9163", "#8a8f98", "#e5383b"


def _as_seen(finding: Finding) -> Value:
    return (finding.made or finding.suggestion.candidates[0]).value


def _as_it_lay(finding: Finding) -> Value:
    assert finding.as_it_lay is not None
    values = finding.as_it_lay.values
    return values.get(finding.played or (), values[finding.as_it_lay.best])


def evaluation_chart(judgement: Judgement, review: Review, seat: int, here: Finding | None, words: Words) -> go.Figure:
    """What this player could expect after each of his plays, and the exact values. Each point carries its step."""
    sign = shown_sign(review.goal)

    def place(finding: Finding) -> float:
        steps = [at for at in review.steps if at.trick == finding.at.trick]
        return finding.at.trick + steps.index(finding.at) / 4

    figure = go.Figure(
        layout={
            "xaxis_title": words("score.chart_trick"),
            "yaxis_title": measure(review.goal, words),
            "clickmode": "event+select",
        }
    )
    solved = [each for each in review.in_order() if each.exact]
    series = (
        ("estimated", review.in_order(seat), _as_seen, {"line": {"color": ESTIMATE_COLOUR, "dash": "dot"}}),
        ("exact", solved, _as_it_lay, {"line": {"color": EXACT_COLOUR}}),
        (
            "mistake_count",
            review.mistakes(seat),
            _as_seen,
            {"marker": {"color": COSTLY_COLOUR, "size": 12, "symbol": "x"}},
        ),
    )
    for name, some, value_of, style in series:
        values = [value_of(each) for each in some]
        figure.add_scatter(
            x=[place(each) for each in some],
            y=[sign * value.mean for value in values],
            mode="lines+markers" if "line" in style else "markers",
            customdata=[[each.at] for each in some],
            hovertext=[amount(value, words, sign) for value in values],
            hoverinfo="text",
            name=words(f"review.{name}", seat=seat),
            unselected={"marker": {"opacity": 1}},
            **style,
        )
    target = points_target(judgement) if sign > 0 else judgement.contract.bid
    if target is not None:
        figure.add_hline(target, line_dash="dash", line_color="#888")
    if here:
        figure.add_vline(place(here), line_color="#3b82f6", line_width=1)
    return figure
