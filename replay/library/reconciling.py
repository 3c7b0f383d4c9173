"""What to do when another copy of a stored hand arrives."""

from typing import Literal, TypeAlias

from replay.library.hands import Hands
from replay.library.history import Cause, History
from replay.record.hand import Hand

# "old" is a version that the library has had before.
Finding: TypeAlias = Literal["old", "updated", "collided"]


def reconcile(hands: Hands, id: str, theirs: History) -> Finding:
    """The two histories show which copy is the later one, or what each has changed. Nothing is overwritten."""
    ours = hands.history(id)
    our_names, their_names = ours.names(), theirs.names()
    if their_names[-1] in our_names or their_names[-1] in ours.merged:
        return "old"
    arrived = Hand.model_validate(theirs.latest)
    if their_names[: len(our_names)] == our_names:
        hands.write(id, arrived)
        lost = [*ours.set_aside, *(version for version in theirs.set_aside if version not in ours.set_aside)]
        hands.save_history(id, ours.changed(changes=theirs.changes, set_aside=lost, merged=theirs.merged | ours.merged))
        return "updated"
    finding: Finding
    if base := _common_version(ours, theirs):
        saved = hands.merge_in(id, base, arrived, Cause("file"))
        hands.set_aside(id, arrived)
        finding = "collided" if saved.collided else "updated" if saved.change else "old"
    elif ours.has_known(theirs.latest):
        return "old"
    elif theirs.has_known(ours.latest):
        hands.change(id, lambda _: arrived, Cause("file"))
        finding = "updated"
    else:
        hands.add_rival(id, arrived)
        finding = "collided"
    history = hands.history(id)
    merged = dict.fromkeys([*theirs.merged, *their_names], len(history.changes))
    new = {name: changes_made for name, changes_made in merged.items() if name not in our_names}
    hands.save_history(id, history.changed(merged=new | history.merged))
    return finding


def _common_version(ours: History, theirs: History) -> Hand | None:
    """The latest version that both copies have taken in."""
    own, other = _last_known(ours, to=theirs), _last_known(theirs, to=ours)
    if other is None:
        return None if own is None else ours.version(own)
    merged_at = ours.merged.get(theirs.names()[other], 0)
    return ours.version(own) if own is not None and merged_at <= own else theirs.version(other)


def _last_known(history: History, *, to: History) -> int | None:
    known = {*to.names(), *to.merged}
    return max((place for place, name in enumerate(history.names()) if name in known), default=None)
