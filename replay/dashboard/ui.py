"""Building blocks for pages. Users' text goes through these, since Streamlit would read it as Markdown."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from replay.problems import Problem
from replay.report import html
from replay.wording.blocks import Block, Kind
from replay.wording.problems import problem_text
from replay.wording.words import Words

LINE_COLOURS = ("#2a9163", "#e8890c", "#3b82f6", "#e5383b", "#9467bd", "#8c564b", "#17becf", "#e377c2")


def blocks(found: Iterable[Block], words: Words) -> None:
    if found := list(found):
        st.html(html.blocks_html(found, words))


def text(content: str, kind: Kind = "plain") -> None:
    blocks([Block(kind, content)], Words("en"))


def problems(found: Iterable[Problem], words: Words, *, with_path: bool = True) -> None:
    """A form's user never saw the record's field names, so forms leave the path out."""
    blocks(
        (
            Block("error", problem_text(problem if with_path else replace(problem, path=None), words))
            for problem in found
        ),
        words,
    )


def row(name: str) -> DeltaGenerator:
    """Some text, with buttons after it."""
    return st.container(horizontal=True, vertical_alignment="center", gap="small", key=f"row_{name}")


def slot(name: str) -> DeltaGenerator:
    """For what comes and goes. Without it, whatever follows would move, and a fold that moves closes."""
    return st.container(key=f"slot_{name}")


def opened_fold(title: str, name: str) -> DeltaGenerator | None:
    """A fold whose content is slow to make. None while it is closed."""
    fold = st.expander(title, key=f"fold_{name}", on_change="rerun")
    return fold if fold.open else None


def label(content: str) -> str:
    """For a widget's label. Word joiners keep emoji codes and addresses from being recognised."""
    return re.sub(
        r"[!-/:-@\[-`{-~]", lambda found: f"\\{found[0]}" + "\u2060" * (found[0] in ":.@-<"), " ".join(content.split())
    )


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
