"""A hand from the recorder or calculator may since have been corrected, or decided by an organiser."""

from collections.abc import Sequence

from replay.dashboard import saving
from replay.dashboard.desk import Desk
from replay.formats.files import gathered
from replay.library.index import read_index
from replay.library.rows import Row
from replay.library.store import fingerprint
from replay.record.hand import Hand

_TAPPED_FIELDS = ("tricks", "ending", "finished", "finish_order")


def _saved_rows(desk: Desk) -> list[Row]:
    return read_index(desk.library).rows if desk.library else []


def latest(desk: Desk, hands: Sequence[Hand]) -> list[Hand]:
    """Each as this visitor last edited it, or else as it was last saved."""
    newest = {row["identity"]: row for row in reversed(_saved_rows(desk))}

    def found(hand: Hand) -> Hand:
        if hand.id in desk.unsaved_edits:
            return desk.unsaved_edits[hand.id]
        if desk.library and hand.id and (row := newest.get(hand.id)):
            with saving.reporting(desk):
                saved: Hand = gathered(desk.library.read(row["key"]).entries)[row["number"]]
                return saved
        return hand

    return [found(hand) for hand in hands]


def hand_over(desk: Desk, draft: Hand) -> tuple[Hand, str | None]:
    """Saves a recorder's draft. Returns the hand, with whatever was added to an earlier save, and its key.

    The file is named for the draft as tapped, which shows even after a reload whether there have been taps since.
    """
    library, key = desk.library, fingerprint([draft])
    (hand,) = latest(desk, [draft])
    if library.has(key) if library else desk.form.get("handed_over") == key:
        return hand, key if library else None
    tapped = {name: getattr(draft, name) or None for name in _TAPPED_FIELDS}
    hand = hand.changed(**tapped, buried=draft.buried or hand.buried)
    desk.form["handed_over"], desk.unsaved_edits[draft.id] = key, hand
    if library is None:
        return hand, None
    with saving.reporting(desk):
        earlier = [row["key"] for row in _saved_rows(desk) if row["identity"] == draft.id]
        library.add([hand], {fingerprint([hand]): key})
        del desk.unsaved_edits[draft.id]
        for old in (old for old in earlier if not library.read(old).entries[0].match):
            library.delete(old)
            desk.unshelve(f"lib.{old}")
        desk.confirm(desk.words("library.saved"))
        return hand, key
    return hand, None
