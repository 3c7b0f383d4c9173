"""The library as one list, in which a sheet stands for all its hands."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from replay.library.rows import HandRow
from replay.library.sheets import Sheet
from replay.record.match import MatchHeading
from replay.record.parts import Translated
from replay.referee.match import sheet_names


class ListedSheet(NamedTuple):
    """`rows` are its hands in the sheet's order, and `found` those of them that a search has kept."""

    id: str
    heading: MatchHeading
    rows: list[HandRow]
    found: list[HandRow]

    @property
    def date(self) -> datetime.date | None:
        """That of its last hand."""
        return max((row.date for row in self.rows if row.date), default=self.heading.date)

    def totals(self) -> dict[str | int, int]:
        """As on the score sheet: by name, or by seat where the players have none."""
        totals: Counter[str | int] = Counter()
        for row in self.rows:
            names = sheet_names(row.written_names or row.players)
            totals.update(dict(zip(names, row.score.payments or (0, 0, 0, 0), strict=True)))
        return dict(totals)


def sheet_titles(sheets: Mapping[str, Sheet]) -> dict[str, str]:
    """By a hand's id: what its sheets are called, in both languages."""
    titles: dict[str, str] = {}
    for sheet in sheets.values():
        title = sheet.heading.title
        text = f"{title.zh} {title.en}" if isinstance(title, Translated) else title or ""
        for hand_id in sheet.hands:
            titles[hand_id] = f"{titles.get(hand_id, '')} {text}"
    return titles


def one_list(
    rows: Sequence[HandRow], found: Sequence[HandRow], sheets: Mapping[str, Sheet]
) -> list[HandRow | ListedSheet]:
    """The sheets and lone hands with anything in `found`, newest first. `rows` has the latest arrival first."""
    by_id, found_ids = {row.key: row for row in rows}, {row.key for row in found}
    on_a_sheet = {hand_id for sheet in sheets.values() for hand_id in sheet.hands}
    listed: list[HandRow | ListedSheet] = [row for row in found if row.key not in on_a_sheet]
    for id, sheet in sheets.items():
        own = [by_id[hand_id] for hand_id in sheet.hands if hand_id in by_id]
        if own_found := [row for row in own if row.key in found_ids]:
            listed.append(ListedSheet(id, sheet.heading, own, own_found))
    times = _times(rows)

    def time_of(item: HandRow | ListedSheet) -> tuple[datetime.date, int]:
        return max(times[row.key] for row in item.rows) if isinstance(item, ListedSheet) else times[item.key]

    return sorted(listed, key=time_of, reverse=True)


def _times(rows: Sequence[HandRow]) -> dict[str, tuple[datetime.date, int]]:
    """By date, then arrival. A hand without a date was the newest when it came, so one just saved is on top."""
    times, latest = {}, datetime.date.min
    for arrival, row in enumerate(reversed(rows)):
        latest = max(latest, row.date or latest)
        times[row.key] = (row.date or latest, arrival)
    return times
