"""Filters and a paged list, for any rows of hands."""

from collections.abc import Callable, Iterable

import streamlit as st

from replay.dashboard import forms, saving, ui
from replay.dashboard.desk import Desk
from replay.library.index import Index, read_index
from replay.library.roster import Roster, read_roster
from replay.library.rows import Row
from replay.library.search import ANY_VIOLATION, INVALID, Search, matching, players_of
from replay.library.store import Library
from replay.rules.seats import partner
from replay.wording.words import Words

PAGE_SIZE = 12


def indexed(desk: Desk, library: Library) -> Index:
    bar = st.empty()

    def progress(done: int, total: int) -> None:
        bar.progress(done / total, desk.words("library.indexing"))

    index = read_index(library, progress)
    bar.empty()
    return index


def roster(desk: Desk) -> Roster:
    with saving.reporting(desk):
        return read_roster(desk.library) if desk.library else desk.form.get("roster", Roster())
    return Roster()


def filtered(desk: Desk, rows: list[Row]) -> list[Row]:
    words = desk.words

    def one_of(name: str, values: Iterable[str], show: Callable[[str], str] = str) -> str | None:
        choices = sorted(set(values) - {""})
        binding = forms.bound(desk, f"search_{name}", None, choices)
        return st.selectbox(words(f"search.{name}"), choices, None, show, placeholder=words("search.all"), **binding)

    with st.container(horizontal=True, vertical_alignment="bottom", key="picker"):
        text = forms.text(
            desk, "search_text", words("search.text"), placeholder=words("search.text"), label_visibility="collapsed"
        )
        with st.popover(words("search.filters")):
            codes = {code for row in rows for code, _ in row["violations"]} | {ANY_VIOLATION, INVALID}
            search = Search(
                text,
                one_of("player", (name for row in rows for name in players_of(row))),
                one_of("game", (row["game"] for row in rows), lambda game: words(f"game.{game}")),
                one_of("tag", (tag for row in rows for tag in row["tags"])),
                one_of("violation", codes, lambda code: words(f"kind_of_fault.{code}")),
                st.date_input(words("search.since"), None, **forms.bound(desk, "search_since")),
                st.date_input(words("search.until"), None, **forms.bound(desk, "search_until")),
            )
    found = matching(rows, search)
    ui.text(
        words("search.found" if len(found) < len(rows) else "search.total", count=len(found), total=len(rows)), "quiet"
    )
    return found


def describe(row: Row, words: Words) -> str:
    result = None
    if row["finish"] and row["finish"] != "tie":
        result = words.about(players_of(row))(
            "match.placed", seats=(row["first_out"], partner(row["first_out"])), finish=row["finish"]
        )
    elif row["finish"] or row["winner"]:
        result = words("finish.tie" if row["finish"] else "effect.winner", side=row["winner"])
    if row["defender_total"] is not None:
        result = words("word.pause").join(
            filter(None, (result, words("figure.defender_total", count=row["defender_total"])))
        )
    faults = row["status"] != "clean" and "⚠ " + words(f"status.{row['status']}", count=len(row["violations"]))
    parts = (row["date"], words(f"game.{row['game']}"), " ".join(filter(None, players_of(row))), result, faults)
    return " · ".join(filter(None, parts))


def hands(
    desk: Desk, rows: list[Row], show: Callable[[Row], None] | None = None, delete: Callable[[str], None] | None = None
) -> None:
    """Without `show`, the rows are the library's."""
    words = desk.words
    show = show or (lambda row: desk.pick(f"lib.{row['key']}", row["number"]))
    pages = range(1, (len(rows) - 1) // PAGE_SIZE + 2)
    binding = forms.bound(desk, "list_page", 1, pages)
    start = (desk.form["list_page"] - 1) * PAGE_SIZE
    for row in rows[start : start + PAGE_SIZE]:
        name = f"{row['key']}_{row['number']}"
        with st.container(horizontal=True, vertical_alignment="center", gap="small", key=f"row_{name}"):
            ui.titled(row[f"title_{words.language}"] or row["id"] or words("word.untitled"), describe(row, words))
            st.button(
                words("search.open"),
                key=f"open_{name}",
                on_click=show,
                args=(row,),
            )
            if delete and row["number"] == 0:
                st.button(
                    words("form.delete"), key=f"delete_{name}", type="tertiary", on_click=delete, args=(row["key"],)
                )
    if len(pages) > 1:
        st.number_input(words("search.page", total=len(pages)), 1, len(pages), width=180, **binding)
