"""A folder of plain JSON records. A key is a file's name, never a path, and never comes from a title or id."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_data_path

from replay.formats.files import dumps, write_whole
from replay.formats.reading import LARGEST_RECORD, LARGEST_RECORD_MB, Entry, read_bytes
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.match import MatchHands

SUFFIX = ".json"


class Saved(NamedTuple):
    """`revision` changes whenever the file does."""

    key: str
    revision: str
    entries: tuple[Entry, ...]


def fingerprint(hands: Sequence[Hand]) -> str:
    """The same for the same record, however it was spelt or laid out."""
    records = [hands.match] if isinstance(hands, MatchHands) else hands
    content = [record.model_dump(mode="json", exclude_defaults=True) for record in records]
    return _digest(json.dumps(content, sort_keys=True).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("koudi", appauthor=False) / "library"
        self.trash = self.folder / "trash"

    def lock(self) -> FileLock:
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / ".lock")

    def _path(self, key: str, folder: Path | None = None) -> Path:
        if not key or key.startswith(".") or any(sign in key for sign in "/\\:\0") or len(key) > 200:
            raise refusal("not_in_library")
        return (folder or self.folder) / (key + SUFFIX)

    def read(self, key: str, *, deleted: bool = False) -> Saved:
        path = self._path(key, self.trash if deleted else None)
        try:
            with path.open("rb") as file:
                data = file.read(LARGEST_RECORD + 1)
        except FileNotFoundError:
            raise refusal("not_in_library") from None
        except OSError as error:
            raise refusal("unreadable", detail=error.strerror) from None
        return Saved(key, _digest(data), tuple(read_bytes(data, path.name)))

    def has(self, key: str) -> bool:
        return self._path(key).exists()

    def add(self, hands: Sequence[Hand], known: dict[str, str] | None = None) -> tuple[str, bool]:
        """Returns the record's key and whether it is new. `known` gives the keys of saved files by fingerprint."""
        mark = fingerprint(hands)
        with self.lock():
            key = (known or {}).get(mark, mark)
            if self._path(key).exists():
                if all(entry.hand for entry in self.read(key).entries):
                    return key, False
                # A damaged file is left for its owner to look at.
                key = self._free_key(mark, self.folder)
            self._write(key, hands)
        return key, True

    def update(self, key: str, revision: str, hands: Sequence[Hand]) -> str:
        """Save over the revision that was read, and no other. Returns the new one."""
        with self.lock():
            path = self._path(key)
            if not path.exists() or _digest(path.read_bytes()) != revision:
                raise refusal("edited_elsewhere")
            return self._write(key, hands)

    def delete(self, key: str) -> str:
        """Move a record to the trash. Returns the key by which to restore it."""
        return self._move(key, self.folder, self.trash)

    def restore(self, key: str) -> str:
        return self._move(key, self.trash, self.folder)

    def deleted(self) -> list[str]:
        return [path.stem for path in sorted(self.trash.glob("*" + SUFFIX), key=lambda path: -path.stat().st_ctime)]

    def _move(self, key: str, source: Path, target: Path) -> str:
        with self.lock():
            path = self._path(key, source)
            if not path.exists():
                raise refusal("not_in_library")
            target.mkdir(exist_ok=True)
            twin = self._path(key, target)
            new_key = key if twin.exists() and twin.read_bytes() == path.read_bytes() else self._free_key(key, target)
            path.replace(self._path(new_key, target))
        return new_key

    def _free_key(self, key: str, folder: Path) -> str:
        free, copy = key, 1
        while self._path(free, folder).exists():
            copy += 1
            free = f"{key}-{copy}"
        return free

    def _write(self, key: str, hands: Sequence[Hand]) -> str:
        data = dumps(hands).encode()
        if len(data) > LARGEST_RECORD:
            raise refusal("too_big", limit=LARGEST_RECORD_MB)
        write_whole(self._path(key), data)
        return _digest(data)
