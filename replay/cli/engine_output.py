"""Puts each hand of some files to the engine, and prints the answers."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import typer

from replay.cli import common, stopping, terminal
from replay.formats.files import records_in
from replay.formats.reading import Entry, read_file
from replay.problems import Problem, RecordError
from replay.referee.judge import Judgement, judge
from replay.wording.blocks import Block
from replay.wording.problems import problem_text
from replay.wording.sheet import title_blocks
from replay.wording.verdict_json import unreadable_summary
from replay.wording.words import Words


class Answer(NamedTuple):
    as_json: dict[str, Any]
    blocks: Sequence[Block]


Question = Callable[[Judgement, Words], Answer]


def answer_each(
    paths: Sequence[Path], overrides: common.Overrides, ask: Question, as_json: bool, words: Words
) -> NoReturn:
    """`ask` gets only valid hands, and may raise `RecordError`."""
    status = common.ALL_WELL
    records = (record for path in paths for record in records_in(read_file(path)))
    entries = (entry for record in records for entry in overrides.applied(record))
    with stopping.on_request(words, tidy_up=False):  # tidying would wait for the solver
        for entry in entries:
            terminal.show_problems(entry.warnings, words)
            answer = _answer(entry, ask, words)
            status = common.BAD_INPUT if "errors" in answer.as_json else status
            if as_json:
                print(terminal.json_line(answer.as_json), flush=True)
            else:
                terminal.show([*answer.blocks, Block("plain")])
    raise typer.Exit(status)


def _answer(entry: Entry, ask: Question, words: Words) -> Answer:
    if entry.hand is None:
        return _refusal(entry, entry.problems, words)
    judgement, named = judge(entry.hand), words.about(entry.hand.players)
    if judgement.errors:
        return _refusal(entry, [entry.place(error) for error in judgement.errors], words)
    try:
        answer = ask(judgement, named)
    except RecordError as error:
        return _refusal(entry, [entry.place(problem) for problem in error.problems], named)
    return Answer({"id": entry.hand.id} | answer.as_json, [*title_blocks(judgement, named), *answer.blocks])


def _refusal(entry: Entry, problems: Sequence[Problem], words: Words) -> Answer:
    blocks = [Block("error", problem_text(problem, words)) for problem in problems]
    return Answer(unreadable_summary(entry.id, problems, words), blocks)
