"""The library's two kinds of row: a lone hand, and a match."""

from functools import partial

from replay.library.listed import ListedSheet
from replay.library.rows import HandRow
from replay.screens import inputs, ui
from replay.screens.front_end import Box
from replay.screens.parts import listing
from replay.wording.blocks import Block
from replay.wording.match import player_name
from replay.wording.words import Words, signed
from replay.workspace.places import Place
from replay.workspace.shelf import sheet_title
from replay.workspace.workspace import Workspace

MOST_PLAYERS_NAMED, MOST_HANDS_NUMBERED = 8, 5


def hand(workspace: Workspace, row: HandRow) -> None:
    words, collection = workspace.words, workspace.collection
    open = partial(collection.open_hand, row.key)
    with listing.tappable(f"hand_{row.key}", listing.hand_blocks(row, words), open, words), _delete_menu(words):
        ui.text(words("trash.removes_hand", text=listing.title(row, words)))
        place = Place(workspace.visit.library, row.key)
        inputs.button(words("trash.delete_hand"), collection.delete, place, key=f"delete_{row.key}")


def sheet(workspace: Workspace, listed: ListedSheet) -> None:
    words, collection, count = workspace.words, workspace.collection, len(listed.rows)
    title = sheet_title(listed.heading, words)
    games = dict.fromkeys(words(f"game.{row.game}") for row in listed.rows)
    date = None if str(listed.date) in title else listed.date
    blocks = [
        Block("heading", title),
        Block("plain", _totals(listed, words)),
        Block("quiet", listing.dotted(date, words.listed(games), words("library.match_of", count=count))),
        Block("success", _hands_found(listed, words)),
    ]
    open, delete = partial(collection.open_sheet, listed), partial(collection.delete_sheet, listed.id)
    with listing.tappable(f"sheet_{listed.id}", blocks, open, words), _delete_menu(words):
        ui.text(words("trash.removes_sheet", text=title, count=count))
        label = words("trash.sheet_and_hands", count=count)
        inputs.button(label, partial(delete, with_hands=True), key=f"delete_sheet_{listed.id}")
        inputs.button(words("trash.sheet_only"), partial(delete, with_hands=False), key=f"unlist_{listed.id}")


def _delete_menu(words: Words) -> Box:
    return ui.menu(words("form.delete"), type="tertiary")


def _totals(listed: ListedSheet, words: Words) -> str:
    """The winner first. A game without stakes has only names."""
    totals = sorted(listed.totals().items(), key=lambda pair: -pair[1])
    has_stakes = any(any(row.score.payments or ()) for row in listed.rows)
    texts = [
        f"{player_name(player, words)}\u00a0{signed(total)}" if has_stakes else player_name(player, words)
        for player, total in totals[:MOST_PLAYERS_NAMED]
    ]
    return words.listed(texts) + ("…" if len(totals) > MOST_PLAYERS_NAMED else "")


def _hands_found(listed: ListedSheet, words: Words) -> str:
    """Nothing, if they all were."""
    if len(listed.found) == len(listed.rows):
        return ""
    found = {row.key for row in listed.found}
    numbers = [number for number, row in enumerate(listed.rows, 1) if row.key in found]
    if len(numbers) > MOST_HANDS_NUMBERED:
        return words("search.many_on_sheet", count=len(numbers), first=numbers[0])
    return words("search.some_on_sheet", numbers=numbers)
