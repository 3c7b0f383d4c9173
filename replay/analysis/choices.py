"""The choices in a recorded hand that can be analysed."""

from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import NamedTuple

from replay.cards import Card, Cards, without
from replay.record.parts import MissedTrick
from replay.record.step import Step
from replay.referee.judge import Judgement
from replay.referee.positions import Position, positions, table_at
from replay.referee.settlement import bankers_head_start
from replay.referee.table import Table
from replay.referee.variations import next_step
from replay.rules.seats import SEATS, SEATS_AFTER


class Choice(NamedTuple):
    """A moment with more than one legal play. `played` is None where the record stops. `seen` cards were shown."""

    at: Step
    table: Table
    played: Cards | None
    seen: Mapping[int, list[Card]]

    @property
    def seat(self) -> int:
        return self.table.waiting[0]


def choices_in(judgement: Judgement) -> Iterator[tuple[Step, Choice | str | None]]:
    """For each step: its choice, or a code for why it cannot be analysed, or None if the play was forced."""
    steps = positions(judgement.hand)
    if steps and steps[0].recalled_sizes:
        yield Step.START, "from_memory"
        return
    seen: dict[int, list[Card]] = {seat: [] for seat in SEATS}
    for call in (*(judgement.hand.calls or ()), *judgement.hand.exchanges):
        seen[call.seat] = list(call.cards)
    if judgement.hand.shown and judgement.contract.banker:
        seen[judgement.contract.banker].append(judgement.hand.shown)
    for before, after in pairwise((*steps, None)):
        assert before is not None
        play = after.plays[-1] if after and after.plays else None
        at = Step.play(after.trick, play.seat if play else None) if after else next_step(before)
        if at is None or (after is None and judgement.complete):
            return
        table = _scored_table(judgement, before)
        played = table.order.sorted(play.cards) if play else None
        obstacle = "missed" if after and not play else _obstacle(judgement, table, at)
        if obstacle:
            yield at, obstacle
        elif play and len(list(islice(table.legal_plays(), 2))) == 1:
            yield at, None
        else:
            yield at, Choice(at, table, played, {seat: list(cards) for seat, cards in seen.items()})
        if play:
            newly_shown = without(play.attempt or (), seen[play.seat])
            seen[play.seat] = without([*seen[play.seat], *newly_shown], play.cards)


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


def _obstacle(judgement: Judgement, table: Table, at: Step) -> str | None:
    if not all(map(table.knows, SEATS)):
        return "hidden"
    if judgement.kitty is None and judgement.hand.kitty_points is None:
        return "kitty"
    if any(Step.play(violation.trick, violation.seat) == at for violation in judgement.violations):
        return "violation"
    if at.seat != table.turn or not _went_in_turn(table) or (table.lead and table.lead.kind == "illegal"):
        return "irregular"
    return None


def _went_in_turn(table: Table) -> bool:
    """Whether the trick so far has gone round in the order of the seats."""
    if not table.seats:
        return True
    leader = table.seats[0]
    due = [seat for seat in (leader, *SEATS_AFTER[leader]) if seat in table.seats or table.counts[seat]]
    return [*table.seats, *table.waiting] == due
