"""What the engine finds about one choice. Nothing here loads the kernel."""

from dataclasses import dataclass
from typing import NamedTuple

from replay.analysis.candidates import equal_cards
from replay.analysis.equals import kind_of_play
from replay.analysis.goal import Goal, Value
from replay.analysis.seat_view import SeatView
from replay.cards import Cards

CLEARLY = 3  # standard errors
_GRAVITY_PER_RESULT = 100  # points
_STEPS_IN_A_SWING = 4  # from winning the usual stake to losing it


class Tolerance(NamedTuple):
    """How far behind a play must be for it to be called a mistake: in points, or in its chance of winning."""

    points: float
    chance: float


class Mean(NamedTuple):
    """An average over deals, and its standard error."""

    value: float = 0
    error: float = 0

    @property
    def margin(self) -> float:
        """Half its 95% interval."""
        return 1.96 * self.error

    def exceeds(self, errors: float, least: float = 0) -> bool:
        return self.value > errors * self.error and self.value >= least


class Edge(NamedTuple):
    """What one play gains its side over another, on the same deals. `better` and `worse` are shares of them."""

    result: Mean = Mean()
    points: Mean = Mean()
    better: float = 0
    worse: float = 0
    this_trick: float = 0  # points
    last_trick: float = 0  # how much more often its side takes it

    def is_gain(self, errors: float, least_result: float = 0, least_points: float = 0) -> bool:
        """The result decides where the deals show a difference in it, and otherwise the points do."""
        if self.result.exceeds(errors, least_result):
            return True
        is_result_worse = self.result.value < -min(1, errors) * self.result.error
        return not is_result_worse and self.points.exceeds(errors, least_points)


@dataclass(frozen=True)
class Candidate:
    """A play, on average over the deals that it was tried on."""

    cards: Cards
    sign: int  # 1 for a defender's, and -1 for one of the banker's side
    value: Value
    behind: Edge  # the best play's edge over it
    deals: int

    @property
    def wins(self) -> float:
        """The share of the deals in which its side wins the hand on points."""
        return self.value.banker_wins if self.sign < 0 else 1 - self.value.banker_wins

    @property
    def stake(self) -> float:
        """What the placings pay this seat."""
        return self.sign * self.value.stake

    @property
    def loss(self) -> float:
        """In points, against the best play. It is below zero for a play that gives up some result for points."""
        return self.behind.points.value

    @property
    def gravity(self) -> float:
        """Orders the plays that were not chosen, by result and points together."""
        return _GRAVITY_PER_RESULT * self.behind.result.value + self.loss


@dataclass(frozen=True)
class Suggestion:
    """The engine's play for one seat. `candidates` are all that it tried, best first."""

    view: SeatView
    candidates: tuple[Candidate, ...]
    tolerance: Tolerance
    trials: int  # playouts or solved deals
    plain: Cards = ()  # what the plain player would do

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def cards(self) -> Cards:
        return self.candidates[0].cards

    @property
    def goal(self) -> Goal:
        return self.view.goal

    @property
    def least_result(self) -> float:
        return self.tolerance.chance * (_STEPS_IN_A_SWING if self.goal.counts_placings else 1)

    def candidate_for(self, cards: Cards) -> Candidate | None:
        """For these cards or their equals."""
        equals = equal_cards(self.view)
        wanted = kind_of_play(equals, cards)
        return next((each for each in self.candidates if kind_of_play(equals, each.cards) == wanted), None)

    def is_mistake(self, candidate: Candidate) -> bool:
        return candidate.behind.is_gain(CLEARLY, self.least_result, self.tolerance.points)

    def costs_the_result(self, candidate: Candidate) -> bool:
        return candidate.behind.result.exceeds(CLEARLY, self.least_result)
