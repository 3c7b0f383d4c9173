"""`koudi standings`, `koudi backup` and `koudi restore`."""

from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common, terminal
from replay.formats.files import write_whole
from replay.formats.paths import shown_path
from replay.library import backup as backups
from replay.library import statistics
from replay.library.files import is_record_name
from replay.library.folder import FolderStore
from replay.library.library import Library
from replay.library.roster import in_two_seats, read_roster, with_people
from replay.problems import Problem, RecordError, refusal
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words, one_line
from replay.workspace.arrivals import arrivals_text


def _existing(folder: Path | None) -> Library:
    """A mistyped folder must not pass for an empty library."""
    if folder is not None and not folder.is_dir():
        raise RecordError([Problem("no_library", file=shown_path(folder))])
    return Library(FolderStore(folder))


def standings(
    library: common.LibraryOption = None, as_json: common.JsonOption = False, language: common.LanguageOption = None
) -> None:
    """Print each person's totals over the library's hands."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        opened = _existing(library)
        contents = opened.contents()
        rows = with_people(contents.rows, read_roster(opened.files))
    lines = statistics.standings(statistics.seat_frame(rows))
    if as_json:
        for line in lines:
            print(terminal.json_line(line._asdict()))
    elif lines:
        terminal.show([table_block([words(f"column.{name}") for name in statistics.Placing._fields], lines)])
    else:
        terminal.show([Block("plain", words("club.nobody"))])
    _warn_of_doubts(opened, in_two_seats(rows), words)
    if contents.damaged:
        terminal.show_problems([problem for problems in contents.damaged.values() for problem in problems], words)
        raise typer.Exit(common.BAD_INPUT)


def _warn_of_doubts(library: Library, doubled: list[str], words: Words) -> None:
    if doubled:
        typer.echo(one_line(words("club.two_seats", names=doubled)), err=True)
    if contested := library.hands.contested():
        typer.echo(words("collection.contested", count=len(contested)), err=True)


def backup(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="OUT.zip", help="The file to write.")],
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Save the whole library as one zip file."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        opened = _existing(library)
        if is_record_name(out.name) and out.resolve().is_relative_to(Path(opened.store.place or "").resolve()):
            raise refusal("same_file", path="--out")
        write_whole(out, backups.backup(opened))
        count = len(opened.contents().rows)
    terminal.show([Block("plain", words("collection.backed_up", count=count, path=shown_path(out)))])


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", help="A backup.")],
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Add a backup's hands, sheets, rules and roster to the library. Nothing is overwritten."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        try:
            data = file.read_bytes()
        except OSError as error:
            raise RecordError([Problem("unreadable", {"detail": error.strerror}, file=shown_path(file))]) from None
        arrivals = backups.restore(Library(FolderStore(library)), data, shown_path(file))
    terminal.show([Block("plain", arrivals_text(arrivals, words))])
    if arrivals.problems:
        terminal.show_problems(arrivals.problems, words)
        raise typer.Exit(common.BAD_INPUT)
