"""python -m benchmarks.messages: the time to read a message, and how it grows with the length, up to the limit."""

import statistics
import time
from importlib import import_module

from replay.formats.messages.reader import LONGEST_MESSAGE
from replay.formats.reading import read_text

SHARES = (1 / 8, 1 / 4, 1 / 2, 1)
HEADING = "三打一，东坐庄，叫75，红桃主。\n"
PIECES = {
    "chat": "昨晚大家都玩得挺高兴的，你帮我看看。\n",
    "plays": "东出黑桃A，南跟黑桃5，西垫了张小梅花，北毙了。\n",
    "one sentence": "然后他的下家和对家",
    "one list of cards": "黑桃AK 红桃10 ",
    "figures": "闲家55分 75 ",
    "digits": "7",
    "names": "老张和小李、阿强 ",
    "senders": "甲 21:03\n我觉得不对\n",
    "English": "then he played the ace of spades and ",
}


def seconds_to_read(text: str) -> float:
    start = time.process_time()
    list(read_text(text))
    return time.process_time() - start


def main() -> None:
    texts = [case["text"] for case in import_module("tests.support").MESSAGES]
    seconds_to_read(texts[0])  # the first reading compiles the patterns
    times = [1000 * seconds_to_read(text) for text in texts]
    print(f"{len(times)} messages: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
    for name, piece in PIECES.items():
        whole = HEADING + piece * LONGEST_MESSAGE
        seconds = [seconds_to_read(whole[: int(LONGEST_MESSAGE * share)]) for share in SHARES]
        shown = ", ".join(f"{taken:.2f}" for taken in seconds)
        print(f"{name}: {shown} s; 8× the length takes {seconds[-1] / seconds[0]:.1f}× as long", flush=True)


if __name__ == "__main__":
    main()
