"""Which hands are counted, and who is who."""

from pathlib import Path
from typing import TYPE_CHECKING

from replay.library.roster import Roster, read_roster, roster_from_text, save_roster
from replay.library.rows import HandRow
from replay.workspace.archive import Archive
from replay.workspace.browsing import Browsing
from replay.workspace.shelf import Shelf
from replay.workspace.visit import Visit

if TYPE_CHECKING:
    from replay.library.statistics import Measure


class Club:
    """With an `archive`, the club's page counts that and not the library."""

    def __init__(self, visit: Visit, shelf: Shelf, served: Path | None) -> None:
        self._visit = visit
        self._shelf = shelf
        self._served = served
        self._roster_seen = Roster()
        self.roster_text = ""
        self.archive: Archive | None = None
        self.browsing = Browsing()
        self.rank_by: Measure = "payments"

    def use_served_file(self) -> None:
        """The file given to `koudi serve` is offered first."""
        served, self._served = self._served, None
        if served:
            with self._visit.notices.reporting():
                self.use_archive(served.read_bytes(), served.name)

    def use_archive(self, data: bytes, name: str) -> None:
        with self._visit.notices.action():
            self.archive = Archive(name, data)
            self.browsing.show_all()
            self._visit.notices.report(self.archive.problems)

    def use_library(self) -> None:
        self.archive = None
        self.browsing.show_all()

    def open(self, row: HandRow) -> None:
        """One of the archive's hands."""
        if self.archive:
            self._shelf.add(self.archive.record_of(row), number=self.archive.number_of(row))

    def roster(self) -> Roster:
        """Its text follows it, until that is edited."""
        with self._visit.notices.reporting():
            roster = read_roster(self._visit.library.files)
            if self.roster_text == self._roster_seen.as_text():
                self._roster_seen, self.roster_text = roster, roster.as_text()
            return roster
        return Roster()

    def save_roster(self) -> None:
        with self._visit.notices.action():
            save_roster(self._visit.library.files, roster_from_text(self.roster_text), self._roster_seen)
            self.roster_text = self._roster_seen.as_text()
            self._visit.notices.say(self._visit.words("edit.roster_saved"))
