"""The whole library as one zip file, and back."""

import calendar
import io
import zipfile
import zlib
from collections import Counter

from replay.formats.paths import shown_path
from replay.library import layout
from replay.library.files import SUFFIX, is_record_name, placed
from replay.library.intake import Arrivals
from replay.library.library import Library
from replay.library.restoring import take_in_library
from replay.library.store import MemoryStore
from replay.problems import RecordError, refusal

LARGEST_BACKUP_MB = 500
MOST_FILES = 300_000
# A folder comes before its parent, since a name in a zip file is matched by how it ends.
_FOLDERS = (
    layout.RIVALS,
    layout.HISTORY,
    layout.TRASHED_SHEETS,
    layout.TRASH,
    layout.SHEETS,
    layout.RULES,
    layout.RESULTS,
    layout.LESSONS,
)
_LEFT_OUT = (layout.TABLES, layout.ORIGINALS, layout.PUZZLES)


def backup(library: Library) -> bytes:
    library.contents()  # after this, nothing depends on a file's time
    files = library.files
    output = io.BytesIO()
    with files.transaction(), zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in (layout.HANDS, layout.CLUB, *_FOLDERS):
            for name in sorted(files.listing(folder)):
                archive.writestr(_name_in_zip(name), files.read(name) or b"")
    return output.getvalue()


def _name_in_zip(name: str) -> str:
    """A zip file's names must be text."""
    return shown_path(name).replace("\\", "%")


def restore(library: Library, data: bytes, file: str = "") -> Arrivals:
    """Adds what the library lacks, and undoes no edit made since the backup. `file` is the name for messages."""
    try:
        source = Library(_unzipped(data))
    except RecordError as error:
        raise (placed(error, file) if file else error) from None
    return take_in_library(library, source)


def _unzipped(data: bytes) -> MemoryStore:
    """The names in the zip file never reach the disk as paths."""
    store = MemoryStore()
    met: Counter[str] = Counter()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            # No member is read past the size that it declares.
            if len(members) > MOST_FILES or sum(member.file_size for member in members) > LARGEST_BACKUP_MB << 20:
                raise refusal("backup_too_big", limit=LARGEST_BACKUP_MB, count=MOST_FILES)
            # Only these two are unpacked a piece at a time.
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise refusal("not_a_backup")
            for member in members:
                if name := _name_in_library(member.filename):
                    met[name] += 1
                    if met[name] > 1:
                        name = f"{name.removesuffix(SUFFIX)}+{met[name]}{SUFFIX}"
                    # A backup of format 1 shows only by these times which of a hand's copies counts.
                    written_ns = calendar.timegm(member.date_time) * 10**9
                    with archive.open(member) as file:
                        store.put(name, file.read(member.file_size), written_ns)
    except RecordError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise refusal("not_a_backup") from None
    if members and not any(store.listing(folder) for folder in (layout.HANDS, layout.CLUB, *_FOLDERS)):
        raise refusal("not_a_backup")
    return store


def _name_in_library(member: str) -> str | None:
    """A library that someone zipped by hand has a folder of its own round it."""
    path = "/" + member.replace("\\", "/")
    parent, _, name = path.rpartition("/")
    if not is_record_name(name) or parent.endswith(tuple(f"/{folder}" for folder in _LEFT_OUT)):
        return None
    for club_file in (layout.ROSTER, layout.CATALOGUE):
        if path.endswith(f"/{club_file}"):
            return club_file
    folder = next((folder for folder in _FOLDERS if parent.endswith(f"/{folder}")), None)
    return f"{folder}/{name}" if folder else name
