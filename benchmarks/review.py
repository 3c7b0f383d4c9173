"""python -m benchmarks.review [GAME]: playouts, hints and whole reviews, beside an earlier commit in the same run."""

import resource
import statistics
import sys
import time

import replay
from benchmarks.common import spread
from benchmarks.released import COMMIT, ReleasedEngine, checked_out
from replay.analysis.choices import Choice, choices_in
from replay.analysis.dealing import generated_hand
from replay.analysis.engine import choose, load_the_kernel
from replay.analysis.imagining import Imagination
from replay.analysis.review import Reviewer
from replay.record.hand import Hand

HANDS, HANDS_REVIEWED_BY_BOTH = 20, 5
PLAYOUTS, EARLIER_PLAYOUTS = 20_000, 100  # for each hand


def playouts(hands: list[Hand], earlier: ReleasedEngine) -> str:
    """Whole hands from the first lead. Ours include drawing a new deal for each."""
    starts = [hand.changed(tricks=None) for hand in hands]
    theirs = sum(earlier.ask("playouts", start.as_data(), EARLIER_PLAYOUTS) for start in starts)
    began = time.perf_counter()
    for start in starts:
        ((_, choice),) = choices_in(replay.judge(start))
        assert isinstance(choice, Choice)
        imagination = Imagination(choice.view, seed=0)
        imagination.outcomes([()], imagination.deals(PLAYOUTS))
    rate, earlier_rate = len(hands) * PLAYOUTS / (time.perf_counter() - began), len(hands) * EARLIER_PLAYOUTS / theirs
    return f"{rate:,.0f} playouts a second against {earlier_rate:,.0f}, {rate / earlier_rate:.0f} times as many"


def hints(hands: list[Hand]) -> str:
    """At every play of these hands, from the record to the answer."""
    times = []
    for hand in hands:
        for number, trick in enumerate(hand.tricks):
            assert isinstance(trick, tuple)
            for count in range(len(trick)):
                told = hand.changed(tricks=(*hand.tricks[:number], *filter(None, [trick[:count]])))
                began = time.perf_counter()
                replay.suggest(told)
                times.append(time.perf_counter() - began)
    return f"{len(times)} hints: {spread(times)}, slowest {max(times):.3f} s"


def reviews(hands: list[Hand], earlier: ReleasedEngine) -> str:
    """A trial is one play on one imagined deal. The earlier count has its playouts of the real deal too."""
    times, trials = [], []
    for hand in hands:
        choose.cache_clear()
        began = time.perf_counter()
        review = Reviewer(replay.judge(hand)).run()
        times.append(time.perf_counter() - began)
        assert review.state == "done"
        trials.append(sum(finding.suggestion.trials for finding in review.in_order()))
    theirs = [earlier.ask("whole_review", hand.as_data()) for hand in hands[:HANDS_REVIEWED_BY_BOTH]]
    seconds, counts = (statistics.median(figures) for figures in zip(*theirs, strict=True))
    ours = f"review {spread(times)}, slowest {max(times):.2f} s, median {statistics.median(trials):,.0f} trials"
    return f"{ours}; {COMMIT} took {seconds:.1f} s for {counts:,.0f}"


if __name__ == "__main__":
    load_the_kernel()
    with checked_out() as folder:
        released = ReleasedEngine(folder)
        for game in sys.argv[1:] or ("sandayi", "shuangkou", "shengji"):
            generated = [generated_hand(game, seed) for seed in range(HANDS)]
            print(f"{game}: {playouts(generated, released)}", flush=True)
            print(f"{game}: {hints(generated)}", flush=True)
            print(f"{game}: {reviews(generated, released)}", flush=True)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
