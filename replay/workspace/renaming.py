"""A player's new name, carried through the hands of a sheet so that their totals stay together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from replay.formats.typed.names import folded
from replay.library.hands import Hands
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


def rename(hands: Hands, ids: Iterable[str], names: Iterable[NewName], cause: Cause) -> set[str]:
    """Returns the hands that had one of the old names."""
    renamed = partial(with_names, dict(names))
    return {id for id in ids if hands.change(id, renamed, cause).change}


def carried_renames(place: Place, change: str) -> Iterator[tuple[str, str]]:
    """Each hand of the sheet to which this change carried a new name, with the change made there."""
    hands = place.library.hands
    origin = next((made for made in hands.history(place.hand).changes if made.id == change), None)
    if origin is None or origin.kind != "correction" or not origin.series or not place.sheet:
        return
    for id in place.library.sheets.hand_ids(place.sheet):
        for made in hands.history(id).changes:
            if (made.kind, made.series) == ("names", origin.series):
                yield id, made.id


def with_names(names: Mapping[str, str], hand: Hand) -> Hand:
    if not hand.players:
        return hand
    players = [name if names.get(name) in hand.players else names.get(name, name) for name in hand.players]
    return hand.changed(players=players)
