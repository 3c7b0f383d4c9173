"""The orders in which the seats of a remembered hand may have gone out."""

from itertools import pairwise, permutations
from typing import NamedTuple

from replay.problems import refusal
from replay.referee.memory.outline import Outline
from replay.referee.seating import side_is_out
from replay.rules.scoring import finish_of
from replay.rules.seats import SEATS, SEATS_AFTER

_WINNERS_PLACE = -1


class Exit(NamedTuple):
    """The earliest and latest moment, as a stretch and a place in it, at which a seat played its last card."""

    earliest: tuple[int, int]
    latest: tuple[int, int]
    certain: bool


def possible_placings(outline: Outline, winners: list[list[int]]) -> list[tuple[int, ...]]:
    """Raises `RecordError` if the record's own `finish_order` is none of them."""
    hand = outline.hand
    stated = hand.finish_order or ()
    if outline.rules.finish == "none":
        return [stated]
    exits = {seat: found for seat in SEATS if (found := _exit_of(outline, seat, winners))}
    orders = [
        order for size in range(len(exits) + 1) for order in permutations(exits, size) if _may_be(outline, exits, order)
    ]
    fitting = [order for order in orders if order[: len(stated)] == stated[: len(order)]]
    if stated and not fitting:
        raise refusal("placings_differ", path="finish_order", seats=max(orders, key=len, default=()))
    if outline.over:
        return [stated] if len(fitting) > 1 and finish_of(stated) else fitting or [()]
    return [_after_a_claim(outline, order) for order in fitting]


def _exit_of(outline: Outline, seat: int, winners: list[list[int]]) -> Exit | None:
    """None for a seat that surely has cards at the end."""
    end = len(outline.stretches)
    certain = not outline.counts[seat]
    if not outline.may_be_out(seat, end):
        return None
    last = outline.last_play.get(seat, -1)
    gaps = [gap for gap in outline.gaps if gap > last and outline.counts_before(gap)[seat]]
    moments = [(gap, 0) for gap in gaps]
    if last >= 0:
        place, play = next(told for told in enumerate(outline.stretches[last].plays) if told[1].seat == seat)
        if not play.kept and (outline.gap_between(0, last) or not outline.hidden[seat]):
            if outline.rules.finish != "winner_first" or winners[last] != [seat]:
                moments.append((last, place))
            if outline.rules.finish == "winner_first" and seat in winners[last]:
                moments.append((last, _WINNERS_PLACE))
    elif not outline.sizes[seat]:
        moments.append((-1, 0))
    return Exit(min(moments), max(moments), certain) if moments else None


def _may_be(outline: Outline, exits: dict[int, Exit], order: tuple[int, ...]) -> bool:
    if any(found.certain and seat not in order for seat, found in exits.items()):
        return False
    counts = {seat: int(seat not in order) for seat in SEATS}
    if side_is_out(counts, outline.bankers) != outline.over:
        return False
    return all(exits[first].earliest <= exits[second].latest for first, second in pairwise(order))


def _after_a_claim(outline: Outline, placed: tuple[int, ...]) -> tuple[int, ...]:
    """With equal hands, the claimer would lead the last trick and all four would go out in it."""
    hand, ending = outline.hand, outline.hand.accepted_ending
    if finish_of(placed) or ending is None or ending.seat is None:
        return placed
    closed = sum(stretch.closed for stretch in outline.stretches)
    equal_hands = len(set(outline.counts_before(closed).values())) == 1 and not (outline.gaps and outline.may_be_uneven)
    return hand.finish_order or ((ending.seat, *SEATS_AFTER[ending.seat]) if equal_hands else placed)
