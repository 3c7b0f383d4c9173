"""`koudi check`."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from replay.cli import batch, common, stopping, terminal, workers
from replay.cli.check_output import Checked, Checker
from replay.formats.paths import files_under
from replay.library.tidy import TableFiles
from replay.wording.words import Words


class TableFormat(StrEnum):
    csv = "csv"
    parquet = "parquet"


def check(
    paths: Annotated[
        list[Path], typer.Argument(help="Records, folders or .jsonl archives; - is standard input.", readable=False)
    ],
    as_json: common.JsonOption = False,
    full: Annotated[
        bool, typer.Option("--full", help="The whole verdict for each hand of a folder or archive.")
    ] = False,
    alternatives: Annotated[
        bool, typer.Option("--alternatives", help="List every option that would change the result.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write tables of hands, tricks and violations here.")
    ] = None,
    table_format: Annotated[TableFormat, typer.Option("--format", help="Of the tables.")] = TableFormat.csv,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Judge hands: every broken rule, each claim, and the score as a ledger."""
    words = common.words_for(language)
    tally: Counter[str] = Counter()
    worst = common.ALL_WELL
    with stopping.on_request(words), common.reporting_errors(words), ExitStack() as stack:
        files = [file for path in paths for file in files_under(path, besides=out)]
        is_audit = files != paths or any(path.suffix.lower() == ".jsonl" for path in paths)
        brief = is_audit and not (full or alternatives)
        checker = Checker(
            words, common.overrides_from(rule, house, library), as_json, alternatives, brief, out is not None
        )
        if out:
            tables = stack.enter_context(TableFiles(out, table_format is TableFormat.parquet))
        advance = _progress_bar(stack, files, words) if is_audit and sys.stderr.isatty() else None
        finished_jobs = stack.enter_context(workers.in_order(checker.check_job, batch.jobs(files)))
        for size, results in finished_jobs:
            _print(results)
            for checked in results:
                worst = max(worst, checked.exit_status)
                tally.update(checked.counts)
                if checked.rows:
                    tables.add(checked.rows)
            if advance:
                advance(size)
    if tally["hands"] > 1 or is_audit:
        # Scripts expect one line on standard output for each hand, and no more.
        print(_summary(tally, words), file=sys.stderr if as_json else sys.stdout)
    raise typer.Exit(worst)


def _print(results: list[Checked]) -> None:
    lines = [checked.output for checked in results if isinstance(checked.output, str)]
    if lines:
        print("\n".join(lines))
        return
    for checked in results:
        if isinstance(checked.output, list):
            terminal.show(checked.output)
            print()


def _progress_bar(stack: ExitStack, files: list[Path], words: Words) -> Callable[[int], None]:
    bar = stack.enter_context(
        Progress(console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=sys.stdout.isatty())
    )
    task = bar.add_task(words("audit.working"), total=sum(map(batch.size_of, files)))
    return lambda size: bar.advance(task, size)


def _summary(tally: Counter[str], words: Words) -> str:
    totals = words(
        "audit.summary",
        **{name: tally[name] for name in ("hands", "clean", "violations", "invalid", "unfinished", "flagged")},
    )
    kinds = [
        f"{words(f'kind_of_fault.{name[1:]}')} {count}" for name, count in tally.most_common() if name.startswith(":")
    ]
    return "\n".join([totals, *([words.listed(kinds)] if kinds else [])])
