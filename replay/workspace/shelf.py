"""The records that the picker offers, and the ways in which one comes onto the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from replay.formats.files import gathered, records_in
from replay.formats.reading import Entry, read_file
from replay.problems import Problem, RecordError
from replay.record.hand import Hand
from replay.record.match import MatchHeading
from replay.resources import shipped
from replay.wording import verdict
from replay.wording.words import Words
from replay.workspace.open_hand import OpenHand, Panel
from replay.workspace.places import Place, put_in_scratch, same_record, settled
from replay.workspace.visit import Visit

MOST_ON_SHELF = 500


@dataclass(frozen=True, eq=False)
class Given:
    """A lone hand or a match as it was read. `link` is its name in a URL, if the server can read it again."""

    entries: tuple[Entry, ...]
    link: str | None = None
    is_sample: bool = False

    @property
    def hands(self) -> Sequence[Hand]:
        return gathered(self.entries)


Shelved: TypeAlias = Given | Place


@cache
def samples() -> tuple[Given, ...]:
    files = sorted(shipped("sample_games").glob("*.json"))
    return tuple(Given(tuple(read_file(file)), f"sample.{file.stem.partition('-')[2]}", True) for file in files)


def first_sample() -> Given:
    return samples()[0]


def sheet_title(heading: MatchHeading, words: Words) -> str:
    return words.prose(heading.title) or f"{words('match.untitled')} {heading.date or ''}".strip()


class Shelf:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._items: list[Shelved] = list(samples())
        self._given: Given | None = first_sample()
        self._given_at = put_in_scratch(visit, self._given.hands)
        self.open = OpenHand(visit, self._given_at)

    @property
    def as_given(self) -> Given | None:
        """What the open record was read from, while nobody has changed or saved it."""
        given, open = self._given, self.open
        if given is None or not open.place.is_part_of(self._given_at):
            return None
        return given if same_record(open.record, given.hands) else None

    @property
    def is_untouched(self) -> bool:
        """Whether the open hand is only the sample that every tab starts with."""
        return not self.open.openings and self.as_given is not None

    @property
    def chosen(self) -> Shelved:
        if given := self.as_given:
            return given
        place = self.open.place
        places = (item for item in self._items if isinstance(item, Place))
        return next((item for item in places if place.is_part_of(item)), place)

    def titles(self) -> dict[Shelved, str]:
        """For the picker. Records that have been deleted are left out, unless one is open."""
        words, titles = self._visit.words, {}
        for item in self._items:
            if title := self._title(item, words):
                titles[item] = title
        if self.chosen not in titles:
            return {self.chosen: verdict.title(self.open.hand, words)} | titles
        return titles

    def _title(self, item: Shelved, words: Words) -> str | None:
        if isinstance(item, Given):
            first = item.entries[0]
            return sheet_title(first.match, words) if first.match else verdict.title(item.hands[0], words)
        try:
            if sheet := item.sheet and item.library.sheets.find(item.sheet):
                return sheet_title(sheet.heading, words)
            is_listed = item.sheet is None and item.library.hands.is_live(item.hand)
            return verdict.title(item.library.hands.read(item.hand), words) if is_listed else None
        except RecordError:
            return None

    def refresh(self) -> None:
        """Read the open hand again, before the page is drawn."""
        try:
            self.open.refresh()
        except RecordError as error:
            self._visit.notices.report(error.problems, "warning")
            self._given, self._given_at = first_sample(), put_in_scratch(self._visit, first_sample().hands)
            self.open.turn_to(self._given_at)
            self.open.panel = "score"
        moved = (settled(self._visit, item) if isinstance(item, Place) else item for item in self._items)
        self._items = list(dict.fromkeys(moved))
        if self.chosen not in self._items:
            self._items.insert(0, self.chosen)

    def pick(self, item: Shelved, panel: Panel | None = None) -> None:
        with self._visit.notices.action():
            self.show(item, panel=panel)

    def show(self, item: Shelved, number: int | None = None, panel: Panel | None = None) -> None:
        """`number` is a place in a given match. A whole match opens on its score sheet."""
        if isinstance(item, Given):
            place = put_in_scratch(self._visit, item.hands)
            self._given, self._given_at = item, place
        else:
            place = item
        hand_ids = place.library.sheets.hand_ids(place.sheet) if place.sheet else []
        if number and number <= len(hand_ids):
            place = place._replace(hand=hand_ids[number - 1])
        elif hand_ids and place.hand not in hand_ids:
            place = place._replace(hand=hand_ids[0])
        self.open.show(place, panel or ("match" if hand_ids and number is None else "score"))

    def show_as_given(self, given: Given, place: Place) -> None:
        """`place` is where this visitor's copy of the record lives."""
        self._given, self._given_at = given, place
        self.open.show(place)

    def turn_to(self, hand_id: str) -> None:
        """Another hand of the sheet, seen from the same seat."""
        with self._visit.notices.action():
            viewer = self.open.cursor.viewer
            self.open.turn_to(self.open.place._replace(hand=hand_id))
            self.open.look_from(viewer)

    def linked(self, link: str) -> Given | None:
        return next((item for item in self._items if isinstance(item, Given) and item.link == link), None)

    def add(self, entries: Iterable[Entry], *, linked_as: str | None = None, number: int | None = None) -> None:
        """Shelve the records, report what cannot be read, and show the first."""
        notices = self._visit.notices
        found: list[Given] = []
        problems: list[Problem] = []
        warnings: list[Problem] = []
        with notices.action():
            for record in records_in(entries):
                problems += record[0].problems
                warnings += [warning for entry in record for warning in entry.warnings]
                if len(found) == MOST_ON_SHELF:
                    notices.say(self._visit.words("app.shelf_full", count=MOST_ON_SHELF), "warning")
                    break
                if record[0].hand:
                    found.append(Given(record, linked_as and f"{linked_as}.{len(found) + 1}"))
            notices.report(problems)
            notices.report(warnings, "warning")
            if found:
                self._put_on_top(found)
                self.show(found[0], number)

    def _put_on_top(self, records: list[Given]) -> None:
        """A record that is opened twice is listed once."""
        firsts = [record.hands for record in records[:1]]
        again = [item for item in self._items if isinstance(item, Given) and not item.link and item.hands in firsts]
        self._items = [*records, *(item for item in self._items if item not in again)]

    def located(self, problem: Problem) -> Problem:
        """With the file and line that the open hand was read from."""
        given = self.as_given
        return given.entries[self.open.number - 1].place(problem) if given else problem
