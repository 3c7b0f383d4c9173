"""A player's new name, carried through the hands of a sheet so that their totals stay together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from replay.formats.typed.names import folded
from replay.library.history import Cause
from replay.library.roster import is_placeholder
from replay.record.hand import Hand
from replay.workspace.places import Place


class NewName(NamedTuple):
    old: str
    new: str

    @property
    def is_surely_the_same_person(self) -> bool:
        names_a_seat = is_placeholder(self.old) and not is_placeholder(self.new)
        return names_a_seat or folded(self.old) == folded(self.new)


def new_names(before: Sequence[str] | None, after: Sequence[str] | None) -> list[NewName]:
    """Players who only change seats keep their names."""
    if not before or not after:
        return []
    gone = [name for name in before if name not in after]
    come = [name for name in after if name not in before]
    respelt = [NewName(old, new) for old in gone for new in come if folded(old) == folded(new)]
    gone = [name for name in gone if name not in dict(respelt)]
    come = [name for name in come if name not in dict(respelt).values()]
    return respelt + [NewName(old, new) for old, new in zip(gone, come, strict=False)]


def has_changed_seats(before: Sequence[str] | None, after: Sequence[str] | None) -> bool:
    seated = before or ()
    return any(new and new != old and new in seated for old, new in zip(seated, after or (), strict=False))


def rename(place: Place, names: Sequence[NewName], cause: Cause) -> set[str]:
    """Through the whole sheet, whose deleted hands may come back. Returns the hands that had one of the old names."""
    if not names:
        return set()
    renamed = partial(with_names, dict(names))
    return {id for id in _sheets_hands(place) if place.library.hands.change(id, renamed, cause).change}


def unknown_to_sheet(place: Place, names: Iterable[NewName]) -> tuple[str, ...]:
    known = _names_in(_sheets_hands(place).values())
    return tuple(name.new for name in names if name.new not in known)


def undo_through_sheet(place: Place, change: str, by: str) -> None:
    """Take back an edit. A name that it brought to the sheet also leaves the hands that have been scored since."""
    hands = place.library.hands
    with place.library.files.transaction():
        origin = next((made for made in hands.history(place.hand).changes if made.id == change), None)
        players = hands.read(place.hand).players
        hands.undo(place.hand, change, by)
        if origin is None or origin.kind != "correction" or not origin.series:
            return
        for id, carried in list(_carried_renames(place, origin.series)):
            hands.undo(id, carried, by)
        taken_back = new_names(players, hands.read(place.hand).players)
        rename(place, [name for name in taken_back if name.old in origin.introduces], Cause("names", by))


def _carried_renames(place: Place, series: str) -> Iterator[tuple[str, str]]:
    """Each hand of the sheet to which an edit carried a new name, with the change made there."""
    for id in _sheets_hands(place):
        for made in place.library.hands.history(id).changes:
            if (made.kind, made.series) == ("names", series):
                yield id, made.id


def _sheets_hands(place: Place) -> dict[str, Hand]:
    return place.library.sheets.hands_with_deleted(place.sheet) if place.sheet else {}


def _names_in(hands: Iterable[Hand]) -> set[str]:
    return {name for hand in hands for name in hand.players or ()}


def share_names(place: Place, cause: Cause) -> None:
    """A hand without names takes those of the sheet that it joins, and a sheet without any takes the hand's."""
    hands, on_sheet = place.library.hands, _sheets_hands(place)
    named = [hand.players for hand in on_sheet.values() if hand.players]
    players = hands.read(place.hand).players
    if named and not players:
        hands.change(place.hand, lambda hand: hand.changed(players=named[-1]), cause)
    elif players and not named:
        for id in on_sheet:
            hands.change(id, lambda hand: hand.changed(players=players), cause)


def names_in_use(before: Hand, now: Hand, sheet: Iterable[Hand]) -> dict[str, str]:
    """Those names that have changed since `before`, of which the sheet knows only the new one."""
    known = _names_in(sheet)
    return {old: new for old, new in new_names(before.players, now.players) if new in known and old not in known}


def with_names(names: Mapping[str, str], hand: Hand) -> Hand:
    if not hand.players:
        return hand
    players = [name if names.get(name) in hand.players else names.get(name, name) for name in hand.players]
    return hand.changed(players=players)
