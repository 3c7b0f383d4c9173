"""Chooses a play from one seat's view. The review, hints and benchmarks all use `choose`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from replay.analysis.candidates import distinct, equal_cards, is_allowed, plays_to_try
from replay.analysis.equals import kind_of_play
from replay.analysis.goal import Value
from replay.analysis.imagining import Imagination, Outcomes, mean_of
from replay.analysis.seat_view import Kitty, SeatView
from replay.analysis.suggestion import Candidate, Edge, Suggestion, Tolerance
from replay.cards import SUITS, Cards
from replay.rules.order import order_for
from replay.rules.presets import rules_for


class Effort(NamedTuple):
    """Deals for each round, and the plays that go on from the first two. The last round confirms."""

    deals: tuple[int, int, int]
    kept: tuple[int, int]
    errors_to_leave_plain: float
    tolerance: Tolerance
    solved: bool = False


# Playouts carry their player's habits, which more deals do not remove, so a mistake must be larger there.
PLAYED_OUT = Effort((64, 192, 768), (8, 3), 1.5, Tolerance(5, 0.08))
# A solved deal has no playout's luck in it, so less is needed to leave the plain play.
SOLVED = Effort((48, 96, 256), (8, 5), 0.5, Tolerance(3, 0.05), solved=True)
SOLVED_UP_TO = 4  # cards in the largest hand
NEARLY_SAFE = 0.8  # the share of deals in which a throw must stand
_POINTS_PER_RESULT = 0.3  # of the deck's; only to rank the plays for the next round
_FOLLOWS_FOR_A_QUIZ = 400


def effort_for(view: SeatView) -> Effort:
    return SOLVED if max(view.counts) <= SOLVED_UP_TO else PLAYED_OUT


class _Round:
    """Some plays, all tried on the same deals."""

    def __init__(self, view: SeatView, plays: Sequence[Cards], outcomes: Outcomes) -> None:
        self.plays, self._sign, self._outcomes = list(plays), view.sign, outcomes
        self._points_per_result = _POINTS_PER_RESULT * view.order.rules.deck_points
        self.trials = outcomes.points.size

    def _of(self, cards: Cards) -> Outcomes:
        return self._outcomes.of_play(self.plays.index(cards))

    def stands(self, cards: Cards) -> bool:
        return bool(self._of(cards).stood.mean() >= NEARLY_SAFE)

    def promise(self, cards: Cards) -> float:
        """Summed over the deals, so that a longer round counts for more."""
        found = self._of(cards)
        return float(self._sign * (found.points.sum() + self._points_per_result * found.result.sum()))

    def edge(self, cards: Cards, other: Cards) -> Edge:
        gains = Outcomes(*(self._sign * (a - b) for a, b in zip(self._of(cards), self._of(other), strict=True)))
        verdicts = np.where(gains.result != 0, gains.result, gains.points)
        shares = (verdicts > 0).mean(), (verdicts < 0).mean(), gains.this_trick.mean(), gains.last_trick.mean()
        return Edge(mean_of(gains.result), mean_of(gains.points), *map(float, shares))

    def candidate(self, cards: Cards, best: Cards) -> Candidate:
        found = self._of(cards)
        return Candidate(cards, self._sign, found.value(), self.edge(best, cards), len(found.points))


@lru_cache(maxsize=2048)
def choose(view: SeatView, seed: int = 0, played: Cards | None = None) -> Suggestion:
    """Picks on a few deals, and leaves the plain play only if many fresh ones confirm it. Raises `NoDealFits`.

    `played` is tried on those too, to be compared with the choice, which it never changes.
    """
    imagination, effort = Imagination(view, seed), effort_for(view)

    def tried(plays: Sequence[Cards], deals: np.ndarray) -> _Round:
        return _Round(view, plays, imagination.outcomes(plays, deals, solved=effort.solved))

    deals = imagination.deals(effort.deals[0])
    usual = [cards for cards in [imagination.plain_play(deals[0])] if is_allowed(view, cards)]
    rounds = [tried(distinct(view, [*usual, *plays_to_try(view)]), deals)]
    plain, *rivals = filter(rounds[0].stands, rounds[0].plays)
    for count, kept in zip(effort.deals[1:], effort.kept, strict=True):
        rivals = sorted(rivals, key=lambda cards: -sum(each.promise(cards) for each in rounds))[:kept]
        compared = [played] if played and len(rounds) == len(effort.kept) else []
        rounds.append(tried(distinct(view, [plain, *rivals, *compared]), imagination.deals(count)))

    best = plain
    for rival in rivals:
        if rounds[-1].stands(rival) and rounds[-1].edge(rival, best).is_gain(effort.errors_to_leave_plain):
            best = rival
    return Suggestion(view, _ranked(rounds, best), effort.tolerance, sum(each.trials for each in rounds), plain)


def _ranked(rounds: Sequence[_Round], best: Cards) -> tuple[Candidate, ...]:
    """Each play by the last round that it was in. Its figures are put on the last round's footing."""
    last = rounds[-1]
    top = last.candidate(best, best)
    others = [last.candidate(cards, best) for cards in last.plays if cards != best]
    listed = set(last.plays)
    for earlier in reversed(rounds[:-1]):
        then = earlier.candidate(best, best).value
        for cards in (cards for cards in earlier.plays if cards not in listed and earlier.stands(cards)):
            found = earlier.candidate(cards, best)
            others.append(replace(found, value=_shifted(found.value, then, top.value)))
        listed.update(earlier.plays)
    return (top, *sorted(others, key=lambda each: each.gravity))


def _shifted(value: Value, then: Value, now: Value) -> Value:
    """By as much as the best play's own value has moved."""
    return value._replace(
        mean=value.mean + now.mean - then.mean,
        banker_wins=min(1.0, max(0.0, value.banker_wins + now.banker_wins - then.banker_wins)),
        stake=value.stake + now.stake - then.stake,
    )


def plays_as_good(suggestion: Suggestion) -> list[Cards]:
    """The best play, and then every other that would not be called a mistake, each tried on as many deals."""
    view, best = suggestion.view, suggestion.cards
    imagination, effort = Imagination(view, seed=0), effort_for(view)
    every_play = [best, *plays_to_try(view, _FOLLOWS_FOR_A_QUIZ)]
    # What the review has already confirmed is not put to a second test.
    confirmed = {each.cards: each for each in suggestion.candidates if each.deals == effort.deals[-1]}
    plays = distinct(view, [*confirmed, *every_play])
    found = _Round(view, plays, imagination.outcomes(plays, imagination.deals(effort.deals[-1]), solved=effort.solved))
    judged = [confirmed.get(cards) or found.candidate(cards, best) for cards in plays if found.stands(cards)]
    equals = equal_cards(view)
    good = {kind_of_play(equals, each.cards) for each in judged if not suggestion.is_mistake(each)}
    return [cards for cards in dict.fromkeys(every_play) if kind_of_play(equals, cards) in good]


def load_the_kernel() -> None:
    """Slow the first time, when numba compiles it."""
    order = order_for(rules_for("sandayi"), "S")
    hand, *others = (tuple(suit + rank for rank in ("3", "4")) for suit in SUITS)
    choose(SeatView(order, 1, None, 1, hand, (2,) * 4, sum(others, hand), Kitty(1, ())))
