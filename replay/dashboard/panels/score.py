"""The result, the broken rules, the chart and the ledger."""

from collections.abc import Callable

import plotly.graph_objects as go
import streamlit as st

from replay.dashboard import board, ui
from replay.dashboard.desk import Desk
from replay.formats.reading import Entry
from replay.formats.tabular import csv_bytes
from replay.referee.judge import Judgement
from replay.referee.ledger import ledger
from replay.rules.options import Rules
from replay.table.frames import step_of
from replay.table.view import points_target
from replay.wording import verdict
from replay.wording.problems import surplus_hints
from replay.wording.rules import fixed_rulings, rule_rows
from replay.wording.words import Words

DEFENDERS_COLOUR, DIG_COLOUR = "#e8890c", "#e5383b"


def show(desk: Desk) -> None:
    judgement, words = desk.judgement, desk.hand_words
    ui.text(verdict.headline(judgement, words), "headline")
    show_faults(judgement, words, desk.shelf[desk.ref], lambda at: board.seek_to(desk, at))
    if judgement.tricks:
        ui.chart(points_chart(judgement, words), "points")
    show_ledger(judgement, words)
    if rows := verdict.ledger_rows(judgement, words):
        st.download_button(
            words("score.csv"),
            csv_bytes(verdict.ledger_headings(words), rows),
            "ledger.csv",
            "text/csv",
            on_click="ignore",
        )
    with st.expander(words("score.rules")):
        show_rules(judgement.hand.game, judgement.rules, words)


def show_faults(judgement: Judgement, words: Words, entry: Entry, go_to: Callable[[str], None] | None = None) -> None:
    ui.problems(map(entry.place, judgement.errors), words)
    for hint in surplus_hints(judgement, words):
        ui.text(hint, "warning")
    if judgement.status == "clean":
        ui.text(verdict.status_text(judgement, words), "success")
    for index, violation in enumerate(judgement.violations):
        with st.container(horizontal=True, vertical_alignment="center"):
            ui.text(verdict.located_violation(violation, words), "error")
            if go_to:
                st.button(words("score.show"), key=f"show_{index}", on_click=go_to, args=(step_of(violation),))


def show_ledger(judgement: Judgement, words: Words) -> None:
    if lines := ledger(judgement):
        rows = verdict.ledger_rows(judgement, words)
        ui.table(verdict.ledger_headings(words), rows, bold=lambda index: lines[index].kind == "total")
    for remark in verdict.remarks(judgement, words):
        ui.text(remark, "warning")


def show_rules(game: str, rules: Rules, words: Words) -> None:
    headings = [words(f"heading.{name}") for name in ("rule", "value", "source")]
    ui.table(
        headings, [(row.name, row.meaning, words(f"source.{row.source}")) for row in rule_rows(game, rules, words)]
    )
    ui.text(words("heading.rulings"), "heading")
    ui.text("\n".join(fixed_rulings(rules, words)), "quiet")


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
    return figure.update_xaxes(dtick=1 if last < 14 else 2)
