"""`koudi simulate`."""

import datetime
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from replay.cli import common, stopping, workers
from replay.formats.files import dumps
from replay.formats.spelling import read_game
from replay.problems import refusal
from replay.record.hand import Hand
from replay.rules.presets import rules_for

_PLAYERS = ("甲", "乙", "丙", "丁")
_FIRST_DAY, _HANDS_A_DAY, _HANDS_PER_JOB = datetime.date(2020, 1, 1), 40, 50


def simulate(
    game: common.GameArgument = "sandayi",
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=10_000_000, help="How many hands.")] = 100,
    seed: Annotated[int, typer.Option(help="Of the first hand; each next hand takes the next seed.")] = 0,
    faults: Annotated[float, typer.Option(min=0, max=1, help="The share of hands in which two plays are swapped.")] = 0,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="A .jsonl file; by default it prints.")] = None,
    rule: common.RuleOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Write generated hands, one on each line, for trying things out."""
    words = common.words_for(language)
    with stopping.on_request(words), common.reporting_errors(words), ExitStack() as stack:
        game, overrides = read_game(game) or game, common.overrides_from(rule, None, None).rules
        rules_for(game, overrides)
        if out and out.suffix.lower() != ".jsonl":
            raise refusal("bad_suffix", path="--out", text=out.name, choices=".jsonl")
        file = stack.enter_context(out.open("w", encoding="utf-8", newline="\n")) if out else sys.stdout
        jobs = (range(start, min(start + _HANDS_PER_JOB, count)) for start in range(0, count, _HANDS_PER_JOB))
        with workers.in_order(partial(_lines, game, overrides, seed, faults), jobs) as texts:
            file.writelines(texts)


def _lines(game: str, overrides: dict[str, object], first_seed: int, faults: float, numbers: range) -> str:
    from replay.analysis.dealing import generated_hand, with_a_slip

    hands: list[Hand] = []
    for number in numbers:
        rng, hand = Random(first_seed + number), generated_hand(game, first_seed + number, overrides)
        hand = hand.changed(
            players=rng.sample(_PLAYERS, 4), date=_FIRST_DAY + datetime.timedelta(number // _HANDS_A_DAY)
        )
        hands.append(with_a_slip(hand, rng) if rng.random() < faults else hand)
    return dumps(hands, format="jsonl")
