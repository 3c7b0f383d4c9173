"""Where a hand lives. One from a sample, a link, an upload or the paste box lives in the visitor's scratch library."""

from collections.abc import Sequence
from itertools import count
from typing import Literal, NamedTuple

from pydantic import Field

from replay.library.content import content_of, digest
from replay.library.intake import Arrivals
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


def same_record(first: Sequence[Hand], second: Sequence[Hand]) -> bool:
    if len(first) != len(second):
        return False
    return all(one == other or content_of(one) == content_of(other) for one, other in zip(first, second, strict=True))


def put_in_scratch(visit: Visit, hands: Sequence[Hand]) -> Place:
    """Tabs that open the same record share it. Once it has been edited or saved, it is opened afresh."""
    scratch = visit.scratch
    heading = heading_of(hands.match) if isinstance(hands, MatchHands) else None
    name = digest(heading and content_of(heading), [content_of(hand) for hand in hands])
    with scratch.files.transaction():
        for copy in count(1):
            key = name if copy == 1 else f"{name}.{copy}"
            ids = [f"{key}-{number}" for number in range(1, len(hands) + 1)] if heading else [key]
            place = Place(scratch, ids[0], key if heading else None)
            if not scratch.hands.exists(place.hand):
                break
            if settled(visit, place) == place and same_record(place.record(), hands):
                return place
        for id, hand in zip(ids, hands, strict=True):
            scratch.hands.write(id, hand)
        if heading:
            scratch.sheets.save(key, Sheet(heading=heading, hands=tuple(ids)))
    return place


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
            else:
                new_ids = intake.lone_hands(source.outgoing(ids))
            for old, new in zip(ids, new_ids, strict=True):
                saved.hands[old] = new
                library.hands.take_choices(new, source.hands.rivals(old), source.hands.history(old))
        source.files.save(_SAVED, _Saved(hands=saved.hands, sheets=saved.sheets))
    return Place(library, saved.hands.get(place.hand, new_ids[0]), saved.sheets.get(place.sheet or "")), intake.arrivals
