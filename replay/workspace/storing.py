"""Storing a record that has been read again from its text, without losing what was done to it on the table."""

from collections.abc import Sequence
from functools import partial

from pydantic import ValidationError

from replay.library.content import content_of
from replay.library.intake import Arrivals
from replay.record.hand import Hand
from replay.workspace.arrivals import tell_of
from replay.workspace.places import Place, copy_with_additions, copy_worked_on, move_to_library, only_adds_to, settled
from replay.workspace.visit import Visit


def store_record(visit: Visit, record: Sequence[Hand]) -> tuple[Place, Arrivals]:
    """With any notes or decision that the record has gained on the table."""
    copy = copy_with_additions(visit, record)
    if copy is None and (corrected := _corrected_copy(visit, record)):
        return _store_over(visit, corrected, record)
    if copy is None:
        address, arrivals = visit.library.add(record)
        place = Place(visit.library, *address)
    elif copy.library is visit.scratch:
        place, arrivals = move_to_library(visit, copy)
    else:
        place, arrivals = copy, Arrivals(old=len(record))
    tell_of(visit, arrivals)
    return place, arrivals


def store_work_on(visit: Visit, earlier: Sequence[Hand], record: Sequence[Hand]) -> tuple[Place, Arrivals] | None:
    """The table's copy of an `earlier` reading, if it was worked on and `record` will not store it anyway."""
    copy = copy_worked_on(visit, earlier)
    if copy is None:
        return None
    if copy.library is not visit.scratch:
        return copy, Arrivals(old=len(earlier))
    if copy == copy_worked_on(visit, record):
        return None
    if copy.sheet:
        visit.notices.say(visit.words("saved_again.left_on_table"), "warning")
        return None
    stored = move_to_library(visit, copy)
    visit.notices.say(visit.words("saved_again.from_table"))
    return stored


def store_once_more(visit: Visit, hand_id: str, hand: Hand) -> None:
    """The stored hand may since have gained notes, which is no news, or have been corrected, which is."""
    hands = visit.library.hands
    stored = hands.read(hand_id)
    if only_adds_to(hand, stored):
        visit.notices.say(visit.words("library.already_saved"))
    else:
        hands.add_rival(hand_id, _with_additions(hand, stored))
        visit.notices.say(visit.words("arrived.collided", count=1), "warning")


def _corrected_copy(visit: Visit, record: Sequence[Hand]) -> Place | None:
    copy = copy_worked_on(visit, record)
    return copy if copy and copy.library is visit.scratch and len(copy.record()) == len(record) else None


def _store_over(visit: Visit, copy: Place, record: Sequence[Hand]) -> tuple[Place, Arrivals]:
    """The text and its corrections wait for a choice. Meanwhile the text counts, if the library lacked the hand."""
    hands = visit.library.hands
    copied_ids = visit.scratch.sheets.hand_ids(copy.sheet) if copy.sheet else [copy.hand]
    place, arrivals = move_to_library(visit, copy)
    hand_ids = [settled(visit, copy._replace(hand=id)).hand for id in copied_ids]
    with visit.library.files.transaction():
        for hand_id, hand in zip(hand_ids, record, strict=True):
            stored = hands.read(hand_id)
            if only_adds_to(hand, stored):
                continue
            if arrivals.new == len(record):
                hands.change(hand_id, partial(_with_additions, hand), visit.cause("earlier_version"))
                hands.add_rival(hand_id, stored)
            else:
                hands.add_rival(hand_id, _with_additions(hand, stored))
    visit.notices.say(visit.words("saved_again.corrected_on_table"), "warning")
    return place, arrivals


def _with_additions(hand: Hand, later: Hand) -> Hand:
    """The hand, with the fields that only the later version has, unless they do not fit it."""
    try:
        return Hand.model_validate(content_of(later) | content_of(hand))
    except ValidationError:
        return hand
