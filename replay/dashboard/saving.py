"""The open hand and the library: opening, saving, and edits that can be undone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from pydantic import ValidationError

from replay.dashboard.desk import Desk
from replay.formats.files import gathered, with_hand
from replay.formats.links import packed
from replay.formats.reading import Entry
from replay.library.index import read_index
from replay.problems import Problem, RecordError
from replay.record.hand import Hand
from replay.validation import problems_from


@contextmanager
def reporting(desk: Desk) -> Iterator[None]:
    """Bad input or a failed write becomes a notice."""
    try:
        yield
    except RecordError as error:
        desk.report(error.problems)
    except ValidationError as error:
        desk.report(problems_from(error))
    except OSError as error:
        desk.report([Problem("unwritable", {"detail": error.strerror}, file=error.filename)])


def edit(desk: Desk, change: Callable[[Hand], Hand], *, undoable: bool = True) -> bool:
    """Change the open hand. One from the library is saved at once; any other lives on in the URL."""
    with reporting(desk):
        before, entry = desk.hand, desk.shelf[desk.ref]
        hand = change(before)
        if hand == before:
            return True
        ref = f"z.{packed(hand)}"
        if desk.saved and desk.library:
            with reporting(desk):
                hands = with_hand(gathered(desk.saved.entries), desk.saved_number, hand)
                revision = desk.library.update(desk.saved.key, desk.saved.revision, hands)
                entries = [entry._replace(hand=each) for entry, each in zip(desk.saved.entries, hands, strict=True)]
                desk.saved, ref = desk.saved._replace(revision=revision, entries=tuple(entries)), desk.ref
        if ref != desk.ref:
            desk.saved = None
            if desk.ref.startswith("z."):
                del desk.shelf[desk.ref]
        desk.shelve({ref: entry._replace(hand=hand, typed_lines=None)})
        desk.ref = ref
        if undoable:
            desk.history.append(before)
        return True
    return False


def undo(desk: Desk) -> None:
    if desk.history:
        edit(desk, lambda _: desk.history.pop(), undoable=False)


def save(desk: Desk, hands: Sequence[Hand]) -> str | None:
    """Add a record to the library, and return its key."""
    if desk.library:
        with reporting(desk):
            key, is_new = desk.library.add(hands, read_index(desk.library).keys_by_fingerprint)
            desk.notices.append((desk.words("library.saved" if is_new else "library.already_saved"), "success"))
            return key
    return None


def save_open_hand(desk: Desk) -> None:
    line, step, hand = desk.line, desk.step, desk.hand
    if (key := save(desk, [hand])) and desk.open_saved(key, 0):
        desk.seek(step, line)


def import_entries(desk: Desk, entries: Iterable[Entry]) -> None:
    """Each hand becomes its own file. Those that cannot be read are reported, and stop no other."""
    if desk.library is None:
        return
    added = repeats = 0
    problems: list[Problem] = []
    with reporting(desk):
        known = read_index(desk.library).keys_by_fingerprint
        for entry in entries:
            problems += entry.problems
            if entry.hand:
                is_new = desk.library.add([entry.hand], known)[1]
                added, repeats = added + is_new, repeats + (not is_new)
    desk.notices.append((desk.words("library.imported", count=added, repeats=repeats), "success"))
    desk.report(problems)
