"""The choices in a recorded hand that can be analysed, and what a review finds about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from replay.analysis.estimates import Value
from replay.analysis.goal import Goal
from replay.cards import Card, Cards, without
from replay.record.parts import MissedTrick, Play
from replay.referee.facts import Remark
from replay.referee.judge import Judgement
from replay.referee.positions import Position, positions, table_at
from replay.referee.settlement import bankers_head_start
from replay.referee.table import Table
from replay.referee.variations import next_step
from replay.rules.seats import SEATS, SEATS_AFTER

TURNING_POINTS = 3


class Choice(NamedTuple):
    """A moment with more than one legal play. `played` is None where the record stops. `seen` cards were shown."""

    at: str
    table: Table
    played: Cards | None
    seen: Mapping[int, list[Card]]

    @property
    def seat(self) -> int:
        return self.table.waiting[0]


class Finding(NamedTuple):
    """`options` are best first. `loss` is what the play cost its side with all hands open, and `line` the best one.

    `blame` is set once deals that fit the seat's own view have been tried; `advice` is what they clearly favour.
    """

    at: str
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


@dataclass
class Review:
    """Filled in as results arrive. Each field is replaced whole, so another thread may read it at any time."""

    steps: tuple[str, ...] = ()
    goal: Goal | None = None
    findings: Mapping[str, Finding] = field(default_factory=dict)
    skipped: Mapping[str, str] = field(default_factory=dict)  # a code for why, by step
    trumps: Mapping[str, Value] = field(default_factory=dict)
    burials: Mapping[Cards, Value] = field(default_factory=dict)
    progress: float = 0
    state: Literal["starting", "running", "done", "stopped"] = "starting"

    def in_order(self) -> list[Finding]:
        findings = self.findings
        return [findings[at] for at in self.steps if at in findings]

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
        return sorted(
            (finding for finding in self.in_order() if finding.loss.mean > 0), key=lambda finding: -finding.loss.mean
        )


def choices_in(judgement: Judgement) -> Iterator[tuple[str, Choice | str | None]]:
    """For each step: its choice, or a code for why it cannot be analysed, or None if the play was forced."""
    steps = positions(judgement.hand)
    if steps and steps[0].recalled_sizes:
        yield "start", "from_memory"
        return
    seen: dict[int, list[Card]] = {seat: [] for seat in SEATS}
    for call in judgement.hand.calls or ():
        seen[call.seat] = list(call.cards)
    if judgement.hand.shown and judgement.contract.banker:
        seen[judgement.contract.banker].append(judgement.hand.shown)
    for before, after in pairwise((*steps, None)):
        assert before is not None
        play = after.plays[-1] if after and after.plays else None
        at = f"{after.trick}.{play.seat if play else 0}" if after else next_step(before)
        if at is None or (after is None and judgement.complete):
            return
        table = _scored_table(judgement, before)
        played = table.order.sorted(play.cards) if play else None
        if obstacle := "missed" if after and not play else _obstacle(judgement, table, at):
            yield at, obstacle
        elif play and len(list(islice(table.legal_plays(), 2))) == 1:
            yield at, None
        else:
            yield at, Choice(at, table, played, {seat: list(cards) for seat, cards in seen.items()})
        if play:
            seen[play.seat] = without([*seen[play.seat], *without(play.attempt or (), seen[play.seat])], play.cards)


def _scored_table(judgement: Judgement, position: Position) -> Table:
    """With fines and a position's earlier points counted in, so that values are whole totals."""
    table, hand = table_at(position), judgement.hand
    table.defender_points += sum(
        fine.points for fine in judgement.fines if fine.trick < position.trick + bool(position.plays)
    )
    table.banker_points += bankers_head_start(hand, judgement.rules.deck_points, judgement.kitty_points or 0)
    none_missed_later = not any(isinstance(trick, MissedTrick) for trick in hand.tricks[len(table.tricks) :])
    if hand.finished and none_missed_later and judgement.rules.bombs == "none" and not judgement.violations:
        # Every card was played, so the later plays are the whole of each hand.
        table.counts = {seat: len(cards) for seat, cards in table.hands.items()}
    return table


def _obstacle(judgement: Judgement, table: Table, at: str) -> str | None:
    if not all(map(table.knows, SEATS)):
        return "hidden"
    if judgement.kitty is None and judgement.hand.kitty_points is None:
        return "kitty"
    if any(f"{violation.trick}.{violation.seat}" == at for violation in judgement.violations):
        return "violation"
    in_turn = not table.seats or [*table.seats, *table.waiting] == [
        seat for seat in (table.seats[0], *SEATS_AFTER[table.seats[0]]) if seat in table.seats or table.counts[seat]
    ]
    if not in_turn or not at.endswith(f".{table.turn}") or (table.lead and table.lead.kind == "illegal"):
        return "irregular"
    return None
