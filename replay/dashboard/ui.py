"""Building blocks for pages. Users' text goes through these, since Streamlit would read it as Markdown."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from replay.problems import Problem
from replay.wording.problems import problem_text
from replay.wording.words import Words


@cache
def web_source(name: str) -> str:
    return (Path(__file__).parent / "web" / name).read_text(encoding="utf-8")


def _marked(text: str) -> str:
    """Escaped, with hearts and diamonds in red."""
    return re.sub(r"[♥♦](?:10|[2-9JQKA])?", r"<span class='red'>\g<0></span>", escape(text))


def text(content: str, kind: str = "plain") -> None:
    """`kind` is plain, heading, headline, quiet, success, warning or error."""
    st.html(f"<p class='koudi-text {kind}'>{_marked(content)}</p>")


def titled(title: str, detail: str) -> None:
    st.html(f"<p class='koudi-text'><b>{escape(title)}</b></p><p class='koudi-text quiet'>{escape(detail)}</p>")


def problems(found: Iterable[Problem], words: Words) -> None:
    for problem in found:
        text(problem_text(problem, words), "error")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], bold: Callable[[int], bool] | None = None) -> None:
    def cell(value: object) -> str:
        kind = " class='number'" if isinstance(value, int | float) else ""
        return f"<td{kind}>{_marked('' if value is None else str(value))}</td>"

    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(
        f"<tr class='{'bold' if bold and bold(index) else ''}'>{''.join(map(cell, row))}</tr>"
        for index, row in enumerate(rows)
    )
    st.html(f"<div class='koudi-table'><table><tr>{head}</tr>{body}</table></div>")


def label(content: str) -> str:
    """For a widget's label. Word joiners keep emoji codes and addresses from being recognised."""
    return re.sub(
        r"[!-/:-@\[-`{-~]", lambda found: f"\\{found[0]}" + "\u2060" * (found[0] in ":.@-<"), " ".join(content.split())
    )


def switch(name: str, choices: Mapping[str, str], owner: object, attribute: str) -> None:
    """A row of tabs bound to an attribute, so that code can change it too."""
    key = f"switch_{attribute}"
    st.session_state[key] = getattr(owner, attribute)

    def chosen() -> None:
        setattr(owner, attribute, st.session_state[key] or getattr(owner, attribute))

    st.segmented_control(
        name,
        list(choices),
        format_func=choices.__getitem__,
        key=key,
        wrap=False,
        on_change=chosen,
        label_visibility="collapsed",
    )


def chart(figure: go.Figure, key: str, height: int = 220, **options: Any) -> Any:
    """Zooming is off, so that a thumb on the chart still scrolls the page."""
    figure.update_layout(height=height, margin={"l": 0, "r": 8, "t": 12, "b": 0}, dragmode=False)
    figure.update_layout(legend={"orientation": "h", "y": 1.15, "x": 0})
    figure.update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
    return st.plotly_chart(figure, key=key, config={"displayModeBar": False}, **options)


def component(name: str, scripts: str, styles: str) -> Callable[..., Any]:
    return st.components.v2.component(f"koudi_{name}", js=scripts, css=styles)
