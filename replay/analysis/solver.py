"""Exact values with all hands open."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from replay.analysis.equals import kind_of_play, lowest_equals
from replay.analysis.goal import Goal
from replay.analysis.kernel.state import TABLE_SLOTS
from replay.analysis.kernel.tables import Kernel, covers
from replay.cards import Cards
from replay.referee.table import Table

_UNBOUNDED = 1 << 60
_MOST_REMEMBERED = 500_000
# A position of the plain search takes about as long as this many of the kernel's.
_PLAIN_NODE = 100
SMALL_SLOTS, LARGE_SLOTS = 1 << 16, TABLE_SLOTS


class OutOfReach(Exception):
    """The search was stopped or has used up its nodes, or the position has too many plays to search."""


def after(table: Table, cards: Cards) -> Table:
    onward = table.copy()
    onward.play(cards)
    return onward


class Solver:
    """For positions of one hand, in which the open trick has a legal lead and has gone round in turn.

    `most_nodes` limits the work of all its searches together, in the same way on a fast machine and a slow one.
    """

    def __init__(
        self,
        table: Table,
        goal: Goal,
        *,
        slots: int = LARGE_SLOTS,
        compiled: bool = True,
        most_nodes: int | None = None,
    ) -> None:
        self._kernel = Kernel(table.order, table.bankers, slots) if compiled and covers(table.order) else None
        self._bounds: dict[object, tuple[int, int]] = {}
        self._stopped = False
        self._guess = 0
        self._plain_nodes = 0
        self._most_nodes = _UNBOUNDED if most_nodes is None else most_nodes
        if self._kernel:
            self._kernel.state.most_nodes = self._most_nodes
        self.aim(goal)

    @property
    def nodes(self) -> int:
        """The work done so far, as `most_nodes` counts it."""
        return int(self._kernel.state.nodes) if self._kernel else self._plain_nodes

    def aim(self, goal: Goal) -> None:
        self.goal = goal
        if self._kernel:
            self._kernel.aim(goal)

    def stop(self) -> None:
        """From any thread. Every search then raises `OutOfReach`."""
        self._stopped = True
        if self._kernel:
            self._kernel.state.stop = 1

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        timer = threading.Timer(seconds, self.stop)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def value(self, table: Table) -> int:
        """Closes in on it with null windows, from the last value found."""
        lower, upper, guess = -_UNBOUNDED, _UNBOUNDED, self._guess
        while lower < upper:
            beta = max(guess, lower + 1)
            guess = self._bound(table, beta)
            lower, upper = (guess, upper) if guess >= beta else (lower, guess)
        self._guess = guess
        return guess

    def values(self, table: Table) -> dict[Cards, int]:
        """Of every legal play. Plays that differ only in equal cards are searched once."""
        seat = table.waiting[0]
        rivals = [card for cards in (*table.others(seat).values(), *table.plays) for card in cards]
        equals = lowest_equals(table.order, table.hands[seat], rivals)
        searched: dict[Cards, int] = {}
        values = {}
        for cards in table.legal_plays():
            kind = kind_of_play(equals, cards)
            if kind not in searched:
                searched[kind] = self.value(after(table, cards))
            values[cards] = searched[kind]
        return values

    def best_line(self, table: Table) -> Table:
        """The finished table after best play. The referee makes every play, and must reach the value."""
        value = self.value(table)
        while not table.over:
            defending = table.turn in table.defenders
            options = (after(table, cards) for cards in table.legal_plays())
            table = next(
                each
                for each in options
                if (self._bound(each, value + (not defending)) >= value + (not defending)) == defending
            )
        if self.goal.so_far(table) != value:
            raise AssertionError("the referee does not confirm the solver's line")
        return table

    def _bound(self, table: Table, beta: int) -> int:
        """A lower bound on the value if that is at least `beta`, or else an upper bound."""
        if self._stopped:
            raise OutOfReach
        base = self.goal.so_far(table)
        if table.over:
            return base
        if self._kernel is None:
            return self._plain_bound(table, base, beta)
        found = self._kernel.bound(self._kernel.lay_out(table, base), beta - base)
        if self._kernel.state.stop:
            raise OutOfReach
        return base + found

    def _plain_bound(self, table: Table, base: int, beta: int) -> int:
        self._plain_nodes += _PLAIN_NODE
        if self._plain_nodes > self._most_nodes:
            raise OutOfReach
        hands = tuple(tuple(sorted(hand)) for hand in table.hands.values())
        earlier = (base, *table.out) if self.goal.counts_placings else ()
        key = None if table.lead else (self.goal, table.turn, hands, earlier)
        lower, upper = self._bounds.get(key, (-_UNBOUNDED, _UNBOUNDED))
        if not base + lower < beta <= base + upper:
            return base + (lower if base + lower >= beta else upper)
        defending = table.turn in table.defenders
        best = -_UNBOUNDED if defending else _UNBOUNDED
        for cards in table.legal_plays():
            best = (max if defending else min)(best, self._bound(after(table, cards), beta))
            if (best >= beta) == defending:
                break
        if key and len(self._bounds) < _MOST_REMEMBERED:
            self._bounds[key] = (best - base, upper) if best >= beta else (lower, best - base)
        return best
