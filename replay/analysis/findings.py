"""What a review finds about the choices in a hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from replay.analysis.choices import Obstacle
from replay.analysis.goal import Goal, Value
from replay.analysis.suggestion import Candidate, Suggestion
from replay.cards import Cards
from replay.record.parts import Play
from replay.record.step import Step
from replay.referee.facts import Remark

TURNING_POINTS = 3


class AsItLay(NamedTuple):
    """Plays valued on the real deal, best first. If they are exact, `line` is best play to the end."""

    values: Mapping[Cards, Value]
    line: tuple[Play, ...] = ()

    @property
    def best(self) -> Cards:
        return next(iter(self.values))

    @property
    def exact(self) -> bool:
        return self.values[self.best].exact


class Finding(NamedTuple):
    """One choice: the engine's play from the seat's own view, and the real deal where the record gives it."""

    at: Step
    played: Cards | None
    suggestion: Suggestion
    reasons: tuple[Remark, ...] = ()
    as_it_lay: AsItLay | None = None

    @property
    def seat(self) -> int:
        return self.suggestion.seat

    @property
    def best(self) -> Cards:
        return self.suggestion.cards

    @property
    def made(self) -> Candidate | None:
        return self.suggestion.candidate_for(self.played) if self.played else None

    @property
    def is_mistake(self) -> bool:
        return self.made is not None and self.suggestion.is_mistake(self.made)

    @property
    def exact(self) -> bool:
        return self.as_it_lay is not None and self.as_it_lay.exact

    @property
    def exact_values(self) -> tuple[Value, Value] | None:
        """Of the best play with all hands open, and of the one that was made."""
        if not (self.as_it_lay and self.exact and self.played and self.played in self.as_it_lay.values):
            return None
        return self.as_it_lay.values[self.as_it_lay.best], self.as_it_lay.values[self.played]

    @property
    def throws_the_win(self) -> bool:
        """Whether, with all hands open, this play gave away the contract or some of the stakes."""
        values = self.exact_values
        return values is not None and len({(value.banker_wins, value.stake) for value in values}) > 1

    @property
    def loss(self) -> float:
        """In points: exactly, on the real deal, where that is solved, or else what a mistake costs on average."""
        if values := self.exact_values:
            return max(0, self.suggestion.view.sign * (values[0].mean - values[1].mean))
        return max(0, self.made.loss) if self.made and self.is_mistake else 0

    @property
    def blame(self) -> Literal["mistake", "hindsight"] | None:
        if self.is_mistake:
            return "mistake"
        return "hindsight" if self.loss or self.throws_the_win else None


class Opening(NamedTuple):
    """From the banker's own cards: how often he makes each bid, and each trump and burial, best first."""

    bids: Mapping[int, float] = {}
    trumps: Mapping[str, Value] = {}
    burials: Mapping[Cards, Value] = {}


@dataclass
class Review:
    """Filled in as results arrive. Each field is replaced whole, so another thread may read it at any time."""

    steps: tuple[Step, ...] = ()
    goal: Goal | None = None
    findings: Mapping[Step, Finding] = field(default_factory=dict)
    skipped: Mapping[Step, Obstacle] = field(default_factory=dict)
    first_seat: int = 1  # whose review a reader most likely wants
    opening: Opening = field(default_factory=Opening)
    progress: float = 0
    state: Literal["starting", "running", "done", "stopped"] = "starting"
    out_of_time: bool = False  # whether that is why it stopped

    def in_order(self, seat: int | None = None) -> list[Finding]:
        findings = self.findings
        return [findings[at] for at in self.steps if at in findings and seat in (None, at.seat)]

    def judged(self, seat: int | None = None) -> list[Finding]:
        return [finding for finding in self.in_order(seat) if finding.played]

    def not_judged(self, seat: int | None = None) -> dict[Step, Obstacle]:
        """A gap counts for every seat."""
        skipped = self.skipped
        return {at: skipped[at] for at in self.steps if at in skipped and (seat is None or at.seat in (None, seat))}

    def to_come(self) -> Finding | None:
        """For the play that is due where the record stops."""
        return next((finding for finding in self.in_order() if finding.played is None), None)

    def deciding_play(self) -> Finding | None:
        """The last play that changed the result, with all hands open."""
        return next((finding for finding in reversed(self.in_order()) if finding.throws_the_win), None)

    def mistakes(self, seat: int | None = None) -> list[Finding]:
        """Gravest first."""
        found = [finding for finding in self.in_order(seat) if finding.is_mistake]
        return sorted(found, key=lambda finding: finding.made.gravity if finding.made else 0, reverse=True)

    def worth_a_look(self, seat: int) -> list[Finding]:
        """In the order of play: each mistake, and each play that only hindsight shows to have changed the result."""
        return [finding for finding in self.in_order(seat) if finding.is_mistake or finding.throws_the_win]

    def turning_points(self) -> list[Finding]:
        """Plays that change the result come first, the deciding one before all; then mistakes; then the dearest."""
        deciding = self.deciding_play()
        unlucky = [finding for finding in self.in_order() if finding.blame == "hindsight"]
        ranked = [*self.mistakes(), *sorted(unlucky, key=lambda finding: -finding.loss)]
        ranked.sort(key=lambda finding: (deciding is None or finding.at != deciding.at, not finding.throws_the_win))
        return ranked[:TURNING_POINTS]
