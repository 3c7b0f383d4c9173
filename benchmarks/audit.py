"""python -m benchmarks.audit: how the command line starts and scales, and the heaviest things that it judges."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import replay
from benchmarks.common import spread
from replay.analysis.dealing import generated_hand
from replay.cards import RANKS
from replay.rules.following import breach_of
from replay.rules.order import order_for
from replay.rules.presets import rules_for
from replay.rules.throws import stoppers
from replay.rules.units import read_lead
from replay.rules.winning import beats
from replay.wording.dispute import alternative_blocks
from replay.wording.sheet import verdict_blocks
from replay.wording.words import Words

KOUDI = (sys.executable, "-m", "replay")


def timed(task: Callable[[], object]) -> float:
    start = time.perf_counter()
    task()
    return time.perf_counter() - start


def resident_megabytes(process: int) -> float:
    """With its workers. Linux only."""
    try:
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        own = int(Path(f"/proc/{process}/statm").read_text().split()[1]) / 256
    except OSError:
        return 0
    return own + sum(resident_megabytes(int(child)) for child in children)


def scaling() -> None:
    lines = replay.dumps(
        [generated_hand(game, seed) for seed in range(500) for game in ("sandayi", "shuangkou")], format="jsonl"
    )
    with tempfile.TemporaryDirectory() as folder:
        for thousands in (10, 100):
            (archive := Path(folder, "hands.jsonl")).write_text(lines * thousands, encoding="utf-8")
            start, peak = time.perf_counter(), 0.0
            with subprocess.Popen(
                [*KOUDI, "check", "--json", archive], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ) as check:
                while check.poll() is None:
                    peak = max(peak, resident_megabytes(check.pid))
                    time.sleep(0.1)
            print(f"check, {thousands},000 hands: {time.perf_counter() - start:.1f} s, {peak:.0f} MB in all")


def worst_trick() -> None:
    """No deck has the 75 trumps for three such ruffs, so this goes straight to the rules."""
    order = order_for(rules_for("shengji", {"trump_ranks": []}), "H")
    for gaps in ([12], [2], [4], [6], [9]):
        ranks = [rank for index, rank in enumerate(RANKS) if index not in gaps]
        throw, ruff = ((*(suit + rank for rank in ranks * 2), suit + RANKS[gaps[0]]) for suit in "SH")
        lead = read_lead(order, throw)
        stoppers(order, lead, dict.fromkeys((2, 3, 4), ruff))
        for best in (throw, ruff, ruff):
            breach_of(order, lead, ruff, ruff)
            beats(order, lead, ruff, best)


def whole_verdict(seed: int) -> float:
    judgement = replay.judge(generated_hand("shuangkou", seed).changed(claims=[{"defender_total": 1}]))
    words = Words("en")
    return timed(lambda: [*verdict_blocks(judgement, words), *alternative_blocks(judgement, words, contested=False)])


if __name__ == "__main__":
    one_hand = [*KOUDI, "check", "sample_games/06-double-finish.json"]
    print("check, one hand:", spread([timed(lambda: subprocess.run(one_hand, capture_output=True)) for _ in range(15)]))
    print("双扣 verdict with every alternative:", spread([whole_verdict(seed) for seed in range(30)]))
    print(f"five of the worst tricks: {1000 * timed(worst_trick):.1f} ms in all")
    if "--quick" not in sys.argv:
        scaling()
