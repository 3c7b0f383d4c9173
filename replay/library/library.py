"""A library: its hands, sheets and trash, and the ways in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from replay.formats.files import records_in
from replay.formats.reading import Entry
from replay.library import layout, migration
from replay.library.catalogue import Catalogue, read_catalogue, save_catalogue
from replay.library.content import content_of, digest, signature_of
from replay.library.files import Files, stem
from replay.library.hands import Hands
from replay.library.index import Index, OneHand, OtherFile, Progress
from replay.library.intake import Arrivals, Incoming, Intake, Source
from replay.library.lessons import LessonSets
from replay.library.rows import HandRow
from replay.library.sheets import Sheets, heading_of
from replay.library.store import Store
from replay.library.trash import Trash
from replay.problems import Problem, RecordError
from replay.record.hand import Hand
from replay.record.match import MatchHands


class Contents(NamedTuple):
    """`rows` has each hand once, the latest arrival first. `damaged` is by file name, without the suffix."""

    rows: list[HandRow]
    damaged: dict[str, tuple[Problem, ...]]


class Address(NamedTuple):
    """A hand, and the sheet as part of which it is seen."""

    hand: str
    sheet: str | None = None


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.files = Files(store)
        self.hands = Hands(self.files)
        self.sheets = Sheets(self.files, self.hands)
        self.trash = Trash(self.files, self.hands, self.sheets)
        self.lessons = LessonSets(self.files)
        self._index = Index(self.files)

    def contents(self, progress: Progress | None = None) -> Contents:
        """Files that are new in the folder are taken in first."""
        index, catalogue = self._up_to_date(progress)
        self._index.save()
        rows = {stem(name): file.row for name, file in index.items() if isinstance(file, OneHand)}
        damaged = {stem(name): file.problems for name, file in index.items() if isinstance(file, OtherFile)}
        return Contents([rows[id] for id in reversed(catalogue.hands) if id in rows], damaged | self.sheets.damaged())

    def _up_to_date(self, progress: Progress | None = None) -> tuple[Mapping[str, OneHand | OtherFile], Catalogue]:
        with self.files.transaction(upkeep=True):
            index, catalogue = self._index.refreshed(progress), read_catalogue(self.files)
            names = migration.strangers(self.files, catalogue, index)
            if not names and (catalogue.migrated or not index):
                return index, catalogue
            known = list(catalogue.hands)
            intake = self._intake(index, catalogue, "folder" if catalogue.migrated else "migration")
            # They come newest first, and the catalogue lists the newest last.
            arrived: list[str] = []
            for name in names:
                migration.take_in(self.files, catalogue, intake, name)
                arrived[:0] = intake.take_entered()
            hands = {id: catalogue.hands[id] for id in [*known, *arrived]}
            save_catalogue(self.files, catalogue.model_copy(update={"hands": hands, "migrated": True}))
        with self.files.transaction(upkeep=True):
            return self._index.refreshed(progress), read_catalogue(self.files)

    def _intake(self, index: Mapping[str, OneHand | OtherFile], catalogue: Catalogue, source: Source) -> Intake:
        present = {stem(name): file.signature for name, file in index.items() if isinstance(file, OneHand)}
        return Intake(self.files, catalogue, present, source)

    @contextmanager
    def receiving(self, source: Source) -> Iterator[Intake]:
        """One transaction: all that is received is stored, or none of it."""
        self._up_to_date()
        with self.files.transaction():
            catalogue = read_catalogue(self.files)
            yield self._intake(self._index.refreshed(), catalogue, source)
            save_catalogue(self.files, catalogue.model_copy(update={"migrated": True}))

    def add(self, hands: Sequence[Hand]) -> tuple[Address, Arrivals]:
        """One hand, or a match."""
        with self.receiving("user") as intake:
            address = _receive(intake, hands)
        return address, intake.arrivals

    def add_entries(self, entries: Iterable[Entry]) -> Arrivals:
        """Those that cannot be read are reported, and stop no other."""
        with self.receiving("user") as intake:
            for record in records_in(entries):
                first = record[0]
                intake.arrivals.problems += first.problems
                try:
                    if first.hand:
                        _receive(intake, MatchHands.of(first.match) if first.match else [first.hand])
                except RecordError as error:
                    intake.arrivals.problems += map(first.place, error.problems)
        return intake.arrivals

    def outgoing(self, ids: Iterable[str]) -> list[Incoming]:
        """Hands with their ids and histories, for another library to receive."""
        with self.files.transaction():
            origins = read_catalogue(self.files).hands
            found = []
            for id in ids:
                hand, history = self.hands.read(id), self.hands.history(id)
                origin = origins.get(id) or signature_of(history.version(0))
                found.append(Incoming(id, hand, signature_of(hand), origin, history))
        return found

    def moved(self) -> dict[str, str]:
        """By the id that a repeated copy had: the hand's own."""
        return read_catalogue(self.files).moved

    def locate(self, key: str, number: int = 1) -> Address | None:
        """The hand that a link names. Under format 1, `key` was a file's name and `number` a place in that file."""
        self._up_to_date()
        with self.files.transaction():
            moved = self.moved()
            if self.hands.is_live(key):
                return Address(key)
            if ids := self.sheets.hand_ids(key):
                return Address(ids[number - 1] if 0 < number <= len(ids) else ids[0], key)
            for id in (key, f"{key}-{number}"):
                if self.hands.exists(moved.get(id, id)):
                    return Address(moved.get(id, id))
            deleted = self.sheets.find(key, layout.TRASHED_SHEETS)
        return Address(deleted.hands[0], key) if deleted and deleted.hands else None


def _receive(intake: Intake, hands: Sequence[Hand]) -> Address:
    """The ids come from the content, so the same record gets the same link in every library."""
    key = digest([content_of(hand) for hand in hands])
    if isinstance(hands, MatchHands):
        arriving = [Incoming.of(f"{key}-{number}", hand) for number, hand in enumerate(hands, 1)]
        sheet_id, ids = intake.match(key, heading_of(hands.match), arriving)
        return Address(ids[0], sheet_id)
    (hand,) = hands
    (id,) = intake.lone_hands([Incoming.of(key, hand)])
    return Address(id)
