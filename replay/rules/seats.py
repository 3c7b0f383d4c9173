"""Seats and sides."""

from replay.rules.options import Rules, Side

SEATS = (1, 2, 3, 4)
# Placeholder names for those seats.
COMPASS = ("东", "南", "西", "北")
SEATS_AFTER = {seat: tuple((seat + step - 1) % 4 + 1 for step in (1, 2, 3)) for seat in SEATS}
NEXT_SEAT = {seat: SEATS_AFTER[seat][0] for seat in SEATS}
ROUND_FROM = {seat: (seat, *SEATS_AFTER[seat]) for seat in SEATS}


def partner(seat: int) -> int:
    return SEATS_AFTER[seat][1]


def bankers_side(rules: Rules, banker: int) -> tuple[int, ...]:
    return (banker, partner(banker)) if rules.teams == "partners" else (banker,)


def side_of(rules: Rules, banker: int, seat: int) -> Side:
    return "banker" if seat in bankers_side(rules, banker) else "defenders"


def other_side(side: Side) -> Side:
    return "banker" if side == "defenders" else "defenders"
