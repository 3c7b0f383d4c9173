"""What one browser is in the middle of. It is kept beside the hands, so every tab sees it and a reload keeps it."""

import datetime
from typing import Literal

from replay.editing.progress import Editing
from replay.library import layout
from replay.record.parts import Part
from replay.recorder.recording import Progress
from replay.workspace.visit import Visit


class OwnTable(Part):
    """The fields before `recording` hold ids."""

    format: Literal[2] = 2
    sheet: str | None = None
    # Hands that join the sheet once someone has said that they belong on it.
    waiting: tuple[str, ...] = ()
    # The calculator's hand, from when its verdict is opened until it goes on the sheet.
    scoring: str | None = None
    latest_hand: str | None = None
    recording: Progress | None = None
    editing: Editing | None = None
    sheet_used: datetime.datetime | None = None
    # Share's "Without names" switch.
    hides_names: bool = False


def table_file(visit: Visit) -> str:
    return layout.file_of(layout.TABLES, visit.visitor.id)


def read_table(visit: Visit) -> OwnTable:
    files = visit.own.files
    with files.transaction():
        return layout.load_or_set_aside(files, table_file(visit), OwnTable) or OwnTable()


def change_table(visit: Visit, **changes: object) -> None:
    """None clears a field."""
    with visit.own.files.transaction():
        table = read_table(visit).changed(**changes)
        visit.own.files.write(table_file(visit), table.model_dump_json(exclude_defaults=True).encode())
