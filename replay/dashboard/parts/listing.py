"""Filters and a paged list, for any rows of hands."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.inputs import Field
from replay.library.library import Contents
from replay.library.rows import HandRow
from replay.library.search import ANY_VIOLATION, INVALID, matching
from replay.rules.seats import partner
from replay.wording.words import Words
from replay.workspace.workspace import Workspace

PAGE_SIZE = 12
Listed = TypeVar("Listed")


def library_contents(workspace: Workspace) -> Contents:
    bar = st.empty()

    def progress(done: int, total: int) -> None:
        bar.progress(done / total, workspace.words("library.indexing"))

    contents = workspace.collection.contents(progress)
    bar.empty()
    return contents


def contested(workspace: Workspace, rows: Sequence[HandRow]) -> None:
    """The library's hands that have two versions, until someone chooses."""
    words, waiting = workspace.words, set(workspace.visit.library.hands.contested())
    with ui.slot("contested"):
        for row in [row for row in rows if row.key in waiting][:PAGE_SIZE]:
            with ui.row(f"contested_{row.key}"):
                ui.text(words("edit.contested", text=title(row, words)), "warning")
                inputs.button(words("edit.choose"), workspace.collection.open_hand, row.key, key=f"choose_{row.key}")


def filtered(workspace: Workspace, rows: list[HandRow]) -> list[HandRow]:
    words, filters = workspace.words, workspace.club.filters

    def one_of(name: str, values: Iterable[str], show: Callable[[str], str] = str) -> None:
        choices = sorted(set(values) - {""})
        if getattr(filters, name) not in choices:
            setattr(filters, name, None)
        field = inputs.attribute(filters, name, "search")
        inputs.select(field, words(f"search.{name}"), choices, show, optional=True, placeholder=words("search.all"))

    with st.container(horizontal=True, vertical_alignment="bottom", key="picker"):
        label = words("search.text")
        inputs.text(inputs.attribute(filters, "text", "search"), label, placeholder=label, label_visibility="collapsed")
        with st.popover(words("search.filters")):
            codes = {fault.code for row in rows for fault in row.violations} | {ANY_VIOLATION, INVALID}
            one_of("player", (name for row in rows for name in row.players))
            one_of("game", (row.game for row in rows), lambda game: words(f"game.{game}"))
            one_of("tag", (tag for row in rows for tag in row.tags))
            one_of("violation", codes, lambda code: words(f"kind_of_fault.{code}"))
            for name in ("since", "until"):
                inputs.date(inputs.attribute(filters, name, "search"), words(f"search.{name}"))
    found = matching(rows, filters.search)
    count = words("search.found" if len(found) < len(rows) else "search.total", count=len(found), total=len(rows))
    ui.text(count, "quiet")
    return found


def title(row: HandRow, words: Words) -> str:
    return row.title(words.language) or row.id or words("word.untitled")


def describe(row: HandRow, words: Words) -> str:
    score, results = row.score, []
    if score.finish == "tie":
        results.append(words("finish.tie"))
    elif score.finish and row.first_out:
        seats = (row.first_out, partner(row.first_out))
        results.append(words.about(row.players)("match.placed", seats=seats, finish=score.finish))
    elif score.winner:
        results.append(words("effect.winner", side=score.winner))
    elif not row.complete:
        results.append(words("recording.unfinished"))
    if score.defender_total is not None:
        results.append(words("figure.defender_total", count=score.defender_total))
    faults = None if row.status == "clean" else "⚠ " + words(f"status.{row.status}", count=len(row.violations))
    players = " ".join(filter(None, row.players))
    parts = (
        str(row.date or ""),
        words(f"game.{row.game}"),
        players,
        words("word.pause").join(results),
        faults,
    )
    return " · ".join(filter(None, parts))


def page_of(items: Sequence[Listed], page: int, size: int = PAGE_SIZE) -> Sequence[Listed]:
    start = (min(page, _pages(items, size)) - 1) * size
    return items[start : start + size]


def _pages(items: Sequence[object], size: int) -> int:
    return max(1, -(-len(items) // size))


def pager(items: Sequence[object], page: Field[int], words: Words, size: int = PAGE_SIZE) -> None:
    last = _pages(items, size)
    if last > 1:
        inputs.number(page._replace(value=min(page.value, last)), words("search.page", total=last), 1, last, width=180)


def hands(
    workspace: Workspace,
    rows: list[HandRow],
    open: Callable[[HandRow], object],
    more: Callable[[HandRow], None] | None = None,
) -> None:
    """`more` draws a row's other buttons."""
    words, club = workspace.words, workspace.club
    with ui.slot("hands"):
        for row in page_of(rows, club.list_page):
            with ui.row(f"hand_{row.key}"):
                ui.titled(title(row, words), describe(row, words))
                inputs.button(words("search.open"), open, row, key=f"open_{row.key}")
                if more:
                    more(row)
    pager(rows, inputs.attribute(club, "list_page"), words)
