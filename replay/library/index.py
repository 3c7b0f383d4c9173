"""What is in the library, without reading every file each time. The index is a cache and may be deleted."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from replay.formats.files import gathered, write_whole
from replay.library.identity import identity
from replay.library.rows import Row, hand_row
from replay.library.store import SUFFIX, Library, fingerprint
from replay.problems import Problem, RecordError
from replay.referee.judge import judge

# Raise this when a row's fields or any verdict may have changed.
_VERSION = 3
_FILE = ".index"


class Index(NamedTuple):
    """Each row also has its file's `key`, its `number` in that file and its `identity`. The newest files come first."""

    rows: list[Row]
    damaged: dict[str, list[Problem]]
    keys_by_fingerprint: dict[str, str]


def read_index(library: Library, progress: Callable[[int, int], None] | None = None) -> Index:
    stamps = _stamps(library)
    cached = _cached(library)
    files = {key: cached[key] for key, stamp in stamps.items() if key in cached and cached[key]["stamp"] == stamp}
    stale = [key for key in stamps if key not in files]
    for done, key in enumerate(stale):
        if progress and done % 200 == 199:
            progress(done, len(stale))
        files[key] = {"stamp": stamps[key], **_describe(library, key)}
    if stale or len(files) != len(cached):
        with suppress(OSError):  # a read-only library is indexed afresh each time
            write_whole(library.folder / _FILE, json.dumps({"version": _VERSION, "files": files}).encode())
    newest_first = sorted(files, key=stamps.__getitem__, reverse=True)
    return Index(
        [row for key in newest_first for row in files[key]["rows"]],
        {key: [Problem(**problem) for problem in file["problems"]] for key, file in files.items() if file["problems"]},
        {file["fingerprint"]: key for key, file in files.items() if file["fingerprint"]},
    )


def _stamps(library: Library) -> dict[str, list[int]]:
    stamps = {}
    with suppress(FileNotFoundError), os.scandir(library.folder) as files:
        for file in files:
            if file.name.endswith(SUFFIX) and not file.name.startswith("."):
                with suppress(FileNotFoundError):
                    status = file.stat()
                    stamps[file.name.removesuffix(SUFFIX)] = [status.st_mtime_ns, status.st_size]
    return stamps


def _cached(library: Library) -> dict[str, Any]:
    with suppress(OSError):
        status = (library.folder / _FILE).stat()
        return _parsed(library.folder / _FILE, status.st_mtime_ns, status.st_size)
    return {}


@lru_cache(maxsize=1)
def _parsed(path: Path, *_stamp: int) -> dict[str, Any]:
    """Every click on a page reads the index, so it is parsed once for each version of the file."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        index = json.loads(path.read_bytes())
        fields = {"stamp", "rows", "problems", "fingerprint"}
        if index["version"] == _VERSION and all(file.keys() == fields for file in index["files"].values()):
            return dict(index["files"])
    return {}


def _describe(library: Library, key: str) -> dict[str, Any]:
    try:
        entries = library.read(key).entries
        problems = [problem for entry in entries for problem in entry.problems]
    except RecordError as error:
        entries, problems = (), [problem.at(file=key + SUFFIX) for problem in error.problems]
    return {
        "rows": [
            hand_row(judge(entry.hand)) | {"key": key, "number": number, "identity": identity(entry.hand)}
            for number, entry in enumerate(entries)
            if entry.hand
        ],
        "problems": [asdict(problem) for problem in problems],
        "fingerprint": None if problems else fingerprint(gathered(entries)),
    }
