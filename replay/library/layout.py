"""The names of a library's files. docs/records.md describes each."""

import re

from replay.library.files import SUFFIX, Files, Model
from replay.problems import RecordError, refusal

HANDS = ""
SHEETS = "sheets"
HISTORY = "history"
RIVALS = "history/rivals"
TRASH = "trash"
TRASHED_SHEETS = "trash/sheets"
RULES = "rules"
LESSONS = "lessons"
RESULTS = "lessons/results"
PUZZLES = "puzzles"
CLUB = "club"
TABLES = "tables"
ORIGINALS = "originals"

CATALOGUE = "club/catalogue.json"
ROSTER = "club/roster.json"
INDEX = ".index"

LONGEST_ID = 200
# Half a surrogate pair stands for a byte that is not UTF-8. The signs are those that some system refuses in a name.
_UNSAFE = re.compile(r'^\.|[\x00-\x1f/\\:*?"<>|\ud800-\udfff]')


def is_id(text: str, longest: int = LONGEST_ID) -> bool:
    return bool(text) and not _UNSAFE.search(text) and len(text.encode()) <= longest


def file_of(folder: str, id: str) -> str:
    """An id may come from a link, so it never chooses a folder."""
    if not is_id(id):
        raise refusal("not_in_library")
    return f"{folder}/{id}{SUFFIX}".lstrip("/")


def keep_original(files: Files, name: str) -> None:
    """Take a file out of use without destroying it."""
    files.move(name, files.free_name(f"{ORIGINALS}/{name.replace('/', '-')}"))


def set_aside_if_damaged(files: Files, name: str, error: RecordError) -> None:
    """For a file that the library can do without. One from a newer release is not damaged."""
    if error.problems[0].code in ("newer_format", "unreadable"):
        raise error
    keep_original(files, name)


def load_or_set_aside(files: Files, name: str, model: type[Model]) -> Model | None:
    """None if there is no such file, or it was damaged."""
    try:
        return files.load(name, model)
    except RecordError as error:
        set_aside_if_damaged(files, name, error)
        return None
