"""Deals that fit a seat's view, and how plays come out on them. This is the engine's door to the kernel."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from replay.analysis.evidence import Evidence
from replay.analysis.goal import Value
from replay.analysis.kernel import sampling, scene, trials
from replay.analysis.kernel.tables import Kernel, covers
from replay.analysis.seat_view import SeatView, unplaced
from replay.analysis.suggestion import Mean
from replay.cards import Card, Cards
from replay.referee.table import Table
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.rules.throws import Stopper, remainders, throw_fine
from replay.rules.units import read_lead

# The work is always cut into two parts, so that the answer is the same on any number of cores.
PARTS = 2
_TABLE_SLOTS = 1 << 15
_POOL = ThreadPoolExecutor(PARTS, "koudi-engine")


class NoDealFits(Exception):
    """The cards that the seat has seen cannot all have lain as the record says."""


class Layout(NamedTuple):
    """One imagined deal, in cards. `hands` are by seat, as they were at the start of the open trick."""

    hands: tuple[Cards, ...]
    kitty: Cards
    defender_points: int


class Outcomes(NamedTuple):
    """Arrays by deal and then by play. All but `stood` are counted for the defenders."""

    points: np.ndarray
    result: np.ndarray
    this_trick: np.ndarray
    last_trick: np.ndarray
    stood: np.ndarray

    def of_play(self, column: int) -> "Outcomes":
        return Outcomes(*(figures[:, column] for figures in self))

    def value(self) -> Value:
        """Of one play, on average."""
        points = mean_of(self.points)
        defenders_win = self.result & 1  # stakes are even
        stake = (self.result - defenders_win).mean()
        return Value(points.value, points.margin, float(1 - defenders_win.mean()), False, float(stake))


def mean_of(samples: np.ndarray) -> Mean:
    return Mean(float(samples.mean()), float(samples.std(ddof=1) / np.sqrt(samples.size)))


@lru_cache(maxsize=8)
def _kernel(order: Order, bankers: tuple[int, ...], thread: int) -> Kernel:
    """One for each thread, since a kernel does one thing at a time."""
    return Kernel(order, bankers, _TABLE_SLOTS)


class Imagination:
    """The same view, seed and calls give the same answers."""

    def __init__(self, view: SeatView, seed: int) -> None:
        self.view = view
        self._seed = seed
        self._trusting = True
        self._read_evidence()

    def _own_kernel(self) -> Kernel:
        return _kernel(self.view.order, self.view.bankers, threading.get_ident())

    def _read_evidence(self) -> None:
        evidence = Evidence(self.view, self._own_kernel(), trusting=self._trusting)
        if not evidence.adds_up:
            raise NoDealFits
        self._counted = evidence.counted_cards
        self._scenes = np.array([evidence.scene()] * PARTS)
        self._scenes["random"] = (
            np.random.SeedSequence(self._seed % 2**64).generate_state(PARTS, np.uint64).view(np.int64)
        )

    def deals(self, count: int) -> np.ndarray:
        """Fresh ones each time. Raises `NoDealFits`."""
        deals = np.zeros((count, scene.DEAL_ROWS, 2), np.int64)

        def draw(part: int, share: np.ndarray) -> int:
            return sampling.draw_deals(self._own_kernel().state, self._scenes[part], share, self._counted)

        found = list(_POOL.map(draw, range(PARTS), np.array_split(deals, PARTS)))
        if all(found):
            return deals
        if any(found):
            self._scenes["card"] = self._scenes["card"][found.index(1)].copy()  # all go on from the fit that one found
            return self.deals(count)
        if not self._trusting:
            raise NoDealFits
        self._trusting = False
        self._read_evidence()
        return self.deals(count)

    def deals_of(self, hands: Sequence[Sequence[Sequence[Card]]]) -> np.ndarray:
        """Whole deals before the first lead, each as the four hands and then the kitty."""
        masks = self._own_kernel().masks
        deals = np.zeros((len(hands), scene.DEAL_ROWS, 2), np.int64)
        deals[:, : scene.KITTY_ROW + 1] = [[masks(cards) for cards in deal] for deal in hands]
        return deals

    def copies_of(self, table: Table, kitty: Sequence[Card], count: int) -> np.ndarray:
        """The real deal, to be played out several times."""
        played = dict(zip(table.seats, table.plays, strict=True))
        deal = self.deals_of([[*([*table.hands[seat], *played.get(seat, ())] for seat in SEATS), kitty]])
        for place, cards in enumerate(table.plays):
            deal[0, scene.FIRST_PLAY_ROW + place] = self._own_kernel().masks(cards)
        deal[0, scene.POINTS_ROW] = table.banker_points, table.defender_points
        return deal.repeat(count, axis=0)

    def layout(self, deal: np.ndarray) -> Layout:
        *hands, kitty = (self._own_kernel().cards_in(*masks) for masks in deal[: scene.KITTY_ROW + 1].tolist())
        return Layout(tuple(hands), kitty, int(deal[scene.POINTS_ROW, 1]))

    def plain_play(self, deal: np.ndarray) -> Cards:
        """What the playouts' player would do here. House rules that the kernel lacks may forbid it."""
        view, kernel = self.view, self._own_kernel()
        out = kernel.masks(unplaced(view))
        masks = trials.plain_play(kernel.state, self._scenes[0], deal, view.leader - 1, len(view.on_table), out)
        return kernel.cards_in(*masks)

    def outcomes(self, plays: Sequence[Cards], deals: np.ndarray, *, solved: bool = False) -> Outcomes:
        """Each play is played out on each deal, or solved where that is asked for and the kernel covers the rules.

        No cards stand for whatever the playouts' player would choose.
        """
        view = self.view
        rows = np.array([self._rows(cards) for cards in plays], np.int64)
        found = np.zeros((len(deals), len(plays), trials.OUTCOME_COLUMNS), np.int64)
        solves = int(solved and covers(view.order))

        def run(part: int, share: np.ndarray, into: np.ndarray) -> int:
            kernel = self._own_kernel()
            kernel.aim(view.goal)
            kernel.state.placings_before[0] = kernel.placings(view.out)
            trick = view.leader - 1, len(view.on_table)
            return trials.try_plays(kernel.state, self._scenes[part], share, rows, *trick, solves, into)

        list(_POOL.map(run, range(PARTS), np.array_split(deals, PARTS), np.array_split(found, PARTS)))
        return Outcomes(*np.moveaxis(found, 2, 0))

    def last_playout(self) -> list[Cards]:
        """Its plays from the open trick's lead on, to be compared with the referee's."""
        last = self._scenes[-1]
        return [self._own_kernel().cards_in(*masks) for masks in last["log"][: last["log_length"]].tolist()]

    def _rows(self, cards: Cards) -> list[tuple[int, int, int]]:
        """The cards, and for a throw what the referee leaves of it if each kind of unit is beaten."""
        order, masks = self.view.order, self._own_kernel().masks
        rows = [(*masks(cards), 0)] * trials.PLAY_ROWS
        lead = read_lead(order, cards) if cards and not self.view.on_table else None
        for unit in lead.units if lead and lead.kind == "throw" else ():
            assert lead is not None
            stays = remainders(order, lead, [Stopper(unit, 0, ())])[0].cards
            rows[unit.pairs + 1] = (*masks(stays), -self.view.sign * throw_fine(order.rules, cards, stays))
        return rows
