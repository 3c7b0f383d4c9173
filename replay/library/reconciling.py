"""What to do when another copy of a stored hand arrives."""

from itertools import takewhile
from typing import Literal, TypeAlias

from replay.library.content import digest
from replay.library.hands import Hands
from replay.library.history import Cause, History
from replay.record.hand import Hand

# "old" is a version that the library has had before.
Finding: TypeAlias = Literal["old", "updated", "collided"]


def reconcile(hands: Hands, id: str, theirs: History) -> Finding:
    """The two histories show which copy is the later one, or what each has changed. Nothing is overwritten."""
    ours = hands.history(id)
    arrived = Hand.model_validate(theirs.latest)
    # It names this very arrival, so that a second restore of one backup changes nothing.
    series = digest(theirs.latest, [change.id for change in theirs.changes])
    if any(change.series == series for change in ours.changes):
        return "old"
    if ours.first == theirs.first:
        pairs = zip(ours.changes, theirs.changes, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0].id == pair[1].id, pairs)))
        if shared == len(theirs.changes):
            return "old"
        if shared == len(ours.changes):
            hands.write(id, arrived)
            hands.save_history(id, ours.changed(changes=theirs.changes))
            return "updated"
        if any(lost.content == theirs.latest for lost in ours.set_aside):
            return "old"
        base = ours.version(shared)
    elif ours.has_known(theirs.latest):
        return "old"
    elif theirs.has_known(ours.latest):
        base = hands.read(id)
    else:
        hands.add_rival(id, arrived)
        return "collided"
    saved = hands.merge_in(id, base, arrived, Cause("file", series=series))
    hands.set_aside(id, arrived)
    return "collided" if saved.collided else "updated" if saved.change else "old"
