"""A file of many hands, indexed for one visitor without being stored."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import streamlit as st

from replay.dashboard import saving
from replay.dashboard.desk import Desk
from replay.dashboard.settings import settings
from replay.formats.files import records_in
from replay.formats.reading import Entry, read_line, read_upload
from replay.library.rows import Row, hand_row
from replay.problems import Problem
from replay.referee.judge import judge


class Archive:
    """Keeps the file's bytes and its rows; the hands themselves would take far more memory."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._data = name, data
        self.rows: list[Row] = []
        self.problems: list[Problem] = []
        for index, record in enumerate(records_in(read_upload(data, name))):
            for number, entry in enumerate(record):
                self.problems += entry.problems
                if entry.hand:
                    alone = entry.line if entry.match or not entry.number else None
                    self.rows.append(hand_row(judge(entry.hand)) | {"key": index, "number": number, "line": alone})

    def _record(self, row: Row) -> Iterator[Entry]:
        if row["line"] and b"\0" not in self._data[:64]:
            return read_line(self._data.splitlines()[row["line"] - 1], self.name, row["line"])
        return iter(next(islice(records_in(read_upload(self._data, self.name)), row["key"], None)))

    def show(self, desk: Desk, row: Row) -> None:
        desk.open(self._record(row))
        desk.pick(desk.ref, row["number"])


def picker(desk: Desk) -> Archive | None:
    """The archive chosen, or None for the library. The file given to `koudi serve` is offered first."""
    words, served = desk.words, settings().file

    def use(name: str, data: bytes) -> None:
        desk.form["archive"] = Archive(name, data)
        desk.report(desk.form["archive"].problems)

    def uploaded() -> None:
        if file := st.session_state.archive_upload:
            use(file.name, file.getvalue())

    if served and "archive" not in desk.form:
        with saving.reporting(desk), st.spinner(words("library.indexing")):
            use(Path(served).name, Path(served).read_bytes())
    opened: Archive | None = desk.form.get("archive")
    with st.popover(words("club.from_archive" if opened or not desk.library else "club.from_library")):
        st.file_uploader(words("club.upload"), key="archive_upload", on_change=uploaded)
        if opened and desk.library:
            st.button(words("club.use_library"), on_click=lambda: desk.form.update(archive=None))
    return opened
