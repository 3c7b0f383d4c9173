"""python -m benchmarks.review [GAME]: the time to the first result and to the whole review, and the memory used."""

import resource
import sys
import threading
import time

from benchmarks.common import spread
from replay import judge
from replay.analysis.dealing import generated_hand
from replay.analysis.review import Reviewer

DEALS = 30


def measure(game: str) -> None:
    firsts, wholes, unfinished = [], [], 0
    for seed in range(DEALS):
        judgement, start = judge(generated_hand(game, seed)), time.perf_counter()
        reviewer = Reviewer(judgement)
        thread = threading.Thread(target=reviewer.run)
        thread.start()
        while thread.is_alive() and not reviewer.review.findings:
            time.sleep(0.005)
        firsts.append(time.perf_counter() - start)
        thread.join()
        wholes.append(time.perf_counter() - start)
        unfinished += reviewer.review.state != "done"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{game}: first result {spread(firsts)}; whole {spread(wholes)}; {unfinished} cut short; peak {megabytes} MB")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("sandayi", "shuangkou"):
        measure(name)
