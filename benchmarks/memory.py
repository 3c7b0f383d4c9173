"""python -m benchmarks.memory: the time to judge blurred hands, and records that are built to be slow.

Each record is judged with empty caches, and its time is the least of three tries, so that other load counts less.
"""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from random import Random
from typing import Any

import replay
from replay.cards import Card
from replay.record.hand import Hand
from replay.referee.memory import matching
from replay.rules import contest, singles, units, vague
from replay.rules.presets import GAMES

SEEDS, TRIES = 60, 3
blurring = import_module("tests.blurring")
# A way to tell one card, given its suit in this hand, its place in its trick, and a source of chance.
Teller = Callable[[Card, str, int, Random], Card]
TELLERS: dict[str, Teller] = {
    "every card unknown": lambda card, suit, place, rng: "?",
    "only suits": lambda card, suit, place, rng: suit + "?",
    "only ranks": lambda card, suit, place, rng: card if card in ("BJ", "LJ") else "?" + card[1:],
    "only leads named": lambda card, suit, place, rng: "?" if place else card,
    "only leads vague": lambda card, suit, place, rng: card if place else suit + "?",
    "a mixture": lambda card, suit, place, rng: rng.choice((card, "?", suit + "?")),
}


def seconds_to_judge(hand: Hand) -> float:
    times = []
    for _ in range(TRIES):
        for module in (matching, contest, singles, units, vague):
            for value in vars(module).values():
                getattr(value, "cache_clear", int)()
        start = time.process_time()
        replay.judge(hand)
        times.append(time.process_time() - start)
    return min(times)


def retold(whole: Hand, tell: Teller, rng: Random) -> Hand:
    order, data = replay.judge(whole).order, whole.as_data()
    for trick in data["tricks"]:
        for place, play in enumerate(trick):
            play["cards"] = [tell(card, order.suit[card], place, rng) for card in play["cards"]]
    return Hand.model_validate(data).changed(deal=None, buried=None, held=[[]] * 4)


def scrambled(game: str, rng: Random) -> Hand:
    """Vague pairs and throws at random, with gaps between: many readings, and seldom a legal deal."""
    whole: Hand = blurring.played_hand(game, rng.randrange(1000))
    start = replay.positions(whole)[0].hands
    tricks: list[Any] = []
    left, size, gaps = len(start[0]) - 1, rng.choice((1, 2, 2, 2, 3, 4)), rng.choice((0, 0.2, 1))
    while left >= size:
        suit, leader = rng.choice("SCDT"), rng.randrange(4)
        spellings = rng.choice(([suit + "?", "?", "?"], ["?"], [suit + "?", "T?", "O?", "?", "?"], ["?", "?9", "x"]))
        seats = [(leader + step) % 4 + 1 for step in range(4)]
        tricks.append([{"seat": seat, "cards": rng.choices(spellings, k=size)} for seat in seats])
        tricks += [{"forgotten": True}] * (rng.random() < gaps)
        left -= size
    held = [rng.sample(cards, rng.choice((0, 0, 8, len(cards)))) for cards in start]
    return whole.changed(deal=None, buried=None, held=held, tricks=tricks, finished=gaps == 1)


def batches() -> Iterator[tuple[str, list[Hand]]]:
    wholes = [blurring.played_hand(game, seed, faulty=seed % 2) for game in GAMES for seed in range(SEEDS)]
    yield "blurred at random", [blurring.blurred(whole, Random(seed)).hand for seed, whole in enumerate(wholes)]
    for name, tell in TELLERS.items():
        yield name, [retold(whole, tell, Random(0)) for whole in wholes[::4]]
    yield "scrambled", [scrambled(game, Random(seed)) for game in GAMES for seed in range(SEEDS)]


def report(name: str, hands: Sequence[Hand]) -> None:
    times = [1000 * seconds_to_judge(hand) for hand in hands]
    invalid = sum(bool(replay.judge(hand).errors) for hand in hands)
    spread = f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms"
    print(f"{name}: {len(hands)} hands ({invalid} invalid), {spread}")


def main() -> None:
    for name, hands in batches():
        report(name, hands)


if __name__ == "__main__":
    main()
