"""A store on disk.

A commit first writes its files and a plan into a hidden folder, and then moves them into place. Whoever takes the lock
next finishes a plan that was cut short.
"""

import errno
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from replay.library.store import Stamp, Writes

_ONE_MILLISECOND = 1_000_000


class FolderStore:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("koudi", appauthor=False) / "library"
        self._staging = self.folder / ".saving"
        self._plan = self._staging / "plan"
        self._swept = False

    @property
    def place(self) -> str:
        return str(self.folder)

    @cached_property
    def writable(self) -> bool:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / ".lock").open("a").close()
        except OSError:
            return False
        return os.access(self.folder, os.W_OK)

    def read(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def listing(self, folder: str) -> dict[str, Stamp]:
        prefix = f"{folder}/" if folder else ""
        stamps = {}
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self.folder / folder) as files:
            for file in files:
                with suppress(FileNotFoundError):
                    if file.is_file():
                        status = file.stat()
                        stamps[prefix + file.name] = Stamp(status.st_mtime_ns, status.st_size)
        return stamps

    @contextmanager
    def lock(self) -> Iterator[None]:
        if not self.writable:
            yield
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock", poll_interval=0.005):
            self._finish_commit()
            self._sweep()
            yield

    def commit(self, writes: Writes) -> None:
        # Found out later, a folder that cannot be written would leave the plan half done.
        for folder in {(self.folder / name).parent for name in writes}:
            folder.mkdir(parents=True, exist_ok=True)
            if not os.access(folder, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
        self._staging.mkdir(exist_ok=True)
        for number, (name, data) in enumerate(writes.items()):
            if data is not None:
                staged = self._staging / str(number)
                _write_to_disk(staged, data)
                _succeed(self.folder / name, staged)
        draft = self._plan.with_suffix(".draft")
        _write_to_disk(draft, json.dumps({name: data is not None for name, data in writes.items()}).encode())
        draft.replace(self._plan)
        self._finish_commit()

    def _finish_commit(self) -> None:
        if not self._staging.exists():
            return
        if self._plan.exists():
            plan: dict[str, bool] = json.loads(self._plan.read_bytes())
            for number, (name, is_written) in enumerate(plan.items()):
                staged = self._staging / str(number)
                if not is_written:
                    (self.folder / name).unlink(missing_ok=True)
                elif staged.exists():
                    staged.replace(self.folder / name)
            self._plan.unlink()
        shutil.rmtree(self._staging)

    def _sweep(self) -> None:
        """Releases of format 1 left one of these folders behind when they were killed while saving."""
        if not self._swept:
            for pattern in (".saving-*/", "*/.saving-*/"):
                for leftover in self.folder.glob(pattern):
                    shutil.rmtree(leftover, ignore_errors=True)
            self._swept = True


def _write_to_disk(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _succeed(old: Path, new: Path) -> None:
    """The new file takes the old one's permissions, and a later time even within one tick of the clock."""
    with suppress(FileNotFoundError):
        status = old.stat()
        if new.stat().st_mtime_ns <= status.st_mtime_ns:
            os.utime(new, ns=(status.st_atime_ns, status.st_mtime_ns + _ONE_MILLISECOND))
        new.chmod(status.st_mode)
