"""python -m benchmarks.strength [GAME]: what a side gains by playing `replay.suggest` against an earlier engine.

Each deal is played twice, with the engine once on the banker's side and once defending. The gain is half the
difference between the two hands, so the luck of the deal cancels. Both engines see only the seat that is to play.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import replay
from benchmarks.released import ReleasedEngine, checked_out
from replay.analysis.dealing import dealt, with_play
from replay.record.hand import Hand
from replay.referee.positions import table_at

# Fixed before the first run, as were the seeds and both engines.
DEALS = {"sandayi": 200, "shuangkou": 80, "shengji": 80, "shuangkou-points": 60}
# With no stakes on the placings, both engines play for the same thing.
_HOUSE_RULES = {"shuangkou-points": ("shuangkou", {"stakes": "none"})}
_released = cache(ReleasedEngine)


class Result(NamedTuple):
    """For the defenders, or as a gain, for the engine's side."""

    points: float
    wins: float
    stake: float


def played(folder: Path, game: str, seed: int, engine_defends: bool) -> Result:
    preset, rules = _HOUSE_RULES.get(game, (game, None))
    hand, turn = Hand.model_validate(dealt(preset, Random(f"strength {game} {seed}"), rules)[0]), 0
    while (table := table_at(replay.positions(hand)[-1])).turn:
        turn += 1
        if (table.turn in table.defenders) == engine_defends:
            cards = replay.suggest(hand).cards
        else:
            cards = tuple(_released(folder).ask("play", hand.as_data(), 1000 * seed + turn))
        hand = with_play(hand, cards)
    judgement = replay.judge(hand)
    score = judgement.score
    assert judgement.status == "clean" and score.defender_total is not None and score.payments
    return Result(score.defender_total, score.winner == "defenders", score.payments[table.defenders[0] - 1])


def gain(folder: Path, game: str, seed: int) -> Result:
    defending, banking = played(folder, game, seed, True), played(folder, game, seed, False)
    return Result(*((ours - theirs) / 2 for ours, theirs in zip(defending, banking, strict=True)))


def interval(gains: list[float]) -> str:
    mean, margin = fmean(gains), 2 * stdev(gains) / len(gains) ** 0.5
    return f"{mean:+.2f} ({mean - margin:+.2f} to {mean + margin:+.2f})"


if __name__ == "__main__":
    with checked_out() as released, ProcessPoolExecutor() as pool:
        for name in sys.argv[1:] or DEALS:
            start = time.perf_counter()
            results = list(pool.map(partial(gain, released, name), range(DEALS[name])))
            figures = [f"{field} {interval([getattr(each, field) for each in results])}" for field in Result._fields]
            print(
                f"{name}, {len(results)} deals, {time.perf_counter() - start:.0f} s: {'; '.join(figures)}", flush=True
            )
