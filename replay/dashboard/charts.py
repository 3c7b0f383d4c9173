"""What the dashboard's charts share."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

LINE_COLOURS = ("#2a9163", "#e8890c", "#3b82f6", "#e5383b", "#9467bd", "#8c564b", "#17becf", "#e377c2")


def with_distinct_lines(figure: go.Figure) -> go.Figure:
    """Partners' lines often coincide, and colour alone is not enough."""
    for index, trace in enumerate(figure.data):
        trace.update(
            line={
                "dash": ("solid", "solid", "dash", "dot")[index % 4],
                "color": LINE_COLOURS[index % len(LINE_COLOURS)],
            },
            marker_symbol=index % 5,
        )
    return figure


def chart(figure: go.Figure, key: str, height: int = 220, **options: Any) -> Any:
    """Zooming is off, so that a thumb on the chart still scrolls the page."""
    figure.update_layout(height=height, margin={"l": 0, "r": 8, "t": 12, "b": 0}, dragmode=False)
    figure.update_layout(legend={"orientation": "h", "y": 1.15, "x": 0})
    figure.update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
    return st.plotly_chart(figure, key=key, config={"displayModeBar": False}, **options)
