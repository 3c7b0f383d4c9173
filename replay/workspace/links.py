"""The URL, which is written from the workspace and restores it.

`hand` is `lib.ID` for a hand or sheet in the library, `sample.NAME` or `file.N` for a record that the server can read
again, `z.…` for one that is packed into the link, and `unsaved` for one that is too long for that. `n` is a place on
a sheet. `id` and `sheet` lead a visitor back to their own copy, with the edits made to it since.
`panel`, `step`, `line` and `seat` say what the table shows, and `player` whose review is on show.
"""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl

from replay.formats.files import is_one_record
from replay.formats.links import packed, unpacked
from replay.formats.spelling import read_number
from replay.library.content import content_of
from replay.problems import refusal
from replay.record.hand import Hand
from replay.rules.seats import SEATS
from replay.workspace.places import Place, settled, since_restart
from replay.workspace.shelf import Given, Shelf
from replay.workspace.visit import Page, Visit

LONGEST_LINK = 7000
TOO_LONG = "unsaved"
# A longer match never fits, and packing it to find that out is slow.
_MOST_PLAYS_PACKED = 5000
_PASTED_LINK = re.compile(r"https?://[!-~]{1,500}[?#]([\w%=&.+~*-]+)", re.ASCII)


def link_of(visit: Visit, shelf: Shelf) -> dict[str, str]:
    """Another page's link names the open hand, so that a reload keeps it; but not where that would give it away."""
    fields: dict[str, str | None] = {"page": visit.page, "lang": visit.language}
    leaves_it_out = shelf.is_untouched or visit.page in ("play", "puzzle") or visit.features.is_on_the_phone
    if visit.page == "replay" or not leaves_it_out:
        fields |= _hand_fields(visit, shelf)
    return {name: value for name, value in fields.items() if value}


def _hand_fields(visit: Visit, shelf: Shelf) -> dict[str, str | None]:
    open = shelf.open
    place, cursor = open.place, open.cursor
    link = hand_link(visit, shelf)
    is_stored = link.startswith("lib.")
    return {
        "hand": link,
        "n": str(open.number) if open.number > 1 else None,
        "id": place.hand if place.sheet or not is_stored else None,
        "sheet": None if is_stored else place.sheet,
        "panel": open.panel,
        "step": str(cursor.step),
        "line": cursor.line,
        "seat": str(cursor.viewer) if cursor.viewer else None,
        "player": str(open.reviewed_seat) if open.reviewed_seat else None,
    }


def screen_of(visit: Visit, shelf: Shelf) -> str:
    """Each change of this is a place that Back returns to. A step, an edit or the language is none."""
    if visit.page != "replay":
        return visit.page
    return f"hand {shelf.open.openings} {shelf.open.panel}"


def hand_link(visit: Visit, shelf: Shelf) -> str:
    open, given = shelf.open, shelf.as_given
    by_id = None if open.place.library.store.place is None else f"lib.{open.place.sheet or open.place.hand}"
    if by_id and not visit.features.is_on_the_phone:
        return by_id
    if given and given.link and not by_id:
        return given.link
    return open.remember_for_record("link", lambda: holding(open.record)) or by_id or TOO_LONG


def holding(record: Sequence[Hand]) -> str | None:
    """The `hand` of a link that needs no library. None if the record is too long for one."""
    if 4 * sum(len(hand.tricks) for hand in record) > _MOST_PLAYS_PACKED:
        return None
    link = f"z.{packed(record)}"
    return link if len(link) <= LONGEST_LINK else None


def link_in(text: str) -> dict[str, str] | None:
    """The fields of the first link in a text that holds a hand or a table's rules, whichever site it leads to."""
    for found in _PASTED_LINK.finditer(text):
        fields = dict(parse_qsl(found[1].rstrip(".")))
        if fields.get("page") == "house_rules" and "game" in fields:
            return {name: value for name, value in fields.items() if name in ("page", "game", "rules")}
        if fields.get("hand", "").startswith(("z.", "sample.")):
            return fields | {"page": "replay"}
    return None


def follow_link(visit: Visit, shelf: Shelf, query: Mapping[str, str]) -> None:
    page = _page_in(visit, query)
    if "hand" in query and not _open_linked(visit, shelf, query) and page == "replay":
        page = "home"
    visit.page = page or visit.page


