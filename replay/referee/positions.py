"""A hand, one play at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from replay.cards import Cards
from replay.record.hand import Hand
from replay.record.parts import Play
from replay.referee.judge import judge_from_memory, judge_watched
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


def positions(hand: Hand) -> tuple[Position, ...]:
    """The start of play, then the position after each play, missed trick or gap, as far as the record is possible."""
    if hand.format == 1:
        return _replayed(hand)
    in_full = hand.in_full()
    if in_full and judge_from_memory(hand)[1]:
        return _replayed(in_full)
    # Loaded only when needed, like the rest of the referee for such hands.
    from replay.referee.memory.steps import recalled_steps

    return tuple(recalled_steps(hand))


def _replayed(hand: Hand) -> tuple[Position, ...]:
    found: list[Position] = []

    def note(table: Table, play: Play | None) -> None:
        on_table = found[-1].plays if found and not found[-1].trick_over else ()
        closed = play is None and bool(table.tricks)
        if closed and on_table:
            found.pop()
        winner = table.tricks[-1].winner if closed else table.seats[table.best] if play else None
        found.append(
            Position(
                len(table.tricks) + (not closed),
                (*on_table, play) if play else on_table,
                closed,
                winner,
                table.turn,
                tuple(table.order.sorted(table.hands[seat]) for seat in SEATS),
                table.defender_points,
                table.copy(),
            )
        )

    judge_watched(hand, note)
    return tuple(found)
