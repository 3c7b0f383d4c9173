"""`koudi analyze`."""

import time
from pathlib import Path
from typing import Annotated, Any

import typer

from replay.cli import common, stopping, terminal
from replay.formats.files import records_in
from replay.formats.reading import Entry, read_file
from replay.referee.judge import judge
from replay.wording.blocks import Block
from replay.wording.problems import problem_text
from replay.wording.sheet import title_blocks
from replay.wording.verdict_json import unreadable_summary
from replay.wording.words import Words


def analyze(
    paths: Annotated[list[Path], typer.Argument(help="Records to review, or - for standard input.", readable=False)],
    as_json: common.JsonOption = False,
    seconds: Annotated[float, typer.Option(min=0.1, max=86400, help="The time allowed for each hand.")] = 18,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Solve an ending, or find the plays that lost a hand. The first run compiles the solver."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        overrides = common.overrides_from(rule, house, library)
    status = common.ALL_WELL
    records = (record for path in paths for record in records_in(read_file(path)))
    entries = (entry for record in records for entry in overrides.applied(record))
    with stopping.on_request(words, tidy_up=False):  # tidying would wait for the solver
        for entry in entries:
            terminal.show_problems(entry.warnings, words)
            found, blocks = _analysis(entry, seconds, words)
            status = common.BAD_INPUT if "errors" in found else status
            if as_json:
                print(terminal.json_line(found), flush=True)
            else:
                terminal.show([*blocks, Block("plain")])
    raise typer.Exit(status)


def _analysis(entry: Entry, seconds: float, words: Words) -> tuple[dict[str, Any], list[Block]]:
    # These load numba.
    from replay.analysis.ending import solve_position
    from replay.analysis.review import Reviewer
    from replay.analysis.review_json import review_summary
    from replay.analysis.review_wording import review_blocks

    judgement = judge(entry.hand) if entry.hand else None
    if judgement is None or judgement.errors:
        problems = [entry.place(error) for error in judgement.errors] if judgement else entry.problems
        return unreadable_summary(entry.id, problems, words), [
            Block("error", problem_text(problem, words)) for problem in problems
        ]
    hand, words = judgement.hand, words.about(judgement.hand.players)
    found: dict[str, Any] = {"id": hand.id, "status": judgement.status}
    blocks = title_blocks(judgement, words)
    if hand.position and not hand.tricks and not judgement.complete:
        started = time.monotonic()
        found |= solve_position(judgement, 0.6 * seconds)
        seconds -= time.monotonic() - started
        if found["exact"]:
            blocks.append(Block("headline", words("review.best_total", count=found["best_total"])))
    review = Reviewer(judgement, seconds).run()
    return found | review_summary(review, words), [*blocks, *review_blocks(judgement, review, words)]