def go_back_to(visit: Visit, shelf: Shelf, query: Mapping[str, str]) -> None:
    """Back or Forward. On the way to another page, the hand that was open last stays the open one."""
    visit.notices.clear()
    page = _page_in(visit, query) or "home"
    if page != "replay":
        visit.page = page
        return
    follow_link(visit, shelf, _as_reopened(visit, query))


def _as_reopened(visit: Visit, query: Mapping[str, str]) -> Mapping[str, str]:
    """After a restart, the history still holds earlier versions of a hand whose latest has been reopened."""
    hand_id = query.get("id", "")
    named = _own_copy(visit, hand_id, None) or Place(visit.scratch, hand_id)
    latest = since_restart(visit, named)
    if latest == named:
        return query
    return {**query, "hand": TOO_LONG, "id": latest.hand, "sheet": latest.sheet or ""}


def _page_in(visit: Visit, query: Mapping[str, str]) -> Page | None:
    named = next((page for page in visit.features.pages if page == query.get("page")), None)
    return named or ("replay" if "hand" in query else None)


def _open_linked(visit: Visit, shelf: Shelf, query: Mapping[str, str]) -> bool:
    open, number = shelf.open, read_number(query.get("n", "")) or None
    with visit.notices.reporting():
        if not _show_linked(visit, shelf, query, number):
            visit.notices.say(visit.words("app.bad_link"), "warning")
            return False
        if number is None and _names_open_match(shelf, query["hand"]):
            open.panel = "match"
        open.panel = next((panel for panel in open.panels if panel == query.get("panel")), open.panel)
        open.seek(read_number(query.get("step", "")) or 0, query.get("line", ""))
        seat = read_number(query.get("seat", ""))
        open.look_from(seat if seat in SEATS else 0)
        player = read_number(query.get("player", ""))
        open.reviewed_seat = player if player in SEATS else None
        return True
    return False


def _names_open_match(shelf: Shelf, link: str) -> bool:
    """A link to one library hand opens on that hand, even if it has joined a sheet."""
    names_one_hand = link.startswith("lib.") and link != f"lib.{shelf.open.place.sheet}"
    return shelf.open.match is not None and not names_one_hand


def _show_linked(visit: Visit, shelf: Shelf, query: Mapping[str, str], number: int | None) -> bool:
    link, hand_id = query["hand"], query.get("id", "")
    if link.startswith("lib."):
        shelf.open.show(_in_library(visit, link.removeprefix("lib."), number or 1, hand_id))
        return True
    given = shelf.linked(link) or _unpacked(link)
    own = _own_copy(visit, hand_id, query.get("sheet"))
    if own and link == TOO_LONG:
        shelf.open.show(own)
    elif own and given and _is_a_version_of(given, number or 1, own):
        shelf.show_as_given(given, own)
    elif given:
        shelf.show(given, number or 1)
        if hand_id and not given.link:
            visit.visitor.reopened[hand_id] = shelf.open.place.hand
    return bool(given or (own and link == TOO_LONG))


def _in_library(visit: Visit, key: str, number: int, hand_id: str) -> Place:
    library = visit.library
    address = library.locate(key, number)
    if address is None:
        raise refusal("not_in_library")
    if library.hands.exists(hand_id):
        return Place(library, hand_id, key)
    return Place(library, *address)


def _unpacked(link: str) -> Given | None:
    entries = unpacked(link.removeprefix("z.")) if link.startswith("z.") else ()
    return Given(entries) if is_one_record(entries) else None


def _own_copy(visit: Visit, hand_id: str, sheet_id: str | None) -> Place | None:
    for library in (visit.scratch, visit.own):
        if library.hands.exists(hand_id):
            place = settled(visit, Place(library, hand_id, sheet_id))
            return place if place.library.hands.exists(place.hand) else None
    return None


def _is_a_version_of(given: Given, number: int, own: Place) -> bool:
    """A link from someone else may hold edits that this visitor's copy has never had."""
    hands, sheet = given.hands, own.sheet and own.library.sheets.find(own.sheet)
    ids = [id for id in sheet.hands if own.library.hands.exists(id)] if sheet else [own.hand]
    if number > len(hands) or len(hands) > len(ids):
        return False
    # The link lacks any hand that had been taken off the sheet.
    histories = (own.library.hands.history(id) for id in ids)
    return all(any(history.has_known(content_of(hand)) for history in histories) for hand in hands)
