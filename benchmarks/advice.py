"""python -m benchmarks.advice [GAME]: what a side gains by playing the engine's choice from its own view.

Each deal is played twice against the plain policy: once with the engine on the banker's side, and once defending.
The gain is half the difference between the defenders' two totals, so the luck of the deal cancels.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from replay.analysis.dealing import dealt
from replay.analysis.estimates import after_trying, margin_of
from replay.analysis.goal import Goal
from replay.analysis.own_view import engines_choice
from replay.analysis.policy import plain_play
from replay.cards import points

# Fixed before the first run, as were the policy and the engine's playout count.
DEALS = {"sandayi": 120, "shuangkou": 50}


def defenders_total(game: str, seed: int, engine_defends: bool) -> int:
    rng = Random(f"advice {game} {seed}")
    record, table = dealt(game, rng)
    kitty, turn = record["buried"], 0
    while not table.over:
        turn += 1
        if (table.turn in table.defenders) == engine_defends:
            table = after_trying(table, engines_choice(table, kitty, 1000 * seed + turn))
        else:
            table.play(plain_play(table, kitty, rng))
    return Goal(table.order.rules, points(kitty)).so_far(table)


def gain(game: str, seed: int) -> float:
    return (defenders_total(game, seed, True) - defenders_total(game, seed, False)) / 2


if __name__ == "__main__":
    for name in sys.argv[1:] or DEALS:
        start = time.perf_counter()
        with ProcessPoolExecutor() as pool:
            gains = list(pool.map(partial(gain, name), range(DEALS[name])))
        mean, margin, seconds = fmean(gains), margin_of(gains), time.perf_counter() - start
        interval = f"{mean - margin:+.1f} to {mean + margin:+.1f}"
        print(f"{name}: {mean:+.1f} points a hand, 95% interval {interval}, {len(gains)} deals, {seconds:.0f} s")
