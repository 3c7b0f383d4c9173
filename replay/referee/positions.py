"""A hand, one play at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from replay.cards import Cards
from replay.record.hand import Hand
from replay.record.parts import Play
from replay.referee.judge import Judgement, judge, judge_from_memory, judge_watched
from replay.referee.table import Table
from replay.rules.seats import SEATS


@dataclass(frozen=True)
class Position:
    """The table after a play. A finished trick stays on it until the next lead.

    `hands` has the known cards by seat, and `winner` the seat whose play is best so far. In a hand from memory,
    `plays` and `hands` may hold vague cards, and `winner`, `turn` and `defender_points` are None where they are open.
    """

    trick: int
    plays: tuple[Play, ...]
    trick_over: bool
    winner: int | None
    turn: int | None
    hands: tuple[Cards, ...]
    defender_points: int | None
    _table: Table = field(repr=False, compare=False)
    # Only in a hand from memory: how many cards each seat holds, or None where a gap hides that.
    recalled_sizes: tuple[int | None, ...] = ()

    def legal_plays(self) -> Iterator[Cards]:
        """Every legal play for the seat in turn, lazily. Empty when its hand is not wholly known."""
        if self.turn is None or not self._table.knows(self.turn):
            return iter(())
        return self._table.legal_plays()


def table_at(position: Position) -> Table:
    """A table of one's own to play on from here."""
    return position._table.copy()


def hand_sizes(position: Position) -> Sequence[int | None]:
    """How many cards each seat holds, or None where a gap hides that."""
    return position.recalled_sizes or [position._table.counts[seat] for seat in SEATS]


def knows_all_hands(position: Position) -> bool:
    return not position.recalled_sizes and all(map(position._table.knows, SEATS))


def positions(hand: Hand) -> tuple[Position, ...]:
    """The start of play, then the position after each play, missed trick or gap, as far as the record is possible."""
    if not hand.from_memory:
        return _replayed(hand)[1]
    in_full = hand.in_full()
    if in_full and judge_from_memory(hand)[1]:
        return _replayed(in_full)[1]
    # Imported here because that module needs `Position`.
    from replay.referee.memory.steps import recalled_steps

    return tuple(recalled_steps(hand))


def judged_from(hand: Hand, trick: int) -> tuple[Judgement, tuple[Position, ...]]:
    """The judgement and the positions together. Positions before the lead to this trick may be left out."""
    if not hand.from_memory:
        return _replayed(hand, first_trick=trick)
    return judge(hand), positions(hand)


def _replayed(hand: Hand, first_trick: int = 1) -> tuple[Judgement, tuple[Position, ...]]:
    found: list[Position] = []

    def note(table: Table, play: Play | None) -> None:
        if len(table.tricks) + 1 < first_trick:
            return
        on_table = found[-1].plays if found and not found[-1].trick_over else ()
        closed = play is None and bool(table.tricks)
        winner = None
        if play:
            winner = table.seats[table.best]
        elif closed:
            winner = table.tricks[-1].winner
        if closed and on_table:
            found.pop()  # the last play of a trick and its closing are one position
        found.append(
            Position(
                trick=len(table.tricks) if closed else len(table.tricks) + 1,
                plays=(*on_table, play) if play else on_table,
                trick_over=closed,
                winner=winner,
                turn=table.turn,
                hands=tuple(table.order.sorted(table.hands[seat]) for seat in SEATS),
                defender_points=table.defender_points,
                _table=table.copy(),
            )
        )

    judgement = judge_watched(hand, note)
    return judgement, tuple(found)
