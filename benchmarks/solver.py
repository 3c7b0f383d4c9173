"""python -m benchmarks.solver [--reach]: the time to value every legal play of an ending exactly."""

import statistics
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from benchmarks.common import ending, spread
from replay.analysis.goal import Goal
from replay.analysis.solver import OutOfReach, Solver
from replay.cards import points
from replay.rules.presets import GAMES, rules_for

DEALS = 30
LIMIT_SECONDS = 10
TARGETS = (("sandayi", 8), ("sandayi", 10), ("shuangkou", 6), ("shengji", 6))


def seconds(game: str, seed: int, cards: int) -> float:
    """Capped at the limit."""
    table, kitty = ending(game, seed, cards)
    start = time.perf_counter()
    solver = Solver(table, Goal(table.order.rules, points(kitty), bid=min(table.order.rules.bids, default=None)))
    with suppress(OutOfReach), solver.within(LIMIT_SECONDS):
        solver.values(table)
        return time.perf_counter() - start
    return LIMIT_SECONDS


def summary(times: Sequence[float]) -> str:
    return f"{spread(times)}, {times.count(LIMIT_SECONDS)} of {len(times)} over the limit"


def reach(game: str) -> None:
    """Goes up a card at a time until more than a tenth of the deals run out of time."""
    for cards in range(7, rules_for(game).hand_size + 1):
        times: list[float] = []
        while len(times) < DEALS and times.count(LIMIT_SECONDS) <= DEALS // 10:
            times.append(seconds(game, len(times), cards))
        late = times.count(LIMIT_SECONDS)
        print(
            f"{game} {cards} cards: {late} of {len(times)} over the limit, median {statistics.median(times):.2f} s",
            flush=True,
        )
        if late > DEALS // 10:
            return


if __name__ == "__main__":
    seconds("sandayi", 0, 2)  # loads the kernel
    if "--reach" in sys.argv:
        for name in [name for name in GAMES if name in sys.argv] or GAMES:
            reach(name)
    else:
        for name, size in TARGETS:
            print(f"{name} {size} cards: {summary([seconds(name, seed, size) for seed in range(DEALS)])}", flush=True)
