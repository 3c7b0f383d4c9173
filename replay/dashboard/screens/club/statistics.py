"""Rates and charts over many hands."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape

import pandas as pd
import plotly.graph_objects as go

from replay.dashboard import charts
from replay.library import statistics
from replay.library.rows import HandRow
from replay.library.statistics import Rate
from replay.screens import ui
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words, signed

MOST_LISTED, MOST_CHARTED = 60, 8
# Of fewer hands, a percentage would say more than is known.
ENOUGH_HANDS = 10
# How a rate is said, by its column. In any other it is "2 of 5".
_SAID_AS = {"as_banker": "won_lost", "as_defender": "won_lost", "made": "won_lost", "wins": "won_of"}
_FINISHES = ("double", "single", "tie")


def rate_text(rate: Rate, column: str, words: Words) -> str:
    if not rate.total:
        return "—"
    key = "club." + _SAID_AS.get(column, "so_many_of")
    counted = words(key, count=rate.hits, others=rate.total - rate.hits, total=rate.total)
    return f"{counted}\n{rate.hits / rate.total:.0%}" if rate.total >= ENOUGH_HANDS else f"{counted}\u2060*"


def payments_chart(seats: pd.DataFrame, words: Words) -> None:
    if running := list(statistics.running_payments(seats).items())[:MOST_CHARTED]:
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
        charts.chart(charts.with_distinct_lines(figure).update_xaxes(ticks), "payments", 280)
        if seats.player.nunique() > MOST_CHARTED:
            ui.text(words("club.most_active", count=MOST_CHARTED), "quiet")


def _section(name: str, columns: Sequence[str], rows: Sequence[Sequence[object]], words: Words) -> Iterator[Block]:
    def said(cell: object, column: str) -> object:
        return rate_text(cell, column, words) if isinstance(cell, Rate) else cell

    if rows:
        yield Block("heading", words(f"club.{name}"))
        headings = [words(f"column.{column}") for column in columns]
        yield table_block(headings, [list(map(said, row, columns)) for row in rows[:MOST_LISTED]])
    if any(isinstance(cell, Rate) and 0 < cell.total < ENOUGH_HANDS for row in rows for cell in row):
        yield Block("quiet", words("club.too_few", count=ENOUGH_HANDS))
    if len(rows) > MOST_LISTED:
        yield Block("quiet", words("club.more", count=len(rows) - MOST_LISTED))


def _by_player(
    name: str, columns: Sequence[str], rates: Mapping[str, Mapping[str, Rate]], words: Words
) -> Iterator[Block]:
    rows = [
        (player, *(own[column] for column in columns))
        for player, own in rates.items()
        if any(own[column].total for column in columns)
    ]
    return _section(name, ("player", *columns), rows, words)


def banking_blocks(seats: pd.DataFrame, words: Words) -> Iterator[Block]:
    yield from _by_player("win_rates", ("as_banker", "as_defender"), statistics.player_rates(seats), words)
    by_bid = [(words(f"game.{game}"), bid, rate) for game, bid, rate in statistics.success_by_bid(seats)]
    yield from _section("by_bid", ("game", "bid", "made"), by_bid, words)


def kitty_blocks(seats: pd.DataFrame, words: Words) -> Iterator[Block]:
    yield from _by_player("digs", ("digs_made", "digs_suffered"), statistics.player_rates(seats), words)
    buried = [(player, round(mean), count) for player, (mean, count) in statistics.points_buried(seats).items()]
    yield from _section("buried", ("player", "mean_buried", "hands"), buried, words)


def partner_blocks(seats: pd.DataFrame, words: Words) -> Iterator[Block]:
    pairs = [(words.listed(names), rate, signed(paid)) for *names, rate, paid in statistics.partnerships(seats)]
    yield from _section("partnerships", ("partners", "wins", "payments"), pairs, words)
    placings = [
        (player, own["tie"].total, *(own[finish].hits for finish in _FINISHES))
        for player, own in statistics.player_rates(seats).items()
        if own["tie"].total
    ]
    yield from _section("placings", ("player", "hands", *_FINISHES), placings, words)
    finishes = [(words(f"finish.{name}"), rate) for name, rate in statistics.finishes(seats).items()]
    if seats.player.nunique() != 1:
        yield from _section("finishes", ("finish", "hands"), finishes, words)


def violation_blocks(rows: Sequence[HandRow], player: str | None, words: Words) -> Iterator[Block]:
    faults = [(row.players[seat - 1], code) for row in rows for code, seat in row.violations]
    faults = [(by, code) for by, code in faults if player in (None, by)]
    by_player = Counter(by for by, _ in faults if by)
    by_kind = Counter(words(f"kind_of_fault.{code}") for _, code in faults)
    yield from _section("offenders", ("player", "count"), by_player.most_common(), words)
    yield from _section("violations", ("kind", "count"), by_kind.most_common(), words)
