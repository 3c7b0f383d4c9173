"""The whole library as one zip file, and back."""

import calendar
import io
import zipfile
import zlib
from pathlib import PurePosixPath

from replay.formats.paths import shown_path
from replay.library import layout
from replay.library.content import content_of
from replay.library.files import SUFFIX, is_record_name, stem
from replay.library.house_rules import add_rules, saved_rules
from replay.library.intake import Arrivals, Intake
from replay.library.library import Library
from replay.library.roster import joined, read_roster
from replay.library.store import MemoryStore
from replay.problems import RecordError, refusal

LARGEST_BACKUP_MB = 500
MOST_FILES = 300_000
# A folder comes before its parent, since a name in a zip file is matched by how it ends.
_FOLDERS = (layout.RIVALS, layout.HISTORY, layout.TRASHED_SHEETS, layout.TRASH, layout.SHEETS, layout.RULES)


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


def restore(library: Library, data: bytes) -> Arrivals:
    """Adds what the library lacks, and undoes no edit made since the backup."""
    source = Library(_unzipped(data))
    contents = source.contents()
    with library.receiving("backup") as intake:
        intake.arrivals.problems += [problem for problems in contents.damaged.values() for problem in problems]
        ids = _restore_hands(source, library, intake, [row.key for row in reversed(contents.rows)])
        for theirs, ours in ids.items():
            for rival in source.hands.rivals(theirs):
                if not library.hands.history(ours).has_known(content_of(rival.hand)):
                    library.hands.add_rival(ours, rival.hand)
        _restore_trash(source, library)
        _restore_settings(source, library, intake.arrivals)
    return intake.arrivals


def _unzipped(data: bytes) -> MemoryStore:
    """The names in the zip file never reach the disk as paths."""
    store = MemoryStore()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            # No member is read past the size that it declares.
            if len(members) > MOST_FILES or sum(member.file_size for member in members) > LARGEST_BACKUP_MB << 20:
                raise refusal("backup_too_big", limit=LARGEST_BACKUP_MB, count=MOST_FILES)
            for member in members:
                if name := _name_in_library(member.filename):
                    while store.read(name) is not None:
                        name = f"{name.removesuffix(SUFFIX)}+{SUFFIX}"
                    # A backup of format 1 shows only by these times which of a hand's copies counts.
                    store.put(name, archive.read(member), calendar.timegm(member.date_time) * 10**9)
    except RecordError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise refusal("not_a_backup") from None
    if members and not any(store.listing(folder) for folder in (layout.HANDS, layout.CLUB, *_FOLDERS)):
        raise refusal("not_a_backup")
    return store


def _name_in_library(member: str) -> str | None:
    """A library that someone zipped by hand has a folder of its own round it."""
    path = PurePosixPath(member.replace("\\", "/"))
    if not is_record_name(path.name) or path.parent.name in (layout.TABLES, layout.ORIGINALS):
        return None
    for name in (layout.ROSTER, layout.CATALOGUE):
        if path.match(name):
            return name
    folder = next((folder for folder in _FOLDERS if path.match(f"{folder}/*")), None)
    return f"{folder}/{path.name}" if folder else path.name


def _restore_hands(source: Library, library: Library, intake: Intake, live: list[str]) -> dict[str, str]:
    """Returns each hand's id in the library, by its id in the backup."""
    arriving = {incoming.id: incoming for incoming in source.outgoing(live)}
    ids: dict[str, str] = {}
    for sheet_id, sheet in source.sheets.all().items():
        on_sheet = [arriving[id] for id in sheet.hands if id in arriving]
        if not on_sheet:
            continue
        restored_id, restored = intake.match(sheet_id, sheet.heading, on_sheet)
        ids.update(zip((incoming.id for incoming in on_sheet), restored, strict=True))
        # Its deleted hands keep their places, in case they are put back.
        places = [ids.get(id, id) for id in sheet.hands if id in ids or not library.hands.is_live(id)]
        library.sheets.weave_in(restored_id, places)
    lone = [incoming for id, incoming in arriving.items() if id not in ids]
    ids.update(zip((incoming.id for incoming in lone), intake.lone_hands(lone), strict=True))
    intake.keep_links(source.moved(), ids)
    return ids


def _restore_trash(source: Library, library: Library) -> None:
    for name in source.files.listing(layout.TRASH):
        id = stem(name)
        if layout.is_id(id) and not library.hands.exists(id):
            for kept in (name, layout.file_of(layout.HISTORY, id), layout.file_of(layout.RIVALS, id)):
                library.files.write(kept, source.files.read(kept))
    for id, sheet in source.sheets.all(layout.TRASHED_SHEETS).items():
        if not (library.sheets.find(id) or library.sheets.find(id, layout.TRASHED_SHEETS)):
            library.sheets.save(id, sheet, layout.TRASHED_SHEETS)


def _restore_settings(source: Library, library: Library, arrivals: Arrivals) -> None:
    saved = saved_rules(source.files)
    arrivals.problems += saved.problems
    for house in saved.by_file.values():
        add_rules(library.files, house)
    try:
        if people := read_roster(source.files).people:
            library.files.save(layout.ROSTER, joined(read_roster(library.files), people))
    except RecordError as error:
        arrivals.problems += error.problems
