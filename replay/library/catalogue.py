"""Which files the library has taken in, and what each hand was when it came."""

from typing import Literal

from pydantic import Field

from replay.library import layout
from replay.library.content import Signature
from replay.library.files import Files
from replay.record.parts import Part


class Catalogue(Part):
    """`hands` is in order of arrival. `moved` leads from the id of a repeated copy to the hand's own."""

    format: Literal[2] = 2
    # False until the files that a release of format 1 may have left are taken in.
    migrated: bool = False
    hands: dict[str, Signature] = Field(default_factory=dict)
    moved: dict[str, str] = Field(default_factory=dict)
    # By file name: the digest of a damaged file, whose sound hands have been taken in.
    salvaged: dict[str, str] = Field(default_factory=dict)


def read_catalogue(files: Files) -> Catalogue:
    """A damaged one is started again; the hands are then taken in afresh."""
    with files.transaction(upkeep=True):
        return layout.load_or_set_aside(files, layout.CATALOGUE, Catalogue) or Catalogue()


def save_catalogue(files: Files, catalogue: Catalogue) -> None:
    files.write(layout.CATALOGUE, catalogue.model_dump_json().encode())
