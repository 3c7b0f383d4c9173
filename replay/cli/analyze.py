"""`koudi analyze`."""

import time
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from replay.analysis.review_json import review_summary
from replay.analysis.review_wording import review_blocks
from replay.cli import common
from replay.cli.engine_output import Answer, answer_each
from replay.referee.judge import Judgement
from replay.wording.blocks import Block
from replay.wording.words import Words


def analyze(
    paths: Annotated[list[Path], typer.Argument(help="Records to review, or - for standard input.", readable=False)],
    as_json: common.JsonOption = False,
    seconds: Annotated[float, typer.Option(min=0.1, max=86400, help="The most time allowed for each hand.")] = 18,
    seat: Annotated[int | None, typer.Option(min=1, max=4, help="The player whose review comes first.")] = None,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Review a hand from each player's own seat, or solve an ending. The first run compiles the engine."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        overrides = common.overrides_from(rule, house, library)
    answer_each(paths, overrides, partial(_analysis, seconds=seconds, seat=seat), as_json, words)


def _analysis(judgement: Judgement, words: Words, seconds: float, seat: int | None) -> Answer:
    # These load numba.
    from replay.analysis.ending import solve_position
    from replay.analysis.review import Reviewer

    found: dict[str, Any] = {"status": judgement.status}
    blocks = []
    if judgement.hand.position and not judgement.hand.tricks and not judgement.complete:
        started = time.monotonic()
        found |= solve_position(judgement, 0.6 * seconds)
        seconds -= time.monotonic() - started
        if found["exact"]:
            blocks.append(Block("headline", words("review.best_total", count=found["best_total"])))
    review = Reviewer(judgement, seconds, seat).run()
    blocks += review_blocks(judgement, review, seat or review.first_seat, words)
    return Answer(found | review_summary(review, words), blocks)
