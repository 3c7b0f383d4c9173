"""Where a hand lives. One from a sample, a link, an upload or the paste box lives in the visitor's scratch library."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import Literal, NamedTuple

from pydantic import Field

from replay.editing.slots import hands_of
from replay.library.content import content_of, digest, new_id
from replay.library.intake import Arrivals, Incoming
from replay.library.library import Library
from replay.library.sheets import Sheet, heading_of
from replay.record.hand import Hand
from replay.record.match import MatchHands
from replay.record.parts import Part
from replay.workspace.visit import Visit

_SAVED = ".saved"


class Place(NamedTuple):
    """A hand, and the sheet as part of which it is seen."""

    library: Library
    hand: str
    sheet: str | None = None

    def record(self) -> Sequence[Hand]:
        """The sheet's hands, or else the hand alone."""
        match = self.library.sheets.match(self.sheet) if self.sheet else None
        return MatchHands.of(match) if match else (self.library.hands.read(self.hand),)

    def is_part_of(self, other: "Place") -> bool:
        return self.library is other.library and (self.sheet or self.hand) == (other.sheet or other.hand)


class _Saved(Part):
    """From the ids of hands and sheets that have been saved to those that they have in the library."""

    format: Literal[2] = 2
    hands: dict[str, str] = Field(default_factory=dict)
    sheets: dict[str, str] = Field(default_factory=dict)


def _saved(library: Library) -> _Saved:
    return library.files.load(_SAVED, _Saved) or _Saved()


def settled(visit: Visit, place: Place) -> Place:
    """Another tab may have saved the hand, and then its home is the library."""
    if place.library is not visit.scratch:
        return place
    saved = _saved(visit.scratch)
    if place.hand not in saved.hands:
        return place
    return Place(visit.library, saved.hands[place.hand], saved.sheets.get(place.sheet or ""))


def since_restart(visit: Visit, place: Place) -> Place:
    """After a restart, an unsaved hand comes back from the tab's link, with its edits but under another id."""
    hands, copy = place.library.hands, visit.visitor.reopened.get(place.hand)
    is_edited_here = hands.exists(place.hand) and hands.history(place.hand).changes
    if copy is None or is_edited_here:
        return place
    return Place(visit.scratch, copy, visit.scratch.sheets.holding(copy))


def same_record(first: Sequence[Hand], second: Sequence[Hand]) -> bool:
    if len(first) != len(second):
        return False
    return all(one == other or content_of(one) == content_of(other) for one, other in zip(first, second, strict=True))


def _scratch_places(visit: Visit, hands: Sequence[Hand]) -> Iterator[Place]:
    """Where the first copy of a record goes, then the second, and so on."""
    heading = heading_of(hands.match) if isinstance(hands, MatchHands) else None
    name = digest(heading and content_of(heading), [content_of(hand) for hand in hands])
    for copy in count(1):
        key = name if copy == 1 else f"{name}.{copy}"
        yield Place(visit.scratch, f"{key}-1", key) if heading else Place(visit.scratch, key)


def put_in_scratch(visit: Visit, hands: Sequence[Hand]) -> Place:
    """Tabs that open the same record share it. Once it has been edited or saved, it is opened afresh."""
    scratch = visit.scratch
    with scratch.files.transaction():
        for place in _scratch_places(visit, hands):
            if not scratch.hands.exists(place.hand):
                break
            if settled(visit, place) == place and same_record(place.record(), hands):
                return place
        ids = [f"{place.sheet}-{number}" for number in range(1, len(hands) + 1)] if place.sheet else [place.hand]
        for id, hand in zip(ids, hands, strict=True):
            scratch.hands.write(id, hand)
        if place.sheet and isinstance(hands, MatchHands):
            scratch.sheets.save(place.sheet, Sheet(heading=heading_of(hands.match), hands=tuple(ids)))
    return place


def _copies(visit: Visit, hands: Sequence[Hand]) -> Iterator[Place]:
    """Those of the record that this visitor has opened, oldest first, wherever they now live."""
    possible = (since_restart(visit, place) for place in _scratch_places(visit, hands))
    opened = takewhile(lambda place: visit.scratch.hands.exists(place.hand), possible)
    places = (settled(visit, place) for place in opened)
    return (place for place in places if place.library.hands.is_live(place.hand))


def copy_worked_on(visit: Visit, hands: Sequence[Hand]) -> Place | None:
    """The latest copy that has been edited or saved."""
    for place in reversed(list(_copies(visit, hands))):
        if place.library is not visit.scratch or not same_record(hands, place.record()):
            return place
    return None


def _began_blank(place: Place) -> bool:
    """All such hands begin alike, so a shared beginning does not make two of them versions of one hand."""
    first = place.library.hands.history(place.hand).version(0)
    return not (first.figures or first.tricks or any(hands_of(first)))


def move_to_library(visit: Visit, place: Place) -> tuple[Place, Arrivals]:
    """A hand or a sheet goes with its history, and with any choice that waits."""
    source, library = place.library, visit.library
    with source.files.transaction():
        sheet = source.sheets.find(place.sheet) if place.sheet else None
        ids = source.sheets.hand_ids(place.sheet) if place.sheet and sheet else [place.hand]
        saved = _saved(source)
        with library.receiving("user") as intake:
            if place.sheet and sheet:
                saved.sheets[place.sheet], new_ids = intake.match(place.sheet, sheet.heading, source.outgoing(ids))
            elif _began_blank(place):
                (built,) = source.outgoing(ids)
                as_new = Incoming.of(new_id(), built.hand)._replace(history=built.history)
                new_ids = [saved.hands.get(place.hand) or intake.take(as_new, None, alone=True)]
            else:
                new_ids = intake.lone_hands(source.outgoing(ids))
            for old, new in zip(ids, new_ids, strict=True):
                saved.hands[old] = new
                library.hands.take_choices(new, source.hands.rivals(old), source.hands.history(old))
        source.files.save(_SAVED, _Saved(hands=saved.hands, sheets=saved.sheets))
    return Place(library, saved.hands.get(place.hand, new_ids[0]), saved.sheets.get(place.sheet or "")), intake.arrivals
