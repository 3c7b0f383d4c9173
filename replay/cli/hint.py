"""`koudi hint`."""

from pathlib import Path
from typing import Annotated

import typer

from replay.analysis.choice_wording import hint_text
from replay.analysis.hint import suggest
from replay.analysis.reasons import reasons_for
from replay.analysis.review_json import suggestion_summary
from replay.analysis.review_tables import candidate_blocks
from replay.cli import common
from replay.cli.engine_output import Answer, answer_each
from replay.referee.judge import Judgement
from replay.wording.blocks import Block
from replay.wording.words import Words


def hint(
    paths: Annotated[
        list[Path],
        typer.Argument(help="Records that stop where a seat is to play, or - for standard input.", readable=False),
    ],
    as_json: common.JsonOption = False,
    seed: Annotated[int, typer.Option(help="Draws other deals. The same seed gives the same answer.")] = 0,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Suggest the next play from what that seat can know. The first run compiles the engine."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        overrides = common.overrides_from(rule, house, library)

    def answer(judgement: Judgement, words: Words) -> Answer:
        suggestion = suggest(judgement.hand, seed)
        reasons = reasons_for(suggestion)
        blocks = [Block("headline", hint_text(suggestion, reasons, words)), *candidate_blocks(suggestion, None, words)]
        return Answer(suggestion_summary(suggestion, reasons, words), blocks)

    answer_each(paths, overrides, answer, as_json, words)
