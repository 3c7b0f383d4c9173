"""What a review finds about the choices in a hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from replay.analysis.estimates import Value
from replay.analysis.goal import Goal
from replay.cards import Cards
from replay.record.parts import Play
from replay.record.step import Step
from replay.referee.facts import Remark

TURNING_POINTS = 3


class Finding(NamedTuple):
    """`options` are best first. `loss` is what the play cost its side with all hands open, and `line` the best one.

    `blame` is set once deals that fit the seat's own view have been tried; `advice` is what they clearly favour.
    """

    at: Step
    seat: int
    played: Cards | None
    options: Mapping[Cards, Value]
    loss: Value = Value(0)
    line: tuple[Play, ...] = ()
    reasons: tuple[Remark, ...] = ()
    blame: Literal["mistake", "hindsight"] | None = None
    advice: tuple[Cards, ...] = ()

    @property
    def best(self) -> Cards:
        return next(iter(self.options))

    @property
    def exact(self) -> bool:
        return self.options[self.best].exact

    @property
    def throws_the_win(self) -> bool:
        """Whether this play turned a hand that best play wins into one that best play loses."""
        made = self.options.get(self.played or ())
        return bool(made and made.exact and made.banker_wins != self.options[self.best].banker_wins)


class PointsLost(NamedTuple):
    total: float
    in_mistakes: float
    exact: bool


@dataclass
class Review:
    """Filled in as results arrive. Each field is replaced whole, so another thread may read it at any time."""

    steps: tuple[Step, ...] = ()
    goal: Goal | None = None
    findings: Mapping[Step, Finding] = field(default_factory=dict)
    skipped: Mapping[Step, str] = field(default_factory=dict)  # a code for why, by step
    trumps: Mapping[str, Value] = field(default_factory=dict)
    burials: Mapping[Cards, Value] = field(default_factory=dict)
    progress: float = 0
    state: Literal["starting", "running", "done", "stopped"] = "starting"
    out_of_time: bool = False  # whether that is why it stopped

    def in_order(self) -> list[Finding]:
        findings = self.findings
        return [findings[at] for at in self.steps if at in findings]

    def to_come(self) -> Finding | None:
        """For the play that is due where the record stops."""
        return next((finding for finding in self.in_order() if finding.played is None), None)

    def deciding_play(self) -> Finding | None:
        """The last play that threw the win away."""
        return next((finding for finding in reversed(self.in_order()) if finding.throws_the_win), None)

    def turning_points(self) -> list[Finding]:
        """Plays that change the winner come first, the deciding one before all; then mistakes; then the dearest."""
        deciding = self.deciding_play()
        return sorted(
            self.costly(),
            key=lambda finding: (finding != deciding, not finding.throws_the_win, finding.blame != "mistake"),
        )[:TURNING_POINTS]

    def costly(self) -> list[Finding]:
        """Dearest first."""
        losing = [finding for finding in self.in_order() if finding.loss.mean > 0]
        return sorted(losing, key=lambda finding: -finding.loss.mean)

    def points_lost(self, seat: int) -> PointsLost:
        own = [finding for finding in self.costly() if finding.seat == seat]
        return PointsLost(
            total=sum(finding.loss.mean for finding in own),
            in_mistakes=sum(finding.loss.mean for finding in own if finding.blame == "mistake"),
            exact=all(finding.exact for finding in own),
        )
