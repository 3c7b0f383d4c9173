"""Takes hands and matches into a library, so that a hand that is there already gets no second copy."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple, Self, TypeAlias

from replay.library import layout
from replay.library.catalogue import Catalogue
from replay.library.content import Signature, content_of, signature_of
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
        self.arrivals = Arrivals()
        self._entered: list[str] = []

        self._fingerprints: dict[str, set[str]] = defaultdict(set)
        self._by_identity: dict[str, str] = {}
        self._lone_by_fingerprint: dict[str, str] = {}
        self._sheets_by_fingerprint: dict[str, set[str]] = defaultdict(set)
        self._known_sheets = self._sheets.all(layout.TRASHED_SHEETS) | self._sheets.all()
        stored = [*files.listing(layout.HANDS), *files.listing(layout.TRASH)]
        self._stored = {stem(name) for name in stored} & catalogue.hands.keys()
        # Some file systems take "A" and "a" for one name.
        self._taken = {stem(name).casefold() for name in stored}

        on_a_sheet = {id for sheet in self._known_sheets.values() for id in sheet.hands}
        # A hand that is like this now counts before one that was, or that is in the trash.
        for signatures in (catalogue.hands, present):
            for id, signature in signatures.items():
                if id in self._stored:
                    self._learn(id, signature, alone=id not in on_a_sheet)
        for id, sheet in self._known_sheets.items():
            self._learn_sheet(id, sheet)

    def _learn(self, id: str, signature: Signature, *, alone: bool) -> None:
        self._fingerprints[id].add(signature.fingerprint)
        if signature.identity:
            self._by_identity[signature.identity] = id
        elif alone:
            self._lone_by_fingerprint[signature.fingerprint] = id

    def _learn_sheet(self, id: str, sheet: Sheet) -> None:
        self._known_sheets[id] = sheet
        for hand_id in sheet.hands:
            for fingerprint in self._fingerprints[hand_id]:
                self._sheets_by_fingerprint[fingerprint].add(id)

    def stored_as(self, incoming: Incoming) -> str | None:
        """The id of the hand of which this is surely a copy."""
        id = self._catalogue.moved.get(incoming.id, incoming.id)
        if id in self._stored and self._fingerprints[id] & incoming.fingerprints:
            return id
        identities = (incoming.signature.identity, incoming.origin.identity)
        return next((self._by_identity[identity] for identity in identities if identity in self._by_identity), None)

    def adopt(self, incoming: Incoming) -> None:
        """Catalogue a new hand whose file already stands where it belongs."""
        self._enter(incoming.id, incoming, alone=True)

    def lone_hands(self, arriving: Sequence[Incoming]) -> list[str]:
        """Returns their ids. Equal hands in one file of a folder each count."""
        ids = []
        known = [self.stored_as(incoming) for incoming in arriving]
        for incoming, id in zip(arriving, known, strict=True):
            if self._source == "user":
                id = self.stored_as(incoming) or self._lone_by_fingerprint.get(incoming.origin.fingerprint)
                id = id or self._lone_by_fingerprint.get(incoming.signature.fingerprint)
            elif self._source == "backup" and id is None:
                id = self._lone_by_fingerprint.pop(incoming.signature.fingerprint, None)
            ids.append(self._take(incoming, id, alone=self._source == "user"))
        return ids

    def match(self, id: str, heading: MatchHeading, arriving: Sequence[Incoming]) -> tuple[str, list[str]]:
        """Returns the ids of the sheet and of these hands. A match that is there already gains the hands it lacks."""
        sheet_id, on_sheet = self._same_match(heading, arriving)
        known = [found or self.stored_as(incoming) for incoming, found in zip(arriving, on_sheet, strict=True)]
        ids = [self._take(incoming, found, alone=False) for incoming, found in zip(arriving, known, strict=True)]
        if sheet_id is None:
            sheet_id = self._free_sheet_id(id)
            sheet = Sheet(heading=heading, hands=tuple(dict.fromkeys(ids)))
        else:
            self._files.write(layout.file_of(layout.TRASHED_SHEETS, sheet_id), None)
            sheet = self._known_sheets[sheet_id]
            sheet = sheet.changed(hands=woven(sheet.hands, ids), deleted_with=None)
        self._sheets.save(sheet_id, sheet)
        if self._source == "user":
            self._learn_sheet(sheet_id, sheet)
        return sheet_id, ids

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

    def _take(self, incoming: Incoming, id: str | None, *, alone: bool) -> str:
        if id is None:
            id = self._free_id(incoming.id)
            self._hands.write(id, incoming.hand)
            history = incoming.history
            if history and (history.changes or history.set_aside):
                self._hands.save_history(id, history)
            self._enter(id, incoming, alone=alone)
            return id
        if incoming.id != id and incoming.id.casefold() not in self._taken and self._source != "user":
            self._catalogue.moved[incoming.id] = id
        was_deleted = not self._hands.is_live(id)
        if was_deleted:
            self._trash.put_back(Deleted(id))
        finding = self._compare(id, incoming)
        self._count("new" if was_deleted and finding == "old" else finding)
        return id

    def _compare(self, id: str, incoming: Incoming) -> Literal["old", "updated", "collided"]:
        if signature_of(self._hands.read(id)).fingerprint == incoming.signature.fingerprint:
            return "old"
        if self._source == "migration":
            self._hands.set_aside(id, incoming.hand)  # it was in an older file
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
        self._count("new")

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
        self._taken.discard(id.casefold())

    def _free_id(self, wanted: str) -> str:
        return _first_free(wanted, self._taken)

    def _free_sheet_id(self, wanted: str) -> str:
        names = [*self._files.listing(layout.SHEETS), *self._files.listing(layout.TRASHED_SHEETS)]
        return _first_free(wanted, {stem(name).casefold() for name in names})


def _first_free(wanted: str, taken: Collection[str]) -> str:
    copies = (f"{wanted} ({copy})" for copy in count(2))
    return wanted if wanted.casefold() not in taken else next(id for id in copies if id.casefold() not in taken)
