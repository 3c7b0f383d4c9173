"""`koudi check`."""

from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common
from replay.formats.json_record import one_line
from replay.formats.reading import Entry, read_file
from replay.referee.judge import judge
from replay.wording.summary import summary, unreadable_summary
from replay.wording.words import Words

_EXIT_STATUS = {"clean": common.ALL_WELL, "violations": common.FAULT_FOUND, "invalid": common.BAD_INPUT}


def check(
    paths: Annotated[list[Path], typer.Argument(help="Records to judge.", readable=False)],
    as_json: common.JsonOption = False,
    rule: common.RuleOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Judge hands: every broken rule, and the score as a ledger."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        overrides = common.overrides_from(rule)
    entries = (common.overridden(entry, overrides) for path in paths for entry in read_file(path))
    raise typer.Exit(max(_report(entry, as_json, words) for entry in entries))


def _report(entry: Entry, as_json: bool, words: Words) -> int:
    from replay.cli import terminal

    if entry.hand is None:
        if as_json:
            print(one_line(unreadable_summary(entry.id, entry.problems, words)))
        else:
            terminal.show(*terminal.problem_lines(entry.problems, words), "")
        return common.BAD_INPUT
    judgement, words = judge(entry.hand), words.about(entry.hand.players)
    errors = [entry.place(error) for error in judgement.errors]
    if as_json:
        print(one_line(summary(judgement, errors, words)))
    else:
        terminal.show(*terminal.verdict_lines(judgement, errors, words), "")
    return _EXIT_STATUS[judgement.status]
