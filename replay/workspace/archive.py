"""A file of many hands, indexed for one visitor without being stored."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from replay.formats.files import records_in
from replay.formats.reading import Entry, read_line, read_upload
from replay.library.rows import HandRow, hand_row
from replay.problems import Problem
from replay.referee.judge import judge


class _Position(NamedTuple):
    """`line` is known if the record has a line of the file to itself."""

    record: int
    number: int
    line: int | None


class Archive:
    """Keeps the file's bytes and its rows; the hands themselves would take far more memory."""

    def __init__(self, name: str, data: bytes) -> None:
        self._name = name
        self._data = data
        self._positions: list[_Position] = []
        self.rows: list[HandRow] = []
        self.problems: list[Problem] = []
        for index, record in enumerate(records_in(read_upload(data, name))):
            for number, entry in enumerate(record, 1):
                self.problems += entry.problems
                if entry.hand:
                    line = entry.line if entry.match or not entry.number else None
                    self.rows.append(hand_row(judge(entry.hand), str(len(self.rows))))
                    self._positions.append(_Position(index, number, line))

    def number_of(self, row: HandRow) -> int:
        """The hand's place in its match, from 1."""
        return self._positions[int(row.key)].number

    def record_of(self, row: HandRow) -> Iterator[Entry]:
        position = self._positions[int(row.key)]
        is_utf16 = b"\0" in self._data[:64]
        if position.line and not is_utf16:
            return read_line(self._data.splitlines()[position.line - 1], self._name, position.line)
        records = records_in(read_upload(self._data, self._name))
        return iter(next(islice(records, position.record, None)))
