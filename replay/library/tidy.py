"""Tidy tables of hands, tricks and violations, as files or pandas frames. `hand` counts from 1 and joins them."""

import csv
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from replay.formats.paths import files_under
from replay.formats.reading import Entry, read_file
from replay.formats.tabular import no_formula
from replay.library.rows import hand_row
from replay.record.hand import Hand
from replay.record.parts import Forgotten
from replay.referee.judge import Judgement, judge
from replay.rules.seats import SEATS, side_of
from replay.wording.problems import problem_text
from replay.wording.words import Words

if TYPE_CHECKING:
    from pandas import DataFrame


def _columns(text: str) -> dict[str, str]:
    """A name ends in # for a whole number, or ? for true or false."""
    return {name.rstrip("#?"): {"#": "Int64", "?": "boolean"}.get(name[-1], "string") for name in text.split()}


COLUMNS = {
    "hands": _columns(
        """hand# file line# id title date game tags player_1 player_2 player_3 player_4 status complete? results_only?
        decided? partners? banker# bid# trump level defender_points# kitty_points# kitty_multiplier# defender_total#
        banker_total# winner dug? finish first_out# level_gain# payment_1# payment_2# payment_3# payment_4#
        violations# error"""
    ),
    "tricks": _columns("hand# trick# leader# lead winner# side points# cards_1 cards_2 cards_3 cards_4"),
    "violations": _columns("hand# trick# seat# player code source cards proof legal"),
}
# By table: the rows of one hand, without their `hand` column.
HandRows: TypeAlias = Mapping[str, list[tuple[Any, ...]]]
# By column.
Cells: TypeAlias = dict[str, object]
_ROWS_PER_GROUP = 20_000


class Tables(NamedTuple):
    hands: "DataFrame"
    tricks: "DataFrame"
    violations: "DataFrame"


def rows_of(entry: Entry, judgement: Judgement | None, words: Words) -> HandRows:
    errors = [entry.place(error) for error in judgement.errors] if judgement else entry.problems
    hand: Cells = {"file": entry.file, "line": entry.line, "id": entry.id, "status": "invalid", "complete": False}
    if judgement:
        hand |= _hand_cells(judgement, words)
    hand["error"] = " ".join(problem_text(error, words) for error in errors) or None
    found = {
        "hands": [hand],
        "tricks": trick_rows(judgement) if judgement else [],
        "violations": violation_rows(judgement) if judgement else [],
    }
    return {table: [tuple(map(row.get, list(COLUMNS[table])[1:])) for row in rows] for table, rows in found.items()}


def _hand_cells(judgement: Judgement, words: Words) -> Cells:
    row = hand_row(judgement)
    cells: Cells = row._asdict() | row.score._asdict()
    cells["title"] = row.title(words.language)
    cells["date"] = row.date and row.date.isoformat()
    cells["tags"] = "; ".join(row.tags) or None
    cells["first_out"] = row.first_out
    cells["violations"] = len(row.violations)
    for seat, player in enumerate(judgement.hand.players or (), 1):
        cells[f"player_{seat}"] = player
    for seat, payment in enumerate(row.score.payments or (), 1):
        cells[f"payment_{seat}"] = payment
    return cells


def trick_rows(judgement: Judgement) -> list[Cells]:
    banker = judgement.contract.banker or SEATS[0]
    return [
        {
            "trick": trick.number,
            "leader": trick.seats[0] if trick.seats else None,
            "lead": trick.lead.kind if trick.lead else None,
            "winner": trick.winner,
            "side": trick.winner and side_of(judgement.rules, banker, trick.winner),
            "points": trick.points,
            **{f"cards_{seat}": " ".join(cards) for seat, cards in zip(trick.seats, trick.plays, strict=True)},
        }
        for trick, told in zip(judgement.tricks, judgement.hand.tricks, strict=False)
        if not isinstance(told, Forgotten)
    ]


def violation_rows(judgement: Judgement) -> list[Cells]:
    players = judgement.hand.players
    return [
        {
            "trick": violation.trick,
            "seat": violation.seat,
            "player": players[violation.seat - 1] if players else None,
            "code": violation.code,
            "source": violation.source,
            **{name: " ".join(getattr(violation, name)) for name in ("cards", "proof", "legal")},
        }
        for violation in judgement.violations
    ]


def tables(source: str | os.PathLike[str] | Iterable[Hand]) -> Tables:
    """For a file, a folder or some hands. A hand that cannot be read is a row with its `error`."""
    import pandas as pd

    entries: Iterator[Entry]
    if isinstance(source, str | os.PathLike):
        entries = (entry for path in files_under(Path(source)) for entry in read_file(path))
    else:
        entries = (Entry(hand) for hand in source)
    found: dict[str, list[tuple[Any, ...]]] = {table: [] for table in COLUMNS}
    for number, entry in enumerate(entries, 1):
        for table, rows in rows_of(entry, judge(entry.hand) if entry.hand else None, Words("en")).items():
            found[table] += [(number, *row) for row in rows]
    return Tables(
        *(
            pd.DataFrame(found[table], columns=list(types), dtype=object).astype(types)
            for table, types in COLUMNS.items()
        )
    )


class TableFiles(ExitStack):
    """Writes the tables into a folder as the hands come, so memory does not grow with their number."""

    def __init__(self, folder: Path, parquet: bool) -> None:
        super().__init__()
        folder.mkdir(parents=True, exist_ok=True)
        self._count = 0
        self._waiting: dict[str, list[Sequence[Any]]] = {table: [] for table in COLUMNS}
        self._writers = {table: (self._parquet if parquet else self._csv)(folder, table) for table in COLUMNS}
        self.callback(self._flush, 1)

    def add(self, rows: HandRows) -> None:
        self._count += 1
        for table, own in rows.items():
            self._waiting[table] += [(self._count, *row) for row in own]
        self._flush(_ROWS_PER_GROUP)

    def _flush(self, least: int) -> None:
        for table, rows in self._waiting.items():
            if len(rows) >= least:
                self._writers[table](rows)
                rows.clear()

    def _csv(self, folder: Path, table: str) -> Any:
        writer = csv.writer(
            self.enter_context((folder / f"{table}.csv").open("w", encoding="utf-8-sig", newline="", errors="replace"))
        )
        writer.writerow(COLUMNS[table])
        return lambda rows: writer.writerows(map(no_formula, row) for row in rows)

    def _parquet(self, folder: Path, table: str) -> Any:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter

        kinds = {"Int64": pa.int64(), "boolean": pa.bool_(), "string": pa.string()}
        schema = pa.schema({name: kinds[kind] for name, kind in COLUMNS[table].items()})
        # Given a path, pyarrow would read "a:b" as a URL.
        file = self.enter_context((folder / f"{table}.parquet").open("wb"))
        writer = self.enter_context(ParquetWriter(file, schema))
        return lambda rows: writer.write_table(pa.table(list(zip(*rows, strict=True)), schema=schema))
