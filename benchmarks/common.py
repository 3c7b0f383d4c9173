"""What the benchmarks share."""

import statistics
from collections.abc import Sequence
from random import Random

from replay.analysis.dealing import dealt
from replay.analysis.policy import plain_play
from replay.cards import Cards
from replay.referee.table import Table


def spread(values: Sequence[float], unit: str = "s") -> str:
    median, high = statistics.median(values), statistics.quantiles(values, n=10)[-1]
    return f"median {median:.3f} {unit}, 90th percentile {high:.3f} {unit}"


def ending(game: str, seed: int, cards: int) -> tuple[Table, Cards]:
    """A seeded hand, played by the plain policy to a trick's start with `cards` each, and its kitty."""
    rng = Random(f"{game} {seed}")
    while True:  # a long play can step over the wanted size, and a bomb can make the hands unequal
        record, table = dealt(game, rng)
        while not table.over and (table.lead or max(table.counts.values()) > cards):
            table.play(plain_play(table, record["buried"], rng))
        if set(table.counts.values()) == {cards}:
            return table, record["buried"]
