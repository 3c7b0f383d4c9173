"""A store in the browser.

The browser's database cannot be waited for from Python, so the files are held in memory. web/database.js brings in
other tabs' writes before each turn and stores ours after it, all in one transaction.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable

from replay.library.library import Library
from replay.library.restoring import take_in_library
from replay.library.store import MemoryStore, Writes
from replay.pocket.messages import StoredFile


class BrowserStore(MemoryStore):
    """Its files' names in the database begin with `area`."""

    def __init__(self, area: str, place: str | None = None) -> None:
        super().__init__()
        self.place = place
        self._prefix = f"{area}/"
        self._unsaved: set[str] = set()

    def commit(self, writes: Writes) -> None:
        super().commit(writes)
        self._unsaved.update(writes)

    def take_in(self, changed: Iterable[StoredFile]) -> None:
        clashing: dict[str, bytes | None] = {}
        for file in changed:
            if not file["name"].startswith(self._prefix):
                continue
            name = file["name"].removeprefix(self._prefix)
            data = None if file["base64"] is None else b64decode(file["base64"])
            if name in self._unsaved:
                clashing[name] = data
            elif data is None:
                self._files.pop(name, None)
            else:
                self.put(name, data, int(file["written_ns"]))
        if clashing:
            self._merge_in(clashing)

    def _merge_in(self, clashing: Writes) -> None:
        """Another tab has changed files that we could not store. Its library is taken in as a backup would be."""
        theirs = MemoryStore()
        theirs.commit({name: data for name, (data, _) in self._files.items()})
        theirs.commit(clashing)
        take_in_library(Library(self), Library(theirs))

    def unsaved(self) -> list[StoredFile]:
        return [self._row(name) for name in sorted(self._unsaved)]

    def _row(self, name: str) -> StoredFile:
        if name not in self._files:
            return StoredFile(name=self._prefix + name, base64=None, written_ns="0")
        data, stamp = self._files[name]
        return StoredFile(name=self._prefix + name, base64=b64encode(data).decode(), written_ns=str(stamp.written_ns))

    def mark_saved(self) -> None:
        self._unsaved.clear()

    def mark_all_unsaved(self) -> None:
        self._unsaved.update(self._files)
