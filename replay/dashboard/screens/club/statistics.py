"""Rates and charts over many hands."""

from collections import Counter
from collections.abc import Iterator
from html import escape

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from replay.dashboard import ui
from replay.library import statistics
from replay.library.rows import HandRow
from replay.library.statistics import Rate
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words

MOST_LISTED, MOST_CHARTED = 60, 8


def _rate(rate: Rate) -> str:
    if not rate.total:
        return "—"
    low, high = rate.interval
    return f"{rate.hits / rate.total:.0%} {rate.hits}/{rate.total} ({100 * low:.0f}\u2060–\u2060{high:.0%})"


def _payments_chart(seats: pd.DataFrame, words: Words) -> None:
    if running := list(statistics.running_payments(seats).items())[:MOST_CHARTED]:
        ui.text(words("club.payments_over_time"), "heading")
        figure = go.Figure(layout={"showlegend": True})
        for player, totals in running:
            figure.add_scatter(
                x=list(totals.index),
                y=list(totals),
                name=escape(player, quote=False),
                mode="lines" if len(totals) > 30 else "lines+markers",
            )
        steps = sorted({step for _, totals in running for step in totals.index})
        # Left to itself, Plotly would put hours between a few days, or halves between a few hands.
        ticks: dict[str, object] = {"tickformat": "%Y-%m-%d" if isinstance(steps[0], str) else "d", "nticks": 4}
        spans_days = isinstance(steps[0], str) and (pd.Timestamp(steps[-1]) - pd.Timestamp(steps[0])).days >= 5
        if len(steps) < 5 and not spans_days:
            ticks["tickvals"] = steps
        ui.chart(ui.with_distinct_lines(figure).update_xaxes(ticks), "payments", 280)


def show(seats: pd.DataFrame, rows: list[HandRow], player: str | None, words: Words) -> None:
    _payments_chart(seats, words)
    ui.text(words("club.how_to_read"), "quiet")
    left, right = st.columns(2, gap="medium")
    with left:
        ui.blocks(_player_blocks(seats, words), words)
    with right:
        ui.blocks(_club_blocks(seats, rows, player, words), words)


def _section(name: str, columns: tuple[str, ...], rows: list[tuple[object, ...]], words: Words) -> Iterator[Block]:
    if rows:
        yield Block("heading", words(f"club.{name}"))
        yield table_block([words(f"column.{column}") for column in columns], rows[:MOST_LISTED])
    if len(rows) > MOST_LISTED:
        yield Block("quiet", words("club.more", count=len(rows) - MOST_LISTED))


def _player_blocks(seats: pd.DataFrame, words: Words) -> Iterator[Block]:
    rates, buried = statistics.player_rates(seats), statistics.points_buried(seats)
    groups = {
        "win_rates": ("as_banker", "as_defender"),
        "digs": ("digs_made", "digs_suffered"),
        "placings": ("double", "single", "tie"),
    }
    for name, columns in groups.items():
        rows: list[tuple[object, ...]] = [
            (player, *(_rate(own[column]) for column in columns))
            for player, own in rates.items()
            if any(own[column].total for column in columns)
        ]
        yield from _section(name, ("player", *columns), rows, words)
    yield from _section(
        "buried",
        ("player", "mean_buried", "hands"),
        [(player, round(mean, 1), count) for player, (mean, count) in buried.items()],
        words,
    )


def _club_blocks(seats: pd.DataFrame, rows: list[HandRow], player: str | None, words: Words) -> Iterator[Block]:
    by_bid = statistics.success_by_bid(seats)
    yield from _section(
        "by_bid",
        ("game", "bid", "made"),
        [(words(f"game.{game}"), bid, _rate(rate)) for game, bid, rate in by_bid],
        words,
    )
    if not player:
        yield from _section(
            "finishes",
            ("finish", "share"),
            [(words(f"finish.{name}"), _rate(rate)) for name, rate in statistics.finishes(seats).items()],
            words,
        )
    pairs = statistics.partnerships(seats)
    yield from _section(
        "partnerships",
        ("partners", "win_rate", "payments"),
        [(words.listed(names), _rate(rate), paid) for *names, rate, paid in pairs],
        words,
    )
    faults = Counter(code for row in rows for code, seat in row.violations if player in (None, row.players[seat - 1]))
    yield from _section(
        "violations",
        ("kind", "count"),
        [(words(f"kind_of_fault.{code}"), count) for code, count in faults.most_common()],
        words,
    )
