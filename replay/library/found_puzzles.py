"""The puzzles that were found in each hand. They can always be found again, so a backup leaves them out."""

from contextlib import suppress
from typing import Literal

from replay.library import layout
from replay.library.files import Files, stem
from replay.problems import RecordError
from replay.record.parts import Part
from replay.record.puzzle import Puzzle


class Found(Part):
    """`searched` is a digest of the hand as it then was."""

    format: Literal[2] = 2
    searched: str
    puzzles: tuple[Puzzle, ...] = ()


def found_for(files: Files, hand_id: str) -> Found | None:
    """A damaged file counts as a hand that has not been searched."""
    with suppress(RecordError):
        return files.load(layout.file_of(layout.PUZZLES, hand_id), Found)
    return None


def found_by_hand(files: Files) -> dict[str, Found]:
    with files.transaction():
        found = {id: found_for(files, id) for id in sorted(map(stem, files.listing(layout.PUZZLES)))}
    return {id: each for id, each in found.items() if each}


def keep_found(files: Files, hand_id: str, found: Found) -> None:
    with files.transaction(upkeep=True):
        files.save(layout.file_of(layout.PUZZLES, hand_id), found)
