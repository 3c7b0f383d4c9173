"""python -m benchmarks.bridge: classic 三打一 endings beside bridge endings of the same sizes in the solver DDS.

Both value every legal lead on one core. DDS comes from `endplay`, in the `bench` extra. The games differ: DDS counts
tricks for two partnerships, and Koudi counts points and the last trick for one against three.
"""

import time
from random import Random

from endplay.dds import solve_board
from endplay.types import Deal, Denom, Player

from benchmarks.solver import DEALS, LIMIT_SECONDS, seconds, summary

GAME = "sandayi-classic"
SIZES = (8, 10, 12)
_RANKS = "AKQJT98765432"


def bridge_ending(seed: int, cards: int) -> Deal:
    """Random cards, trump suit and leader."""
    rng = Random(f"bridge {seed}")
    deck = rng.sample([suit + rank for suit in "SHDC" for rank in _RANKS], 4 * cards)
    deal = Deal(first=rng.choice(list(Player)), trump=rng.choice(list(Denom.suits())))
    for place, card in enumerate(deck):
        deal[Player(place % 4)].add(card)
    return deal


def dds_seconds(seed: int, cards: int) -> float:
    """Capped at the limit, though DDS cannot be stopped at it."""
    deal = bridge_ending(seed, cards)
    start = time.perf_counter()
    values = list(solve_board(deal))
    taken = time.perf_counter() - start
    if len(values) != cards:
        raise AssertionError("DDS did not value every lead")
    return min(taken, LIMIT_SECONDS)


if __name__ == "__main__":
    seconds(GAME, 0, 2)  # loads the kernel
    dds_seconds(0, 2)
    for size in SIZES:
        print(f"DDS, bridge {size} cards: {summary([dds_seconds(seed, size) for seed in range(DEALS)])}", flush=True)
        print(f"{GAME} {size} cards: {summary([seconds(GAME, seed, size) for seed in range(DEALS)])}", flush=True)
