"""Reviews a whole hand: exact values back from the last trick, estimates before them, and blame last."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from replay.analysis.choices import Choice, choices_in
from replay.analysis.estimates import Value, after_trying, candidates, estimate, margin_of, played_out, sign_of
from replay.analysis.findings import Finding, Review
from replay.analysis.goal import Goal
from replay.analysis.opening import opening_values
from replay.analysis.own_view import gain_over, own_view_values
from replay.analysis.reasons import reasons
from replay.analysis.solver import OutOfReach, Solver, after
from replay.cards import Cards, is_named
from replay.record.parts import Play
from replay.record.step import Step
from replay.referee.judge import Judgement
from replay.referee.table import Table

SECONDS = 18.0
EXACT_SHARE = 0.4  # of the time; the solver runs beside the playouts
SHORT_LIST, SECOND_LOOK = 4, 40
WORTH_A_SECOND_LOOK = 4  # points
LEAST_MISTAKE = 2  # points gained on average over the imagined deals
_FOR_SEVERAL_RIVALS = 1.2  # widens an interval, since the best of several plays is tested


class Effort(NamedTuple):
    first_look: int  # playouts for each candidate
    second_looks: int  # choices
    imagined_deals: int


# By decks: a two-deck hand has twice the choices, and each playout is twice as long.
EFFORT = {1: Effort(10, 12, 48), 2: Effort(5, 7, 30)}


class Reviewer:
    """`run` fills `review`, which may be read meanwhile from another thread."""

    def __init__(self, judgement: Judgement, seconds: float = SECONDS) -> None:
        self._judgement, self._seconds = judgement, seconds
        self._effort = EFFORT[judgement.rules.decks]
        self._kitty = tuple(filter(is_named, judgement.kitty or ()))
        self._goal = Goal(judgement.rules, judgement.kitty_points or 0, judgement.contract.bid)
        steps = dict(choices_in(judgement))
        self._choices = {at: step for at, step in steps.items() if isinstance(step, Choice)}
        self.review = Review(
            tuple(steps), self._goal, skipped={at: step for at, step in steps.items() if isinstance(step, str)}
        )
        self._solver: Solver | None = None
        self._cancelled = False
        self._deadline = 0.0
        self._lock = threading.Lock()

    def cancel(self) -> None:
        self._cancelled = True
        if self._solver:
            self._solver.stop()

    def run(self) -> Review:
        review = self.review
        self._deadline = time.monotonic() + self._seconds
        review.state, finished = "running", False
        try:
            with ThreadPoolExecutor(1) as pool, suppress(OutOfReach):
                exact = pool.submit(self._solve_backwards)
                try:
                    self._each(list(self._choices), self._look, 0, 0.4)
                finally:
                    exact.result()
                self._each([finding.at for finding in self._suspects()], self._look_again, 0.4, 0.6)
                self._each([finding.at for finding in review.costly()], self._blame, 0.6, 0.9)
                review.trumps, review.burials = opening_values(self._judgement, self._checkpoint)
                finished = True
        finally:
            self._solver = None  # frees its table
            review.out_of_time = not (finished or self._cancelled) and time.monotonic() > self._deadline
            review.state = "done" if finished else "stopped"
        return review

    def _checkpoint(self) -> None:
        if self._cancelled or time.monotonic() > self._deadline:
            raise OutOfReach

    def _each(self, steps: Sequence[Step], work: Callable[[Choice], None], start: float, end: float) -> None:
        for done, at in enumerate(steps, 1):
            work(self._choices[at])
            self.review.progress = start + (end - start) * done / len(steps)

    def _keep(self, finding: Finding) -> None:
        with self._lock:
            if finding.exact or not self._is_exact(finding.at):
                self.review.findings = {**self.review.findings, finding.at: finding}

    def _is_exact(self, at: Step) -> bool:
        return at in self.review.findings and self.review.findings[at].exact

    def _finding(self, choice: Choice, options: dict[Cards, Value]) -> Finding:
        """Among equals, the play that was made comes first."""
        sign = sign_of(choice.table, choice.seat)
        ranked = sorted(options, key=lambda cards: (-sign * options[cards].mean, cards != choice.played))
        return Finding(choice.at, choice.seat, choice.played, {cards: options[cards] for cards in ranked})

    def _solve_backwards(self) -> None:
        if not self._choices or self._cancelled:
            return
        choices = list(self._choices.values())
        self._solver = solver = Solver(choices[0].table, self._goal)
        share = EXACT_SHARE if len(choices) > 1 else 0.9
        with suppress(OutOfReach), solver.within(share * self._seconds):
            for choice in reversed(choices):
                self._keep(self._solved(choice, solver))

    def _solved(self, choice: Choice, solver: Solver) -> Finding:
        table = choice.table
        values = solver.values(table)
        finding = self._finding(
            choice,
            {cards: Value(value, 0, self._goal.ending(value).banker_wins, True) for cards, value in values.items()},
        )
        better = solver.best_line(after(table, finding.best))
        finding = finding._replace(line=_plays_since(table, better), loss=Value(0, exact=True))
        if choice.played not in values or values[choice.played] == values[finding.best]:
            return finding
        worse = solver.best_line(after(table, choice.played))
        loss = Value(abs(values[finding.best] - values[choice.played]), exact=True)
        return finding._replace(loss=loss, reasons=reasons(table, worse, better, self._goal))

    def _playouts(self, choice: Choice, cards: Cards, seeds: range) -> list[Table]:
        self._checkpoint()
        return [played_out(after_trying(choice.table, cards), self._kitty, seed) for seed in seeds]

    def _estimate(self, lines: Sequence[Table]) -> Value:
        values = [self._goal.so_far(line) for line in lines]
        return estimate(values, [self._goal.ending(value).banker_wins for value in values])

    def _look(self, choice: Choice) -> None:
        if self._is_exact(choice.at):
            return
        plays = candidates(choice.table, self._kitty, SHORT_LIST, [choice.played] if choice.played else [])
        seeds = range(self._effort.first_look)
        options = {cards: self._estimate(self._playouts(choice, cards, seeds)) for cards in plays}
        self._keep(self._finding(choice, options))

    def _suspects(self) -> list[Finding]:
        gaps = {
            finding.at: abs(finding.options[finding.best].mean - finding.options[finding.played].mean)
            for finding in self.review.in_order()
            if finding.played and not finding.exact
        }
        worth_it = [at for at, gap in gaps.items() if gap >= WORTH_A_SECOND_LOOK]
        worth_it.sort(key=lambda at: -gaps[at])
        return [self.review.findings[at] for at in worth_it[: self._effort.second_looks]]

    def _look_again(self, choice: Choice) -> None:
        """With fresh seeds, since the first look picked its best play partly by luck. A loss counts only if clear."""
        first, sign = self.review.findings[choice.at], sign_of(choice.table, choice.seat)
        assert choice.played is not None
        seeds = range(self._effort.first_look, self._effort.first_look + SECOND_LOOK)
        worse, better = (self._playouts(choice, cards, seeds) for cards in (choice.played, first.best))
        gains = [
            sign * (self._goal.so_far(one) - self._goal.so_far(other)) for one, other in zip(better, worse, strict=True)
        ]
        loss = Value(fmean(gains), margin_of(gains))
        finding = self._finding(
            choice, {**first.options, choice.played: self._estimate(worse), first.best: self._estimate(better)}
        )
        if loss.mean > loss.margin:
            typical = min(range(len(gains)), key=lambda index: (gains[index] <= 0, abs(gains[index] - loss.mean)))
            finding = finding._replace(
                options={first.best: finding.options[first.best], **finding.options},
                loss=loss,
                line=_plays_since(choice.table, better[typical]),
                reasons=reasons(choice.table, worse[typical], better[typical], self._goal),
            )
        self._keep(finding)

    def _blame(self, choice: Choice) -> None:
        finding = self.review.findings[choice.at]
        assert choice.played is not None
        played = choice.played
        plays = list(dict.fromkeys([played, *list(finding.options)[:2]]))
        values = own_view_values(
            choice.table, self._kitty, plays, range(self._effort.imagined_deals), choice.seen, self._checkpoint
        )
        gains = {cards: gain_over(values, cards, played) for cards in plays}
        clear = [
            cards
            for cards, (gain, margin) in gains.items()
            if gain >= LEAST_MISTAKE and gain > _FOR_SEVERAL_RIVALS * margin
        ]
        self._keep(
            finding._replace(
                blame="mistake" if clear else "hindsight",
                advice=tuple(sorted(clear, key=lambda cards: -gains[cards][0])),
            )
        )


def _plays_since(start: Table, end: Table) -> tuple[Play, ...]:
    plays = [
        Play(seat=seat, cards=cards)
        for trick in end.tricks[len(start.tricks) :]
        for seat, cards in zip(trick.seats, trick.plays, strict=True)
    ]
    return tuple(plays[len(start.plays) :])
