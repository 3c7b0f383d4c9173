"""Filters and a paged list, for any rows of hands."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from replay.library.library import Contents
from replay.library.rows import HandRow
from replay.library.search import ANY_VIOLATION, INVALID, Found
from replay.rules.seats import partner
from replay.screens import inputs, ui
from replay.screens.front_end import Box, Field, front_end
from replay.wording.blocks import Block
from replay.wording.words import Words, one_line
from replay.workspace.browsing import Browsing
from replay.workspace.workspace import Workspace

PAGE_SIZE = 10
_STYLES = Path(__file__).with_suffix(".css")
Listed = TypeVar("Listed")


def library_contents(workspace: Workspace) -> Contents:
    with front_end().progress(workspace.words("library.indexing")) as progress:
        return workspace.collection.contents(progress)


def contested(workspace: Workspace, rows: Sequence[HandRow]) -> None:
    """The library's hands that have two versions, until someone chooses."""
    words, waiting = workspace.words, set(workspace.visit.library.hands.contested())
    with ui.slot("contested"):
        for row in [row for row in rows if row.key in waiting][:PAGE_SIZE]:
            with ui.row(f"contested_{row.key}"):
                ui.text(words("edit.contested", text=title(row, words)), "warning")
                inputs.button(words("edit.choose"), workspace.collection.open_hand, row.key, key=f"choose_{row.key}")


def search_bar(browsing: Browsing, rows: Sequence[HandRow], words: Words) -> None:
    def field(part: str) -> Field[Any]:
        return Field(f"{part}_search", getattr(browsing.search, part), partial(browsing.narrow, part))

    def one_of(part: str, values: Iterable[str | None], show: Callable[[str], str] = str) -> None:
        # What is chosen stays on offer, though its last hand has been deleted.
        choices = sorted(filter(None, {*values, field(part).value}))
        if choices:
            label = words(f"search.{part}")
            inputs.select(field(part), label, choices, show, optional=True, placeholder=words("search.all"))

    ui.styles(_STYLES)
    with ui.box(horizontal=True, vertical_alignment="bottom", gap="small", key="search_bar"):
        label = words("search.text")
        inputs.text(field("text"), label, placeholder=label, label_visibility="collapsed")
        with ui.menu(words("search.filters")):
            codes = {fault.code for row in rows for fault in row.violations} | {ANY_VIOLATION, INVALID}
            one_of("player", (name for row in rows for name in row.players))
            one_of("game", (row.game for row in rows), lambda game: words(f"game.{game}"))
            one_of("tag", (tag for row in rows for tag in row.tags))
            one_of("violation", codes, lambda code: words(f"kind_of_fault.{code}"))
            for part in ("since", "until"):
                inputs.date(field(part), words(f"search.{part}"))


def how_many(browsing: Browsing, found: Found, total: int, words: Words) -> None:
    """The filters are out of sight, so this line says when they are at work."""
    ui.styles(_STYLES)
    with ui.box(horizontal=True, vertical_alignment="center", key="found"):
        if not browsing.is_narrowed:
            ui.text(words("search.total", total=total), "quiet")
            return
        key = "search.played_by" if found.players else "search.found"
        ui.text(words(key, count=len(found.rows), total=total, names=found.players))
        inputs.button(words("search.show_all"), browsing.show_all, key="show_all")


def title(row: HandRow, words: Words) -> str:
    return row.title(words.language) or row.id or words("word.untitled")


def _result(row: HandRow, words: Words) -> str:
    score, results = row.score, []
    if score.finish == "tie":
        results.append(words("finish.tie"))
    elif score.finish and row.first_out:
        seats = (row.first_out, partner(row.first_out))
        results.append(words.about(row.written_names)("match.placed", seats=seats, finish=score.finish))
    elif score.winner:
        results.append(words(f"library.{score.winner}_won"))
    elif not row.complete:
        results.append(words("recording.unfinished"))
    if score.defender_total is not None:
        results.append(words("library.points", count=score.defender_total))
    faults = None if row.status == "clean" else "⚠ " + words(f"status.{row.status}", count=len(row.violations))
    return dotted(words("word.pause").join(results), faults)


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def hand_blocks(row: HandRow, words: Words) -> list[Block]:
    players = one_line(" ".join(filter(None, row.written_names)))
    return [
        Block("heading", title(row, words)),
        Block("plain", _result(row, words)),
        Block("quiet", dotted(row.date, words(f"game.{row.game}"), players)),
    ]


def tappable(key: str, blocks: Iterable[Block], open: Callable[[], object], words: Words) -> Box:
    """A row that opens at a tap, in the slot "hands". More can be drawn at its end."""
    row = ui.row(key)
    with row:
        ui.blocks((block for block in blocks if block.text), words)
        inputs.button(words("search.open"), open, key=f"open_{key}")
    return row


def page_of(items: Sequence[Listed], page: int, size: int = PAGE_SIZE) -> Sequence[Listed]:
    start = (min(page, _pages(items, size)) - 1) * size
    return items[start : start + size]


def _pages(items: Sequence[object], size: int) -> int:
    return max(1, -(-len(items) // size))


def pager(items: Sequence[object], page: Field[int], words: Words, size: int = PAGE_SIZE) -> None:
    last = _pages(items, size)
    if last == 1:
        return
    now = min(page.value, last)
    with ui.box(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        inputs.button(words("search.previous"), page.store, now - 1, key=f"previous_{page.name}", disabled=now == 1)
        with ui.box(key=f"place_in_list_{page.name}"):
            ui.text(f"{now} / {last}")
        inputs.button(words("search.next"), page.store, now + 1, key=f"next_{page.name}", disabled=now == last)
