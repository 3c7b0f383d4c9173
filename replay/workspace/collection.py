"""The library as a whole: its list, importing, deleting, the trash and backups."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from replay.formats.paths import shown_path
from replay.formats.reading import Entry
from replay.library import layout
from replay.library.backup import restore
from replay.library.content import digest
from replay.library.files import SUFFIX
from replay.library.index import Progress, entries_in
from replay.library.library import Contents, Library
from replay.library.listed import ListedSheet, one_list, sheet_titles
from replay.library.roster import Roster
from replay.library.rows import HandRow, in_playing_order
from replay.library.search import Found, matching
from replay.library.sheets import Sheet
from replay.library.trash import Deleted
from replay.problems import RecordError
from replay.wording import verdict
from replay.workspace.arrivals import tell_of
from replay.workspace.browsing import Browsing
from replay.workspace.places import Place, settled
from replay.workspace.shelf import Shelf, sheet_title
from replay.workspace.visit import Visit


class Listing(NamedTuple):
    """`items` is the list as it is shown, and `found` the hands in it."""

    items: list[HandRow | ListedSheet]
    found: Found


class Collection:
    def __init__(self, visit: Visit, shelf: Shelf) -> None:
        self._visit = visit
        self._library = visit.library
        self._shelf = shelf
        self.browsing = Browsing()
        self.trash_page = 1

    def contents(self, progress: Progress | None = None) -> Contents:
        with self._visit.notices.reporting():
            return self._library.contents(progress)
        return Contents([], {})

    def listing(self, rows: Sequence[HandRow], roster: Roster) -> Listing:
        """What the search finds among the library's rows, which come from `with_people`."""
        sheets = self._library.sheets.all()
        found = matching(rows, self.browsing.search, roster, sheet_titles(sheets))
        return Listing(one_list(rows, found.rows, sheets), found)

    def sheet_titles(self) -> dict[str, str]:
        return sheet_titles(self._library.sheets.all())

    def open_hand(self, hand_id: str) -> None:
        with self._visit.notices.action():
            self._shelf.open.show(Place(self._library, hand_id))

    def open_sheet(self, sheet: ListedSheet) -> None:
        """On its totals; or if the search found only some of its hands, on the first of those."""
        first = Place(self._library, sheet.found[0].key, sheet.id)
        if len(sheet.found) == len(sheet.rows):
            self._shelf.pick(first)
            return
        with self._visit.notices.action():
            self._shelf.open.show(first)

    def open_as_sheet(self, rows: Sequence[HandRow]) -> None:
        """The sheet only refers to the hands. The same hands make the same sheet."""
        ids = tuple(row.key for row in sorted(rows, key=lambda row: (in_playing_order(row), _natural(row.key))))
        library = self._library
        with self._visit.notices.action():
            with library.files.transaction(upkeep=True):
                same = [id for id in library.sheets.all() if tuple(library.sheets.hand_ids(id)) == ids]
                sheet_id = same[0] if same else digest(ids)
                if not same:
                    library.sheets.save(sheet_id, Sheet(hands=ids))
            self._shelf.show(Place(library, ids[0], sheet_id))
            if not same and library.store.writable:
                made = self._visit.words("library.made_a_match", count=len(ids))
                self._visit.notices.say(made, undo=partial(self._unlist, sheet_id))

    def _unlist(self, sheet_id: str) -> None:
        self._library.trash.delete_sheet(sheet_id, with_hands=False)
        self._visit.page = "library"

    def add(self, entries: Iterable[Entry]) -> None:
        with self._visit.notices.action():
            entries = list(entries)
            tell_of(self._visit, self._library.add_entries(entries))
            self._visit.notices.report((warning for entry in entries for warning in entry.warnings), "warning")

    def restore(self, backup: bytes) -> None:
        with self._visit.notices.action():
            tell_of(self._visit, restore(self._library, backup))

    def delete(self, place: Place) -> None:
        """One hand, or a damaged file. It leaves any sheet that it is on."""
        with self._visit.notices.action():
            place = settled(self._visit, place)
            deleted = place.library.trash.delete(place.hand)
            self._confirm(
                place.library, deleted, self._visit.words("trash.deleted", text=self.title(deleted, place.library))
            )

    def take_off(self, place: Place) -> None:
        """Delete a hand, and go on showing its sheet."""
        self.delete(place)
        open = self._shelf.open
        with self._visit.notices.reporting():
            others = place.library.sheets.hand_ids(place.sheet or "")
            if others and open.place.hand not in others:
                open.show(place._replace(hand=others[min(open.number, len(others)) - 1]), "match")

    def delete_sheet(self, sheet_id: str, *, with_hands: bool) -> None:
        with self._visit.notices.action():
            deleted = self._library.trash.delete_sheet(sheet_id, with_hands=with_hands)
            self._confirm(self._library, deleted, self._visit.words("trash.deleted", text=self.title(deleted)))

    def _confirm(self, library: Library, deleted: Deleted, text: str) -> None:
        self._visit.notices.say(text, undo=partial(library.trash.put_back, deleted))

    def put_back(self, deleted: Deleted, library: Library | None = None) -> None:
        with self._visit.notices.action():
            (library or self._library).trash.put_back(deleted)
            self._visit.notices.say(self._visit.words("trash.put_back"))

    def bring_back(self, place: Place) -> None:
        """A hand that went with its sheet comes back with it."""
        sheets = place.library.sheets.all(layout.TRASHED_SHEETS)
        went_with = [id for id, sheet in sheets.items() if place.hand in sheet.deleted_with]
        self.put_back(Deleted(went_with[0], is_sheet=True) if went_with else Deleted(place.hand), place.library)

    def empty_trash(self, seen: Sequence[Deleted]) -> None:
        with self._visit.notices.action():
            spared = self._library.trash.empty(seen, self._library.lessons.hands_in_use())
            self._visit.notices.say(self._visit.words("lessons.spared" if spared else "trash.emptied", count=spared))

    def title(self, deleted: Deleted, library: Library | None = None) -> str:
        """Of something in the trash."""
        library, words = library or self._library, self._visit.words
        name = shown_path(deleted.id + SUFFIX)
        if deleted.is_sheet:
            try:
                sheet = library.sheets.find(deleted.id, layout.TRASHED_SHEETS)
            except RecordError:
                return name
            title = sheet_title(sheet.heading, words) if sheet else name
            return (
                words("trash.with_hands", text=title, count=len(sheet.deleted_with))
                if sheet and sheet.deleted_with
                else title
            )
        first, *others = entries_in(library.files, f"{layout.TRASH}/{deleted.id}{SUFFIX}")
        if first.match:
            return words("trash.with_hands", text=sheet_title(first.match, words), count=len(others) + 1)
        if first.hand is None:
            return name
        return " · ".join([verdict.title(first.hand, words), " ".join(first.hand.players or ())]).rstrip(" ·")


def _natural(id: str) -> tuple[str, int]:
    """A match's tenth hand comes after its ninth."""
    key, _, number = id.rpartition("-")
    return (key, int(number)) if number.isascii() and number.isdigit() else (id, 0)
