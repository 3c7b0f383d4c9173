"""Deleted hands, sheets and files, until the trash is emptied."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from replay.library import layout
from replay.library.catalogue import read_catalogue, save_catalogue
from replay.library.files import SUFFIX, Files, is_record_name, stem
from replay.library.hands import Hands
from replay.library.sheets import Sheets
from replay.library.store import folder_of
from replay.problems import refusal


class Deleted(NamedTuple):
    """A sheet's id, or the name of a file without its suffix. For a hand, that is its id."""

    id: str
    is_sheet: bool = False


class Trash:
    def __init__(self, files: Files, hands: Hands, sheets: Sheets) -> None:
        self._files = files
        self._hands = hands
        self._sheets = sheets

    def delete(self, id: str) -> Deleted:
        """A hand, or a damaged file. Deleting it again changes nothing."""
        live, trashed = _names(id)
        with self._files.transaction():
            if self._files.has(live):
                self._files.move(trashed, self._files.free_name(trashed))
                self._files.move(live, trashed)
        return Deleted(id)

    def delete_sheet(self, id: str, *, with_hands: bool) -> Deleted:
        with self._files.transaction():
            if sheet := self._sheets.find(id):
                taken = self._sheets.hand_ids(id) if with_hands else []
                for hand_id in taken:
                    self.delete(hand_id)
                self._sheets.save(id, sheet.changed(deleted_with=taken), layout.TRASHED_SHEETS)
                self._files.write(layout.file_of(layout.SHEETS, id), None)
        return Deleted(id, is_sheet=True)

    def put_back(self, deleted: Deleted) -> None:
        """Putting it back again changes nothing."""
        with self._files.transaction():
            if deleted.is_sheet:
                self._put_sheet_back(deleted.id)
                return
            live, trashed = _names(deleted.id)
            if self._files.has(trashed):
                self._files.move(trashed, self._files.free_name(live))
            elif not self._files.has(live):
                raise refusal("trash_emptied")

    def _put_sheet_back(self, id: str) -> None:
        sheet = self._sheets.find(id, layout.TRASHED_SHEETS)
        if sheet is None:
            if self._sheets.find(id) is None:
                raise refusal("trash_emptied")
            return
        for hand_id in sheet.deleted_with:
            if not self._hands.is_live(hand_id) and self._hands.exists(hand_id):
                self.put_back(Deleted(hand_id))
        self._sheets.save(id, sheet.changed(deleted_with=None))
        self._files.write(layout.file_of(layout.TRASHED_SHEETS, id), None)

    def contents(self) -> list[Deleted]:
        """Latest first. The hands that went with a sheet are listed as that sheet."""
        with self._files.transaction():
            sheets = self._sheets.all(layout.TRASHED_SHEETS)
            stamps = self._files.listing(layout.TRASH) | self._files.listing(layout.TRASHED_SHEETS)
        with_a_sheet = {Deleted(hand_id) for sheet in sheets.values() for hand_id in sheet.deleted_with}
        names = sorted(stamps, key=stamps.__getitem__, reverse=True)
        found = (Deleted(stem(name), name.startswith(f"{layout.TRASHED_SHEETS}/")) for name in names)
        return [deleted for deleted in found if deleted not in with_a_sheet]

    def empty(self, seen: Iterable[Deleted], sparing: Collection[str] = ()) -> int:
        """Destroys what the user saw in the trash, with its history, and nothing that has been deleted since.

        Returns how many of the hands `sparing` were left there.
        """
        with self._files.transaction():
            ids = []
            for deleted in set(seen) & set(self.contents()):
                if not deleted.is_sheet:
                    ids.append(deleted.id)
                    continue
                if sheet := self._sheets.all(layout.TRASHED_SHEETS).get(deleted.id):
                    ids += sheet.deleted_with
                self._files.write(f"{layout.TRASHED_SHEETS}/{deleted.id}{SUFFIX}", None)
            self._destroy([id for id in ids if id not in sparing])
        return sum(id in sparing for id in ids)

    def _destroy(self, ids: list[str]) -> None:
        catalogue = read_catalogue(self._files)
        gone = set()
        for id in ids:
            live, trashed = _names(id)
            self._files.write(trashed, None)
            if layout.is_id(id) and not self._files.has(live):
                gone.add(id)
                catalogue.hands.pop(id, None)
                for folder in (layout.HISTORY, layout.RIVALS, layout.PUZZLES):
                    self._files.write(layout.file_of(folder, id), None)
        save_catalogue(self._files, catalogue)
        for sheet_id, sheet in self._sheets.all().items():
            if not gone.isdisjoint(sheet.hands):
                self._sheets.save(sheet_id, sheet.changed(hands=[id for id in sheet.hands if id not in gone]))


def _names(id: str) -> tuple[str, str]:
    """In the library, and in the trash. A damaged file's name need not be fit for an id."""
    name = id + SUFFIX
    if folder_of(name) not in (layout.HANDS, layout.SHEETS) or not is_record_name(name):
        raise refusal("not_in_library")
    return name, f"{layout.TRASH}/{name}"
