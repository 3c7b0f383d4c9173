"""A store's files, changed in transactions."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from replay.formats.encoding import decode
from replay.formats.json.records import check_format, laid_out, parse, record_data, validated
from replay.formats.paths import shown_path
from replay.library.store import Stamp, Store, folder_of
from replay.problems import RecordError, refusal
from replay.record.parts import Part

SUFFIX = ".json"
Model = TypeVar("Model", bound=Part)


class Files:
    """Inside a transaction, reads see its writes. They reach the store together, when the outermost one ends."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._turn = threading.RLock()
        self._open = False
        self._pending: dict[str, bytes | None] = {}
        # What a read-only store could not take, such as its migration.
        self._overlay: dict[str, bytes | None] = {}

    @contextmanager
    def transaction(self, *, upkeep: bool = False) -> Iterator[None]:
        """`upkeep` is work that no user asked for, which a read-only library keeps in memory."""
        with self._turn:
            if self._open:
                yield
                return
            with self.store.lock():
                self._open = True
                try:
                    yield
                    self._commit(upkeep)
                finally:
                    self._open = False
                    self._pending = {}

    def _commit(self, upkeep: bool) -> None:
        if not self._pending:
            return
        if self.store.writable:
            self.store.commit(self._pending)
        elif upkeep:
            self._overlay |= self._pending
        else:
            raise refusal("read_only_library", folder=shown_path(self.store.place or ""))

    def read(self, name: str) -> bytes | None:
        with self._turn:
            for layer in (self._pending, self._overlay):
                if name in layer:
                    return layer[name]
            try:
                return self.store.read(name)
            except OSError as error:
                raise placed(refusal("unreadable", detail=error.strerror), name) from None

    def has(self, name: str) -> bool:
        return self.read(name) is not None

    def listing(self, folder: str) -> dict[str, Stamp]:
        """The JSON files of a folder, apart from hidden ones."""
        with self._turn:
            stamps = self.store.listing(folder)
            for name, data in (self._overlay | self._pending).items():
                if data is None:
                    stamps.pop(name, None)
                elif folder_of(name) == folder:
                    stamps[name] = Stamp(hash(data), len(data))
        return {name: stamp for name, stamp in stamps.items() if is_record_name(name)}

    def write(self, name: str, data: bytes | None) -> None:
        """None removes the file."""
        with self.transaction():
            if data is not None or self.has(name):
                self._pending[name] = data

    def move(self, source: str, target: str) -> None:
        with self.transaction():
            self.write(target, self.read(source))
            self.write(source, None)

    def free_name(self, name: str) -> str:
        free, copy = name, 1
        while self.has(free):
            copy += 1
            free = f"{name.removesuffix(SUFFIX)} ({copy}){SUFFIX}"
        return free

    def load(self, name: str, model: type[Model]) -> Model | None:
        data = self.read(name)
        if data is None:
            return None
        try:
            fields = parse(decode(data))
            check_format(fields)
            return validated(model, fields)
        except RecordError as error:
            raise placed(error, name) from None

    def save(self, name: str, record: Part) -> None:
        self.write(name, laid_out(record_data(record)).encode())


def is_record_name(name: str) -> bool:
    return name.endswith(SUFFIX) and not name.rpartition("/")[2].startswith(".")


def stem(name: str) -> str:
    return name.rpartition("/")[2].removesuffix(SUFFIX)


def placed(error: RecordError, name: str) -> RecordError:
    return RecordError(problem.at(file=shown_path(name)) for problem in error.problems)
