"""`koudi check`."""

from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common
from replay.cli.checking import Checker
from replay.formats.files import records_in
from replay.formats.reading import read_file


def check(
    paths: Annotated[list[Path], typer.Argument(help="Records to judge, or - for standard input.", readable=False)],
    as_json: common.JsonOption = False,
    alternatives: Annotated[
        bool, typer.Option("--alternatives", help="List every option that would change the result.")
    ] = False,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Judge hands: every broken rule, each claim, and the score as a ledger."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        checker = Checker(words, common.overrides_from(rule, house, library), as_json, alternatives)
    worst = common.ALL_WELL
    for path in paths:
        for record in records_in(read_file(path)):
            for checked in checker.check(record):
                worst = max(worst, checked.exit_status)
                if isinstance(checked.output, str):
                    print(checked.output)
                else:
                    from replay.cli import terminal

                    terminal.show(checked.output)
                    print()
    raise typer.Exit(worst)
