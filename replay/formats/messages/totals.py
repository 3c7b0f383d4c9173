"""Decides when each told total was counted: before a forgotten stretch ended, or at the very end."""

from dataclasses import dataclass, field

from replay.formats.drafts import Choice
from replay.formats.messages.events import Total
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.sides import Sides
from replay.formats.messages.timeline import Timeline, Untold
from replay.formats.messages.tricks import MadeTrick

_FINAL = ("at_the_end", "including", "finally")
_OF_THE_HAND = ("on_table", "in_all", "so_far", *_FINAL)
_INCLUDED, _NOT_INCLUDED = Choice("final", "total_includes"), Choice("running", "total_before")


@dataclass
class Totals:
    """`unplaced` are figures that the record has no field for; they must agree with it."""

    table_points: int | None = None
    final: Total | None = None  # the words that gave `table_points`
    unplaced: list[Total] = field(default_factory=list)


def placed_totals(line: Timeline, sides: Sides, inquiry: Inquiry) -> Totals:
    """Running totals are written into the timeline's gaps."""
    found = Totals()
    final: list[Total] = []
    for place, total in line.totals:
        if total.says("before") and place == len(line.items) and line.tricks and line.items[-1] is line.tricks[-1]:
            place -= 1  # told afterwards, of the time before the last trick
        before = line.items[place - 1] if place else None
        later = line.items[place:]
        is_timeless = not total.says("before", "so_far")
        is_told_last = not later and not (total.says("before") and line.is_finished)
        if not _is_the_defenders_total(total, before, sides, inquiry):
            found.unplaced.append(total)
        elif is_told_last or (is_timeless and total.says(*_FINAL)):
            final.append(total)
        elif isinstance(before, Untold) and later and _is_running(total, line, later, sides, inquiry):
            if before.defender_points in (None, total.amount):
                before.defender_points = total.amount
            else:
                found.unplaced.append(total)
        elif is_timeless and line.is_finished and not isinstance(before, MadeTrick):
            final.append(total)
        else:
            found.unplaced.append(total)
    if final:
        # A later figure is often the total with the kitty, which the verdict will confirm.
        found.final = next((total for total in final if total.says("on_table")), final[0])
        found.table_points = found.final.amount
        found.unplaced += [total for total in final if total.amount != found.table_points]
    return found


def _is_the_defenders_total(total: Total, before: MadeTrick | Untold | None, sides: Sides, inquiry: Inquiry) -> bool:
    """From tricks alone, and not one player's share, one trick's points or an increase."""
    if _side_of(total, sides, inquiry) == "banker" or total.says("with_kitty"):
        return False
    is_one_players = len(total.people) == 1 and not total.says("rivals")
    is_an_increase = total.says("again") and not total.says("in_all", "on_table")
    is_one_tricks = isinstance(before, MadeTrick) and 0 < total.amount == before.points_shown
    return not (is_one_players or is_an_increase or (is_one_tricks and not total.says(*_OF_THE_HAND, "before")))


def _side_of(total: Total, sides: Sides, inquiry: Inquiry) -> str | None:
    """Only the defenders 捡 points, but either side may just have them."""
    side = sides.side(total)
    if side or total.crowd not in ("we", "they") or total.says("picks_up", "on_table"):
        return side
    choices = [Choice(each, "side", {"side": each}) for each in ("defenders", "banker")]
    return inquiry.doubt(total.clause.span, "whose_total", choices)


def _is_running(total: Total, line: Timeline, later: list[MadeTrick | Untold], sides: Sides, inquiry: Inquiry) -> bool:
    if total.says("before", "so_far") or not line.is_finished:
        return True
    if any(isinstance(item, Untold) for item in later):
        return False
    tricks = [item for item in later if isinstance(item, MadeTrick)]
    theirs = [trick for trick in tricks if any(sides.side_of_seat(seat) == "defenders" for seat in trick.winners)]
    at_stake = sum(trick.points_shown for trick in theirs)
    if not at_stake:
        return not total.says("in_all", "on_table")
    choices = [_NOT_INCLUDED, _INCLUDED]
    return inquiry.doubt(total.clause.span, "total_when", choices, count=at_stake) != _INCLUDED.value
