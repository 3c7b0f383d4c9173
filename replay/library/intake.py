"""Takes hands and matches into a library, so that a hand that is there already gets no second copy."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, takewhile
from typing import Literal, NamedTuple, Self, TypeAlias

from replay.library import layout
from replay.library.catalogue import Catalogue
from replay.library.content import Signature, content_of, is_unique, signature_of
from replay.library.files import Files, stem
from replay.library.hands import Hands
from replay.library.history import History
from replay.library.reconciling import reconcile
from replay.library.sheets import Sheet, Sheets, woven
from replay.library.trash import Deleted, Trash
from replay.problems import Problem
from replay.record.hand import Hand
from replay.record.match import MOST_HANDS, MatchHeading

# "migration" is the first look at a folder, and "folder" is files copied in later. A "user" saves or imports.
Source: TypeAlias = Literal["migration", "folder", "backup", "user"]


class Incoming(NamedTuple):
    """`id` is the one that it gets if it is new and the id is free. `origin` is its signature before any edit."""

    id: str
    hand: Hand
    signature: Signature
    origin: Signature
    history: History | None = None

    @classmethod
    def of(cls, id: str, hand: Hand) -> Self:
        signature = signature_of(hand)
        return cls(id, hand, signature, signature)

    @property
    def fingerprints(self) -> set[str]:
        return {self.signature.fingerprint, self.origin.fingerprint}


@dataclass
class Arrivals:
    """How many hands came to each end. `old` ones were there already."""

    new: int = 0
    old: int = 0
    updated: int = 0
    collided: int = 0
    lesson_sets: int = 0  # added or changed
    problems: list[Problem] = field(default_factory=list)


class Intake:
    """It works inside one transaction, and whoever made it saves the catalogue."""

    def __init__(self, files: Files, catalogue: Catalogue, present: Mapping[str, Signature], source: Source) -> None:
        """`present` has the signatures of the catalogued hands as they are now."""
        self._files = files
        self._hands = Hands(files)
        self._sheets = Sheets(files, self._hands)
        self._trash = Trash(files, self._hands, self._sheets)
        self._catalogue = catalogue
        self._source = source
        self._untouched = dict(present)
        self.arrivals = Arrivals()
        self._entered: list[str] = []

        self._fingerprints: dict[str, set[str]] = defaultdict(set)
        self._by_identity: dict[str, list[str]] = defaultdict(list)
        self._lone_by_fingerprint: dict[str, list[str]] = defaultdict(list)
        self._sheets_by_fingerprint: dict[str, set[str]] = defaultdict(set)
        self._known_sheets = self._sheets.all(layout.TRASHED_SHEETS) | self._sheets.all()
        stored = [*files.listing(layout.HANDS), *files.listing(layout.TRASH)]
        self._stored = {stem(name) for name in stored} & catalogue.hands.keys()
        # Some file systems take "A" and "a" for one name.
        self._taken = {stem(name).casefold() for name in stored}

        sheet_files = [*files.listing(layout.SHEETS), *files.listing(layout.TRASHED_SHEETS)]
        self._taken_by_sheets = {stem(name).casefold() for name in sheet_files}

        self._on_a_sheet = {id for sheet in self._known_sheets.values() for id in sheet.hands}
        # A hand that is like this now counts before one that was, or that is in the trash.
        for signatures in (catalogue.hands, present):
            for id, signature in signatures.items():
                if id in self._stored:
                    self._learn(id, signature, alone=id not in self._on_a_sheet)
        for id, sheet in self._known_sheets.items():
            self._learn_sheet(id, sheet)

    def _learn(self, id: str, signature: Signature, *, alone: bool) -> None:
        self._fingerprints[id].add(signature.fingerprint)
        if signature.identity:
            self._by_identity[signature.identity].append(id)
        elif alone:
            self._lone_by_fingerprint[signature.fingerprint].append(id)

    def _learn_sheet(self, id: str, sheet: Sheet) -> None:
        self._known_sheets[id] = sheet
        for hand_id in sheet.hands:
            for fingerprint in self._fingerprints[hand_id]:
                self._sheets_by_fingerprint[fingerprint].add(id)

    def stored_as(self, incoming: Incoming) -> str | None:
        """The id of the hand of which this is surely a copy."""
        return next(chain(self._named_alike(incoming), self._identical(incoming)), None)

    def _named_alike(self, incoming: Incoming) -> Iterator[str]:
        id = self._catalogue.moved.get(incoming.id, incoming.id)
        if id in self._stored and self._fingerprints[id] & incoming.fingerprints:
            yield id

    def _identical(self, incoming: Incoming) -> Iterator[str]:
        for signature in (incoming.signature, incoming.origin):
            yield from reversed(self._by_identity.get(signature.identity or "", ()))

    def _lone_and_equal(self, incoming: Incoming) -> Iterator[str]:
        for signature in (incoming.origin, incoming.signature):
            yield from self._lone_by_fingerprint.get(signature.fingerprint, ())

    def _edited_in_format_1(self, incoming: Incoming) -> Iterator[str]:
        """Such a hand has no history, but its file was named for its first content."""
        if incoming.origin.fingerprint in self._stored:
            yield incoming.origin.fingerprint

    def _restored_before(self, incoming: Incoming) -> Iterator[str]:
        """Under its own id, or under the one that it got because another hand had that."""
        for id in takewhile(lambda id: id.casefold() in self._taken, numbered_copies(incoming.id)):
            if id in self._stored and (is_unique(id) or self._fingerprints[id] & incoming.fingerprints):
                yield id

    def counterparts(self, arriving: Mapping[str, Incoming], sheets: Collection[Sheet]) -> dict[str, str]:
        """Our ids of another library's hands. Hands that are two there are never one here."""
        pairs: dict[str, str] = {}
        claimed: set[str] = set()

        def claim(incoming: Incoming, candidates: Iterable[str | None]) -> None:
            id = next((id for id in candidates if id and id not in claimed), None)
            if id and incoming.id not in pairs:
                pairs[incoming.id] = id
                claimed.add(id)

        for candidates_for in (self._restored_before, self._named_alike, self._identical):
            for incoming in arriving.values():
                claim(incoming, candidates_for(incoming))
        lone = dict(arriving)
        for sheet in sheets:
            on_sheet = [arriving[id] for id in sheet.hands if id in arriving]
            if any(incoming.id not in pairs for incoming in on_sheet):
                _, found = self._same_match(sheet.heading, on_sheet)
                for incoming, id in zip(on_sheet, found, strict=True):
                    claim(incoming, [id])
            for id in sheet.hands:
                lone.pop(id, None)
        for incoming in lone.values():
            claim(incoming, self._lone_and_equal(incoming))
        return pairs

    def adopt(self, incoming: Incoming) -> None:
        """Catalogue a new hand whose file already stands where it belongs."""
        self._enter(incoming.id, incoming, alone=True)
        self._count("new")

    def lone_hands(self, arriving: Sequence[Incoming]) -> list[str]:
        """Returns their ids. Equal hands in one file of a folder each count."""
        ids = []
        known = [self.stored_as(incoming) for incoming in arriving]
        for incoming, id in zip(arriving, known, strict=True):
            if self._source == "user":
                alike = chain(self._lone_and_equal(incoming), self._edited_in_format_1(incoming))
                id = self.stored_as(incoming) or next(alike, None)
            ids.append(self.take(incoming, id, alone=self._source == "user"))
        return ids

    def match(self, id: str, heading: MatchHeading, arriving: Sequence[Incoming]) -> tuple[str, list[str]]:
        """Returns the ids of the sheet and of these hands. A match that is there already gains the hands it lacks."""
        sheet_id, on_sheet = self._same_match(heading, arriving)
        known = [found or self._stored_elsewhere(incoming) for incoming, found in zip(arriving, on_sheet, strict=True)]
        ids = [self.take(incoming, found, alone=False) for incoming, found in zip(arriving, known, strict=True)]
        if sheet_id is None:
            sheet_id = self.free_sheet_id(id)
            sheet = Sheet(heading=heading, hands=tuple(dict.fromkeys(ids)))
        else:
            self._files.write(layout.file_of(layout.TRASHED_SHEETS, sheet_id), None)
            sheet = self._known_sheets[sheet_id]
            sheet = sheet.changed(hands=woven(sheet.hands, ids), deleted_with=None)
        self._sheets.save(sheet_id, sheet)
        if self._source == "user":
            self._learn_sheet(sheet_id, sheet)
        return sheet_id, ids

    def _stored_elsewhere(self, incoming: Incoming) -> str | None:
        """Two evenings' files may have one name, and the same totals at the same place."""
        id = self.stored_as(incoming)
        is_sure = incoming.signature.identity or is_unique(incoming.id) or id not in self._on_a_sheet
        return id if is_sure else None

    def _same_match(self, heading: MatchHeading, arriving: Sequence[Incoming]) -> tuple[str | None, list[str | None]]:
        """The sheet that has most of these hands, and for each hand its id there. Totals alone tell no hands apart."""
        fingerprints = {fingerprint for incoming in arriving for fingerprint in incoming.fingerprints}
        candidates = {id for fingerprint in fingerprints for id in self._sheets_by_fingerprint.get(fingerprint, ())}
        best: tuple[str | None, list[str | None]] = (None, [None] * len(arriving))
        for id in sorted(candidates):
            sheet = self._known_sheets[id]
            found = self._paired(sheet.hands, arriving)
            shared = len(found) - found.count(None)
            is_the_same = (sheet.heading.id, sheet.heading.title) == (heading.id, heading.title)
            is_the_same &= 2 * shared > min(len(sheet.hands), len(arriving))
            is_the_same &= len(sheet.hands) + found.count(None) <= MOST_HANDS
            if is_the_same and found.count(None) < best[1].count(None):
                best = (id, found)
        if best[0] is not None:
            self._pair_by_place(self._known_sheets[best[0]].hands, arriving, best[1])
        return best

    def _paired(self, ids: Sequence[str], arriving: Sequence[Incoming]) -> list[str | None]:
        unused = [id for id in ids if id in self._stored]
        found = []
        for incoming in arriving:
            stored = self.stored_as(incoming)
            alike = (id for id in unused if self._fingerprints[id] & incoming.fingerprints)
            id = stored if stored in unused else next(alike, None)
            if id:
                unused.remove(id)
            found.append(id)
        return found

    def _pair_by_place(self, ids: Sequence[str], arriving: Sequence[Incoming], found: list[str | None]) -> None:
        """Where just the hand at one place differs, the file's owner has corrected it."""
        for place, (id, incoming) in enumerate(zip(ids, arriving, strict=False)):
            has_own_id = incoming.signature.identity not in (None, incoming.signature.fingerprint)
            if found[place] is None and id not in found and id in self._stored and not has_own_id:
                found[place] = id

    def take(self, incoming: Incoming, id: str | None, *, alone: bool = False) -> str:
        """`id` is that of the stored hand of which this is a copy, if there is one."""
        if id is None:
            self._count("new")
            return self._write_new(incoming, alone=alone)
        if incoming.id != id and incoming.id.casefold() not in self._taken and self._source != "user":
            self._catalogue.moved[incoming.id] = id
        if self._untouched.pop(id, None) == incoming.signature:
            self._count("old")
            return id
        was_deleted = not self._hands.is_live(id)
        if was_deleted:
            self._trash.put_back(Deleted(id))
        was_damaged = self._hands.mend(id, incoming.hand)
        finding = self._compare(id, incoming)
        self._count("new" if (was_deleted or was_damaged) and finding == "old" else finding)
        return id

    def take_deleted(self, incoming: Incoming) -> str:
        """A new hand that goes straight to the trash."""
        id = self._write_new(incoming, alone=False)
        self._trash.delete(id)
        return id

    def _write_new(self, incoming: Incoming, *, alone: bool) -> str:
        id = _first_free(incoming.id, self._taken)
        self._hands.write(id, incoming.hand)
        if incoming.history and not incoming.history.is_blank:
            self._hands.save_history(id, incoming.history)
        self._enter(id, incoming, alone=alone)
        return id

    def _compare(self, id: str, incoming: Incoming) -> Literal["old", "updated", "collided"]:
        if signature_of(self._hands.read(id)).fingerprint == incoming.signature.fingerprint:
            return "old"
        is_unedited = not (incoming.history and incoming.history.changes)
        is_as_it_came = is_unedited and incoming.signature == self._catalogue.hands[id]
        # Migration meets a hand's newest file first.
        if self._source == "migration" or (self._source == "backup" and is_as_it_came):
            self._hands.set_aside(id, incoming.hand)
            return "old"
        finding = reconcile(self._hands, id, incoming.history or History(first=content_of(incoming.hand)))
        if finding == "old" and self._source == "user":
            # Whoever saves an earlier version may well want it back.
            self._hands.add_rival(id, incoming.hand)
            return "collided"
        return finding

    def _count(self, outcome: str) -> None:
        setattr(self.arrivals, outcome, getattr(self.arrivals, outcome) + 1)

    def _enter(self, id: str, incoming: Incoming, *, alone: bool) -> None:
        self._catalogue.hands.pop(id, None)
        self._catalogue.hands[id] = incoming.origin
        self._catalogue.moved.pop(id, None)
        self._stored.add(id)
        self._taken.add(id.casefold())
        for signature in (incoming.origin, incoming.signature):
            self._learn(id, signature, alone=alone)
        self._entered.append(id)

    def take_entered(self) -> list[str]:
        """The ids of the new hands since this was last asked."""
        entered, self._entered = self._entered, []
        return entered

    def keep_links(self, moved: Mapping[str, str], ids: Mapping[str, str]) -> None:
        """`moved` is from another library's catalogue, and `ids` leads from its hands to ours."""
        for old, theirs in moved.items():
            if theirs in ids and old not in self._stored:
                self._catalogue.moved.setdefault(old, ids[theirs])

    def release(self, id: str) -> None:
        """The file of this name has been taken away."""
        if not self._hands.exists(id):
            self._taken.discard(id.casefold())

    def free_sheet_id(self, wanted: str) -> str:
        id = _first_free(wanted, self._taken_by_sheets)
        self._taken_by_sheets.add(id.casefold())
        return id


def numbered_copies(id: str) -> Iterator[str]:
    """The id, and then those that are given in its place while it is taken."""
    yield id
    for copy in count(2):
        yield f"{id} ({copy})"


def _first_free(wanted: str, taken: Collection[str]) -> str:
    return next(id for id in numbered_copies(wanted) if id.casefold() not in taken)
