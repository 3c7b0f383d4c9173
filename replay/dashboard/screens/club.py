"""Statistics and standings, over the library or an archive."""

from collections import Counter
from collections.abc import Iterator
from html import escape

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from replay.dashboard import archive, forms, listing, saving, ui
from replay.dashboard.desk import Desk
from replay.formats.tabular import workbook_bytes
from replay.library import statistics
from replay.library.identity import counted_once
from replay.library.roster import Roster, in_two_seats, never_seated, roster_from_text, save_roster, with_people
from replay.library.rows import Row
from replay.library.statistics import Rate
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words

MOST_LISTED, MOST_CHARTED = 60, 8


def show(desk: Desk) -> None:
    words = desk.words
    with st.container(horizontal=True, vertical_alignment="center"):
        view = forms.pills(
            desk,
            "club_view",
            words("page.club"),
            ("statistics", "standings"),
            lambda name: words(f"club.{name}"),
            "statistics",
            label_visibility="collapsed",
        )
        opened = archive.picker(desk)
    rows = opened.rows if opened else listing.indexed(desk, desk.library).rows if desk.library else []
    if not rows:
        ui.text(words("club.empty"))
        return
    roster, saved = listing.roster(desk), len(rows)
    rows = with_people(counted_once(rows), roster)
    if repeats := saved - len(rows):
        ui.text(words("club.counted_once", count=repeats), "quiet")
    if doubled := in_two_seats(rows):
        ui.text(words("club.two_seats", names=doubled), "warning")
    strangers = never_seated(roster, rows)
    rows = listing.filtered(desk, rows)
    seats = statistics.seat_frame(rows)
    if not seats.empty and (player := desk.form.get("search_player")) and view == "statistics":
        seats = seats[seats.player == player]
    if seats.empty or seats.player.isna().all():
        ui.text(words("club.nobody"), "warning")
    if view == "standings":
        if not seats.empty:
            _standings(desk, seats)
        if strangers:
            ui.text(words("club.never_seated", names=strangers[:MOST_CHARTED]), "quiet")
        _roster_editor(desk, roster)
    elif not seats.empty:
        _statistics(desk, seats, rows)
    ui.text(words("club.hands"), "heading")
    listing.hands(desk, rows, (lambda row: opened.show(desk, row)) if opened else None)


def _roster_editor(desk: Desk, roster: Roster) -> None:
    words = desk.words
    with st.expander(words("club.roster")), st.form("roster", border=False):
        text = st.text_area(words("club.roster_help"), roster.as_text(), placeholder="甲, 老甲")
        if st.form_submit_button(words("club.save_roster")):
            with saving.reporting(desk):
                desk.form["roster"] = roster_from_text(text)
                if desk.library:
                    save_roster(desk.library, desk.form["roster"])
            st.rerun()


def _standings(desk: Desk, seats: pd.DataFrame) -> None:
    words = desk.words
    by = forms.pills(
        desk,
        "rank_by",
        words("club.rank_by"),
        statistics.MEASURES,
        lambda name: words(f"column.{name}"),
        statistics.MEASURES[0],
    )
    table = statistics.league_table(seats, by)
    headings, rows = [words(f"column.{name}") for name in table.columns], table.to_numpy().tolist()
    ui.blocks([table_block(headings, rows), Block("quiet", words("club.tie_breaks"))], words)
    st.download_button(words("club.xlsx"), lambda: workbook_bytes(headings, rows), "standings.xlsx", on_click="ignore")


def _rate(rate: Rate) -> str:
    if not rate.total:
        return "—"
    low, high = rate.interval
    return f"{rate.hits / rate.total:.0%} {rate.hits}/{rate.total} ({100 * low:.0f}\u2060–\u2060{high:.0%})"


def _statistics(desk: Desk, seats: pd.DataFrame, rows: list[Row]) -> None:
    words = desk.words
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
        if len(steps) < 5 and (
            not isinstance(steps[0], str) or (pd.Timestamp(steps[-1]) - pd.Timestamp(steps[0])).days < 5
        ):
            ticks["tickvals"] = steps
        ui.chart(ui.with_distinct_lines(figure).update_xaxes(ticks), "payments", 280)
    ui.text(words("club.how_to_read"), "quiet")
    left, right = st.columns(2, gap="medium")
    with left:
        ui.blocks(_player_blocks(seats, words), words)
    with right:
        ui.blocks(_club_blocks(seats, rows, desk.form.get("search_player"), words), words)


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


def _club_blocks(seats: pd.DataFrame, rows: list[Row], player: str | None, words: Words) -> Iterator[Block]:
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
    faults = Counter(
        code for row in rows for code, seat in row["violations"] if player in (None, row[f"player_{seat}"])
    )
    yield from _section(
        "violations",
        ("kind", "count"),
        [(words(f"kind_of_fault.{code}"), count) for code, count in faults.most_common()],
        words,
    )
