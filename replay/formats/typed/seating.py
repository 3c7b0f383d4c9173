"""Gives each typed play its seat, by whose turn it was."""

from replay.formats.typed.plays import Cell
from replay.formats.typed.tricks import TypedTrick
from replay.problems import refusal
from replay.referee.whose_turn import Turns
from replay.rules.seats import SEATS


def needs_turns(trick: TypedTrick) -> bool:
    return trick.in_columns or not all(cell.seat for cell in trick.cells)


def seated(trick: TypedTrick, turns: Turns | None, is_last: bool) -> list[Cell]:
    """The plays in the order made, each with its seat."""
    cells = trick.cells
    if any("points" in cell.play for cell in cells):
        if len(cells) > 1 or cells[0].seat is None:
            raise refusal("missed_trick_form")
        return cells
    if turns is None or not needs_turns(trick):
        return cells
    if trick.in_columns:
        leader = _leader_in_columns(cells, turns)
        return sorted(cells, key=lambda cell: ((cell.seat or 0) - leader) % len(SEATS))
    if not turns.sure_who_is_out and len(cells) < len(SEATS) and not is_last:
        raise refusal("names_needed")
    first = cells[0].seat or turns.due()
    if first is None:
        raise refusal("leader_needed" if turns.possible_leaders() else "after_the_end")
    if trick.has_empty_place and len(cells) < len(turns.round_from(first)):
        raise refusal("empty_play")
    waiting, placed = turns.round_from(first), []
    for cell in cells:
        if not (cell.seat or waiting):
            raise refusal("too_many_plays", count=len(cells), due=len(turns.round_from(first)))
        seat = cell.seat or waiting[0]
        waiting = [other for other in waiting if other != seat]
        placed.append(cell._replace(seat=seat))
    return placed


def _leader_in_columns(cells: list[Cell], turns: Turns) -> int:
    if leader := next((cell.seat for cell in cells if cell.leads), None) or turns.due():
        return leader
    if len(cells) > 1 and turns.possible_leaders():
        raise refusal("star_needed")
    return SEATS[0]
