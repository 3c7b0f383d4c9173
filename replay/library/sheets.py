"""Score sheets. A sheet lists its hands by id, and holds none of them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from replay.library import layout
from replay.library.files import SUFFIX, Files, stem
from replay.library.hands import Hands
from replay.problems import Problem, RecordError
from replay.record.hand import Hand
from replay.record.match import MOST_HANDS, SHARED_FIELDS, Match, MatchHeading
from replay.record.parts import Part


class Sheet(Part):
    """A deleted hand keeps its place in `hands`, so that it comes back there."""

    format: Literal[2] = 2
    heading: MatchHeading = MatchHeading()
    hands: tuple[str, ...] = ()
    deleted_with: Annotated[tuple[str, ...], Field(description="In the trash: the hands that went with it.")] = ()


def heading_of(match: Match) -> MatchHeading:
    return MatchHeading.model_validate(match.model_dump(exclude_unset=True, exclude={"hands", "format"}))


def as_match(heading: MatchHeading, hands: Sequence[Hand]) -> Match:
    """In a file, a hand takes what it lacks from the heading. What a hand has since dropped must not come back."""
    fields = heading.as_data()
    for field in SHARED_FIELDS:
        if not all(getattr(hand, field) for hand in hands):
            fields.pop(field, None)
    if not all(heading.rules.keys() <= hand.rules.keys() for hand in hands):
        fields.pop("rules", None)
    return Match.model_validate(fields | {"hands": hands})


def woven(ids: Sequence[str], arriving: Sequence[str]) -> list[str]:
    """Each new hand goes after the one that came before it."""
    merged = list(ids)
    place = 0
    for id in arriving:
        if id not in merged:
            merged.insert(place, id)
        place = merged.index(id) + 1
    return merged


class Sheets:
    def __init__(self, files: Files, hands: Hands) -> None:
        self._files = files
        self._hands = hands

    def find(self, id: str, folder: str = layout.SHEETS) -> Sheet | None:
        return self._files.load(layout.file_of(folder, id), Sheet) if layout.is_id(id) else None

    def all(self, folder: str = layout.SHEETS) -> dict[str, Sheet]:
        """Those that can be read."""
        found = {}
        with self._files.transaction():
            for id in sorted(map(stem, self._files.listing(folder))):
                with suppress(RecordError):
                    if sheet := self.find(id, folder):
                        found[id] = sheet
        return found

    def damaged(self) -> dict[str, tuple[Problem, ...]]:
        """By file name, without the suffix."""
        found = {}
        with self._files.transaction():
            for name in self._files.listing(layout.SHEETS):
                try:
                    self._files.load(name, Sheet)
                except RecordError as error:
                    found[name.removesuffix(SUFFIX)] = error.problems
        return found

    def save(self, id: str, sheet: Sheet, folder: str = layout.SHEETS) -> None:
        self._files.save(layout.file_of(folder, id), sheet)

    def hand_ids(self, id: str) -> list[str]:
        """Without those in the trash."""
        with self._files.transaction():
            sheet = self.find(id)
            return list(filter(self._hands.is_live, sheet.hands)) if sheet else []

    def hands_with_deleted(self, id: str) -> dict[str, Hand]:
        """By id. Those that cannot be read are left out."""
        found = {}
        with self._files.transaction():
            sheet = self.find(id)
            for hand_id in filter(self._hands.exists, sheet.hands if sheet else ()):
                with suppress(RecordError):
                    found[hand_id] = self._hands.read(hand_id)
        return found

    def holding(self, hand_id: str) -> str | None:
        """The id of a sheet that has the hand."""
        return next((id for id, sheet in self.all().items() if hand_id in sheet.hands), None)

    def insert_after(self, earlier: str, hand_id: str) -> None:
        """On every sheet that has the earlier hand, and room for another."""
        with self._files.transaction():
            for id, sheet in self.all().items():
                if earlier in sheet.hands and len(sheet.hands) < MOST_HANDS:
                    self.save(id, sheet.changed(hands=woven(sheet.hands, [earlier, hand_id])))

    def match(self, id: str) -> Match | None:
        """None if the sheet is gone, or has no hands left."""
        with self._files.transaction():
            sheet = self.find(id)
            hands = [self._hands.read(hand_id) for hand_id in self.hand_ids(id)]
        return as_match(sheet.heading, hands) if sheet and hands else None
