"""Reviews a whole hand: each choice from its seat's own view, and beside that the real deal, solved from the end."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from replay.analysis import real_deal
from replay.analysis.choices import Choice, Obstacle, choices_in, is_ending
from replay.analysis.engine import choose, load_the_kernel
from replay.analysis.findings import AsItLay, Finding, Review
from replay.analysis.goal import Goal
from replay.analysis.imagining import NoDealFits
from replay.analysis.opening import opening_values
from replay.analysis.reasons import reasons_against, reasons_for
from replay.analysis.solver import OutOfReach, Solver
from replay.cards import all_named
from replay.record.step import Step
from replay.referee.judge import Judgement
from replay.rules.seats import SEATS, side_of

SECONDS = 18.0  # a deadline for a busy machine; the work itself is fixed
EXACT_NODES = 6_000_000
_ENDINGS_SHARE = 0.9  # of the time, which an ending gets in place of the limit on nodes
_PLAYS_ON_THE_REAL_DEAL = 4


class Reviewer:
    """`run` fills `review`, which may be read meanwhile from another thread.

    The choice at `step` is judged first, and then those of `seat`.
    """

    def __init__(
        self, judgement: Judgement, seconds: float = SECONDS, seat: int | None = None, step: Step | None = None
    ) -> None:
        self._judgement, self._seconds = judgement, seconds
        self._goal = Goal(judgement.rules, judgement.kitty_points or 0, judgement.contract.bid)
        steps = dict(choices_in(judgement))
        self._choices = [choice for choice in steps.values() if isinstance(choice, Choice)]
        skipped = {at: obstacle for at, obstacle in steps.items() if isinstance(obstacle, str)}
        self.review = Review(tuple(steps), self._goal, skipped=skipped, first_seat=self._first_seat())
        first_seat = seat or self.review.first_seat
        self._queue = sorted(self._choices, key=lambda choice: (choice.at != step, choice.view.seat != first_seat))
        self._exact: dict[Step, AsItLay] = {}
        self._solver: Solver | None = None
        self._cancelled = False
        self._deadline = 0.0
        self._lock = threading.Lock()

    def _first_seat(self) -> int:
        """Whoever is to play, or else the one player whose cards are known, or else one of the side that lost."""
        judgement, banker = self._judgement, self._judgement.contract.banker or SEATS[0]
        if self._choices and self._choices[-1].played is None:
            return self._choices[-1].view.seat
        counts = Counter(choice.view.seat for choice in self._choices)
        if counts and not all(choice.table for choice in self._choices):
            return counts.most_common(1)[0][0]
        if judgement.hand.held and not counts:
            held = judgement.hand.held
            return max(SEATS, key=lambda seat: len(held[seat - 1]))
        losers = [seat for seat in (banker, *SEATS) if side_of(judgement.rules, banker, seat) != judgement.score.winner]
        return max(losers, key=lambda seat: seat in counts)

    def cancel(self) -> None:
        self._cancelled = True
        if self._solver:
            self._solver.stop()

    def run(self) -> Review:
        review = self.review
        load_the_kernel()
        self._deadline = time.monotonic() + self._seconds
        review.state, finished = "running", False
        try:
            with ThreadPoolExecutor(1) as pool, suppress(OutOfReach):
                exact = pool.submit(self._solve_backwards)
                try:
                    self._judge_all()
                finally:
                    exact.result()
                finished = not self._cancelled
        finally:
            self._solver = None  # frees its table
            unreached = [choice.at for choice in self._choices if choice.at not in review.findings]
            review.skipped = {**dict.fromkeys(unreached, "stopped"), **review.skipped}
            review.out_of_time = not (finished or self._cancelled) and time.monotonic() > self._deadline
            review.state = "done" if finished else "stopped"
        return review

    def _checkpoint(self) -> None:
        if self._cancelled or time.monotonic() > self._deadline:
            raise OutOfReach

    def _judge_all(self) -> None:
        for done, choice in enumerate(self._queue, 1):
            self._checkpoint()
            try:
                self._keep(self._finding(choice))
            except NoDealFits:
                no_deal: Obstacle = "no_deal"
                self.review.skipped = {**self.review.skipped, choice.at: no_deal}
            self.review.progress = done / (len(self._queue) + 1)
        self._checkpoint()
        with suppress(NoDealFits):
            self.review.opening = opening_values(self._judgement)

    def _finding(self, choice: Choice) -> Finding:
        suggestion = choose(choice.view, 0, choice.played)
        finding = Finding(choice.at, choice.played, suggestion)
        if choice.played is None:
            finding = finding._replace(reasons=reasons_for(suggestion))
        elif finding.made and finding.is_mistake:
            finding = finding._replace(reasons=reasons_against(suggestion, finding.made, choice.played))
        kitty = self._judgement.kitty or ()
        has_kitty = all_named(kitty) and len(kitty) == len(choice.view.kitty.cards)
        if choice.table is None or choice.at in self._exact or (choice.view.kitty.cards and not has_kitty):
            return finding
        plays = [candidate.cards for candidate in suggestion.candidates[:_PLAYS_ON_THE_REAL_DEAL]]
        plays = list(dict.fromkeys([*filter(None, [choice.played]), *plays]))
        return finding._replace(as_it_lay=real_deal.played_out(choice, choice.table, kitty if has_kitty else (), plays))

    def _keep(self, finding: Finding) -> None:
        """Exact values replace estimates, whichever come first."""
        with self._lock:
            finding = finding._replace(as_it_lay=self._exact.get(finding.at, finding.as_it_lay))
            self.review.findings = {**self.review.findings, finding.at: finding}

    def _solve_backwards(self) -> None:
        tables = [(choice, choice.table) for choice in reversed(self._choices) if choice.table]
        if not tables:
            return
        most_nodes = None if is_ending(self._judgement) else EXACT_NODES
        self._solver = solver = Solver(tables[0][1], self._goal, most_nodes=most_nodes)
        with suppress(OutOfReach), solver.within(_ENDINGS_SHARE * self._seconds):
            for choice, table in tables:
                self._checkpoint()
                exact = real_deal.solved(choice, table, solver)
                with self._lock:
                    self._exact[choice.at] = exact
                    finding = self.review.findings.get(choice.at)
                if finding:
                    self._keep(finding)
