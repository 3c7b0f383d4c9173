"""What to do when another copy of a stored hand arrives."""

from typing import Literal, TypeAlias

from replay.library.hands import Hands
from replay.library.history import Cause, History
from replay.library.merge import merge
from replay.record.hand import Hand

# "old" is a version that the library has had before.
Finding: TypeAlias = Literal["old", "updated", "collided"]


def reconcile(hands: Hands, id: str, theirs: History) -> Finding:
    """The two histories show which copy is the later one, or what each has changed. Nothing is overwritten."""
    ours = hands.history(id)
    our_names, their_names = ours.names(), theirs.names()
    if ours.includes(theirs):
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
    elif ours.latest in theirs.contents():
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
    own, other = _part_known(ours, to=theirs), _part_known(theirs, to=ours)
    if own and (other is None or own.includes(other)):
        return Hand.model_validate(own.latest)
    if other and (own is None or other.includes(own)):
        return Hand.model_validate(other.latest)
    earlier = _common_version(own, other) if own and other else None
    if not (own and other and earlier):
        return None
    # Each took in the other's backup at about the same time.
    both = merge(earlier, Hand.model_validate(own.latest), Hand.model_validate(other.latest))
    return earlier if both.collided else both.ours


def _part_known(history: History, *, to: History) -> History | None:
    known = {*to.names(), *to.merged}
    places = [place for place, name in enumerate(history.names()) if name in known]
    return history.until(places[-1]) if places else None
