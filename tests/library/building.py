"""Short ways to fill a library, and to see what it holds."""

import os
import tarfile

import replay
from replay.library.history import Cause
from replay.library.library import Library
from replay.library.roster import read_roster, with_people
from replay.library.statistics import seat_frame, standings
from replay.library.store import MemoryStore
from replay.record.match import Match, MatchHands
from tests.support import ROOT, hand

RELEASED = ROOT / "tests/frozen/released"
RELEASED_TOTALS = {"张三": 3, "赵四": 3, "王大爷": -1, "小李": -5}
PLAYERS = list("甲乙丙丁")
FOR_THE_DEFENDERS = {"winner": "defenders", "reason": "table talk"}


def result(points=30, **fields):
    """甲 banks at 75, and so takes 3 if the defenders have fewer points and pays 3 otherwise."""
    return hand(**{"players": PLAYERS, "figures": {"defender_points": points}} | fields)


def scored(number, points=30, **fields):
    """With an id like those that the calculator gives."""
    return result(points, id=f"2026-01-05 20:00:00 {number:06x}", **fields)


def match_of(*hands, **heading):
    return MatchHands.of(Match(hands=hands, **heading))


def in_memory(*records):
    library = Library(MemoryStore())
    for record in records:
        library.add(record if isinstance(record, MatchHands) else [record])
    return library


def ids(library):
    """Oldest first."""
    return [row.key for row in reversed(library.contents().rows)]


def edit(library, id, **fields):
    return library.hands.change(id, lambda latest: latest.changed(**fields), Cause("correction")).change


def edit_from(library, id, seen, series=None, **fields):
    """As a tab that still shows `seen` would."""
    return library.hands.merge_in(id, seen, seen.changed(**fields), Cause("correction", series=series))


def placings(library):
    return standings(seat_frame(with_people(library.contents().rows, read_roster(library.files))))


def totals(library):
    return {line.player: line.payments for line in placings(library)}


def banker_has(total):
    return {"甲": total} | dict.fromkeys("乙丙丁", -total // 3)


def put_file(folder, name, record, second=None):
    """As a release of format 1 saved it, or as someone copies it in."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    path.write_bytes(record if isinstance(record, bytes) else replay.dumps(record).encode())
    if second is not None:
        os.utime(path, (1_700_000_000 + second,) * 2)
    return path


def files_in(folder):
    """All but the lock and the cache."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name not in (".lock", ".index"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def unpack_released(folder):
    """With the files' times, which decide what counts."""
    with tarfile.open(RELEASED / "library.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "sheet"


def codes(raised):
    return [problem.code for problem in raised.value.problems]
