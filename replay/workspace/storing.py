"""Storing a record that has been read again from its text, without losing what was done to it on the table."""

from collections.abc import Sequence

from replay.library.intake import Arrivals
from replay.record.hand import Hand
from replay.workspace.arrivals import tell_of
from replay.workspace.places import Place, copy_worked_on, move_to_library
from replay.workspace.visit import Visit


def store_record(visit: Visit, record: Sequence[Hand], copy: Place | None) -> tuple[Place, Arrivals]:
    """`copy` is what has become of the record on the table, if anything has. That is stored in its place."""
    if copy is None:
        address, arrivals = visit.library.add(record)
        place = Place(visit.library, *address)
    elif copy.library is visit.scratch:
        place, arrivals = move_to_library(visit, copy)
    else:
        place, arrivals = copy, Arrivals(old=len(record))
    tell_of(visit, arrivals)
    return place, arrivals


def store_work_on(visit: Visit, earlier: Sequence[Hand], latest: Place | None) -> tuple[Place, Arrivals] | None:
    """The table's copy of an `earlier` reading, if it was worked on and is not the `latest` reading's too."""
    copy = copy_worked_on(visit, earlier)
    if copy is None or copy == latest:
        return None
    if copy.library is not visit.scratch:
        return copy, Arrivals(old=len(earlier))
    if copy.sheet:
        visit.notices.say(visit.words("saved_again.left_on_table"), "warning")
        return None
    stored = move_to_library(visit, copy)
    visit.notices.say(visit.words("saved_again.from_table"))
    return stored
