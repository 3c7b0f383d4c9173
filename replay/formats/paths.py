"""Which files in a folder hold hands, and how a file's name is shown."""

import os
from collections.abc import Iterator
from pathlib import Path

_SUFFIXES = (".json", ".jsonl", ".txt", ".csv", ".tsv", ".xlsx")
_HIDDEN = (".", "~$")  # ~$ starts the lock file of an open workbook
_WRITTEN_TABLES = ("hands.csv", "tricks.csv", "violations.csv")
_LIBRARY_MARKS = (".lock", "club/catalogue.json")
_LIBRARY_FOLDERS = ("trash", "rules", "club", "sheets", "history", "tables", "originals")


def shown_path(path: str | os.PathLike[str]) -> str:
    """Text that any file can hold. Bytes that are not UTF-8, as in a name from a GBK archive, are spelt out."""
    return os.fspath(path).encode(errors="surrogateescape").decode(errors="backslashreplace")


def files_under(path: Path, besides: Path | None = None) -> list[Path]:
    """A folder's records in order of name, or the path itself. Tables written into `besides` are left out."""
    files = sorted(_records_in(path))
    if besides:
        written = {besides.resolve() / name for name in _WRITTEN_TABLES}
        files = [file for file in files if file.resolve() not in written]
    return files or [path]


def _records_in(top: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        skipped = _LIBRARY_FOLDERS if _is_a_library(Path(folder)) else ()
        subfolders[:] = [name for name in subfolders if name not in skipped and not name.startswith(_HIDDEN)]
        for name in names:
            file = Path(folder, name)
            if file.suffix.lower() in _SUFFIXES and not name.startswith(_HIDDEN) and file.is_file():
                yield file


def _is_a_library(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in _LIBRARY_MARKS)  # noqa: PTH110 (it swallows every OSError)
