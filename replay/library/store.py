"""Where a library's files are kept. A name is a path with `/`, relative to the library."""

import threading
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, TypeAlias

# By name: the file's new contents, or None to remove it.
Writes: TypeAlias = Mapping[str, bytes | None]


class Stamp(NamedTuple):
    """It changes whenever the file does."""

    written_ns: int
    size: int


class Store(Protocol):
    @property
    def place(self) -> str | None:
        """Where people can find the files, or None if they last only as long as the program."""

    @property
    def writable(self) -> bool: ...

    def read(self, name: str) -> bytes | None: ...

    def listing(self, folder: str) -> dict[str, Stamp]:
        """The files directly in a folder, by their full names. The top folder is ""."""

    def lock(self) -> AbstractContextManager[object]:
        """Keeps every other thread and process out."""

    def commit(self, writes: Writes) -> None:
        """Make all the writes or none, even if the program is killed. The caller holds the lock."""


def folder_of(name: str) -> str:
    return name.rpartition("/")[0]


class MemoryStore:
    place: str | None = None
    writable = True

    def __init__(self) -> None:
        self._files: dict[str, tuple[bytes, Stamp]] = {}
        self._lock = threading.Lock()
        self._clock = 0

    def read(self, name: str) -> bytes | None:
        file = self._files.get(name)
        return file[0] if file else None

    def listing(self, folder: str) -> dict[str, Stamp]:
        return {name: stamp for name, (_, stamp) in self._files.items() if folder_of(name) == folder}

    def lock(self) -> AbstractContextManager[object]:
        return self._lock

    def commit(self, writes: Writes) -> None:
        self._clock = max(self._clock + 1, time.time_ns())
        for name, data in writes.items():
            if data is None:
                self._files.pop(name, None)
            else:
                self.put(name, data, self._clock)

    def put(self, name: str, data: bytes, written_ns: int) -> None:
        self._files[name] = (data, Stamp(written_ns, len(data)))
