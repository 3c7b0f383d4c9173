"""python -m benchmarks.logs: how the time to read a file grows with its size, up to the limit."""

import gc
import json
import time
from collections.abc import Callable

import replay
from benchmarks.log_writers import botzone_log, chat_log
from replay.analysis.dealing import generated_hand
from replay.formats.reading import LARGEST_RECORD, read_bytes

SHARES = (1 / 8, 1 / 4, 1 / 2, 1)
HAND = generated_hand("shengji", 1)
CHAT = "\n\n".join(chat_log(HAND)) + "\n\n"
BOTZONE = botzone_log(HAND)
TYPED = replay.dumps(HAND.changed(deal=None, tricks=[{"forgotten": 5}], table_points=40), format="text")


def repeated(piece: str, start: str = "", end: str = "") -> Callable[[int], str]:
    def text_of(size: int) -> str:
        room = size - len((start + end).encode())
        return start + piece * (room // len(piece.encode())) + end

    return text_of


def long_botzone_log(size: int) -> str:
    """One hand, with the deal's first request and response over and over."""
    times = (size - len(json.dumps(BOTZONE))) // len(json.dumps(BOTZONE["log"][:2]))
    return json.dumps(BOTZONE | {"log": BOTZONE["log"][:2] * times + BOTZONE["log"]})


INPUTS: dict[str, Callable[[int], str]] = {
    "chat log, many hands": repeated(CHAT),
    "chat log, one hand and much talk": repeated("甲: GAME: 乙 played A♠\n", end=CHAT),
    "chat log, endless take-backs": repeated("GAME: 甲 played A♠\nGAME: 甲 took back their last play\n", end=CHAT),
    "chat log, long lines": repeated("GAME: " + "甲 played 2♠ " * 60 + "!\n", end=CHAT),
    "Botzone, a log on each line": repeated(json.dumps(BOTZONE) + "\n"),
    "Botzone, one long log": long_botzone_log,
    "typed, long notes": repeated(TYPED + "# " + "x" * 4000 + "\n"),
    "typed, one line of vague cards": repeated("♠Kxx _ ", start=TYPED),
    "another program's JSON lines": repeated('{"sensor": 3, "reading": [1.5, 2.5]}\n'),
}


def main() -> None:
    for name, text_of in INPUTS.items():
        seconds = []
        for share in SHARES:
            data = text_of(int(LARGEST_RECORD * share)).encode()
            gc.collect()
            start = time.process_time()
            entries = list(read_bytes(data))
            seconds.append(time.process_time() - start)
            assert not any(problem.code == "too_big" for problem in entries[0].problems)
        times = ", ".join(f"{taken:.2f}" for taken in seconds)
        print(f"{name}: {times} s; 8× the size takes {seconds[-1] / seconds[0]:.1f}× as long", flush=True)


if __name__ == "__main__":
    main()
