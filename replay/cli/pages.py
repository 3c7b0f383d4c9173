"""`koudi report` and `koudi export`."""

from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common
from replay.formats.files import write_whole

FileArgument = Annotated[Path, typer.Argument(help="A record in any format.", readable=False)]
OutOption = Annotated[Path, typer.Option("--out", "-o", help="The HTML file to write.")]


def report(
    file: FileArgument,
    out: OutOption,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Write the verdict sheet: one printable page that needs no network."""
    from replay.report.sheet import verdict_sheet

    words = common.words_for(language)
    with common.reporting_errors(words):
        common.refuse_to_overwrite(file, out)
        hands = common.load_overridden(file, common.overrides_from(rule, house, library))
        write_whole(out, verdict_sheet(hands, words).encode())
    typer.echo(common.inert(words("sheet.written", path=out)))
