"""What a browser holds for the server: an evening that no disk keeps, and what earlier releases left there."""

import datetime
from collections.abc import Sequence

from pydantic import BaseModel, JsonValue, TypeAdapter

from replay.formats.files import gathered
from replay.formats.json.records import hand_from
from replay.formats.links import unpacked
from replay.library import layout
from replay.library.content import new_id
from replay.library.files import stem
from replay.library.intake import Incoming
from replay.library.library import Library
from replay.library.sheets import heading_of
from replay.library.store import MemoryStore, folder_of
from replay.record.match import MatchHands
from replay.recorder.recording import Progress, Recording
from replay.workspace.table import change_table, read_table, table_file
from replay.workspace.visit import Visit

_MOST_OLD_TAPS = 5000


class HeldByBrowser(BaseModel):
    """Each is JSON, as it stood in the browser's storage."""

    draft: str | None
    evening: str | None
    own_copy: str | None


class _OldEvening(BaseModel):
    """`kept` is a packed match, and `at` is in milliseconds."""

    kept: str = ""
    at: float = 0


class _OldDraft(BaseModel):
    """A hand's set-up and every tap since, as the recorder of format 1's releases kept them."""

    start: dict[str, JsonValue] | None = None
    taps: list[str] = []


def take_from_browser(visit: Visit, held: HeldByBrowser) -> bool:
    """Returns False if the browser must go on holding it, since it could not be stored."""
    is_taken = True
    for take, text in ((_take_copy, held.own_copy), (_take_old_evening, held.evening), (_take_old_draft, held.draft)):
        with visit.notices.reporting():
            try:
                if text:
                    take(visit, text)
            except OSError:
                is_taken = False
                raise
    return is_taken


def _take_old_draft(visit: Visit, text: str) -> None:
    """It may have been saved, and even corrected, before its last taps; the library's copy is then not overwritten."""
    draft = _OldDraft.model_validate_json(text)
    if draft.start is None:
        return
    workbench, id = Library(MemoryStore()), new_id()
    workbench.hands.create(id, hand_from(draft.start))
    recording = Recording(workbench.hands, Progress(hand=id))
    for tap in draft.taps[:_MOST_OLD_TAPS]:
        recording.tap(tap)
    with visit.own.receiving("backup") as intake:
        (id,) = intake.lone_hands(workbench.outgoing([id]))
        under_way = read_table(visit).recording
        if under_way is None or not visit.own.hands.is_live(under_way.hand):
            change_table(visit, recording=recording.progress.changed(hand=id), latest_hand=id)


def _take_old_evening(visit: Visit, text: str) -> None:
    """Where the library has one of its hands, that is the later version."""
    evening = _OldEvening.model_validate_json(text)
    hands = gathered(unpacked(evening.kept)) if evening.kept else ()
    if not isinstance(hands, MatchHands):
        return
    with visit.own.receiving("migration") as intake:
        arriving = [Incoming.of(new_id(), hand) for hand in hands]
        sheet_id, _ = intake.match(new_id(), heading_of(hands.match), arriving)
        if read_table(visit).sheet is None:
            change_table(
                visit, sheet=sheet_id, sheet_used=datetime.datetime.fromtimestamp(evening.at / 1000, datetime.UTC)
            )


def copy_for_browser(visit: Visit) -> dict[str, str] | None:
    """The evening's files by name, without their history. None if a disk keeps them."""
    library = visit.own
    if library.store.place is not None:
        return None
    with library.files.transaction():
        table = read_table(visit)
        on_sheet = library.sheets.hand_ids(table.sheet) if table.sheet else []
        recorded = table.recording.hand if table.recording else None
        hand_ids: Sequence[str | None] = [*on_sheet, *table.waiting, table.scoring, recorded]
        names = [layout.file_of(layout.HANDS, id) for id in hand_ids if id]
        names.append(table_file(visit))
        if table.sheet:
            names.append(layout.file_of(layout.SHEETS, table.sheet))
        if recorded:
            names.append(layout.file_of(layout.HISTORY, recorded))  # its taps are undone through this
        files = {name: library.files.read(name) for name in names}
    return {name: data.decode() for name, data in files.items() if data is not None}


def _take_copy(visit: Visit, copy: str) -> None:
    """After the server has been restarted. A server that still has the evening has the later version."""
    library = visit.own
    with library.files.transaction():
        if library.store.place is not None or library.files.has(table_file(visit)):
            return
        for name, text in TypeAdapter(dict[str, str]).validate_json(copy).items():
            folder = folder_of(name)
            if folder == layout.TABLES:
                library.files.write(table_file(visit), text.encode())
            elif folder in (layout.HANDS, layout.SHEETS, layout.HISTORY) and layout.is_id(stem(name)):
                library.files.write(layout.file_of(folder, stem(name)), text.encode())
