"""Takes in the files that Koudi did not put in the library: those of format 1's releases, and any copied in since.

A file that has to change is kept, as it was, in the folder of originals.
"""

import os
from collections.abc import Mapping

from replay.formats.files import records_in
from replay.formats.paths import shown_path
from replay.library import layout
from replay.library.catalogue import Catalogue
from replay.library.content import digest
from replay.library.files import Files, stem
from replay.library.index import OneHand, OtherFile, entries_in
from replay.library.intake import Incoming, Intake
from replay.library.sheets import heading_of
from replay.problems import RecordError

# Room is left for the numbers that tell a match's hands apart.
_LONGEST_STEM = layout.LONGEST_ID - 20


def strangers(files: Files, catalogue: Catalogue, index: Mapping[str, OneHand | OtherFile]) -> list[str]:
    """Newest first: under format 1, the newest of a hand's copies was the one that counted."""
    found = []
    for name, file in index.items():
        if isinstance(file, OneHand):
            is_known = stem(name) in catalogue.hands
        else:
            is_known = bool(file.problems) and catalogue.salvaged.get(shown_path(name)) == _digest_of(files, name)
        if not is_known:
            found.append(name)
    return sorted(found, key=lambda name: index[name].stamp, reverse=True)


def _digest_of(files: Files, name: str) -> str:
    try:
        return digest((files.read(name) or b"").hex())
    except RecordError:
        return ""


def take_in(files: Files, catalogue: Catalogue, intake: Intake, name: str) -> None:
    entries = entries_in(files, name)
    key = stem(name)
    if not layout.is_id(key, _LONGEST_STEM):
        key = f"file-{digest(os.fsencode(key).hex())}"
    first = entries[0]
    if first.hand and not first.match and len(entries) == 1:
        _take_in_hand(files, catalogue, intake, name, Incoming.of(key, first.hand))
        return
    if any(entry.problems for entry in entries):
        catalogue.salvaged[shown_path(name)] = _digest_of(files, name)  # it stays for its owner to mend
    else:
        catalogue.salvaged.pop(shown_path(name), None)
        layout.keep_original(files, name)
        intake.release(stem(name))
    lone, done = [], 0
    for record in records_in(entries):
        numbered = enumerate(record, done + 1)
        arriving = [Incoming.of(f"{key}-{number}", entry.hand) for number, entry in numbered if entry.hand]
        done += len(record)
        if match := record[0].match:
            intake.match(key, heading_of(match), arriving)
        else:
            lone += arriving
    intake.lone_hands(lone)


def _take_in_hand(files: Files, catalogue: Catalogue, intake: Intake, name: str, incoming: Incoming) -> None:
    catalogue.salvaged.pop(shown_path(name), None)
    if incoming.id == stem(name) and intake.stored_as(incoming) is None:
        intake.adopt(incoming)
        return
    layout.keep_original(files, name)
    intake.release(stem(name))
    (id,) = intake.lone_hands([incoming])
    if shown_path(name) == name and id != stem(name):
        catalogue.moved[stem(name)] = id
