"""Why one play is worse than another, from the facts of the two lines that follow them."""

from collections.abc import Iterator

from replay.analysis.goal import Goal
from replay.cards import TRUMP, Cards, points, without
from replay.referee.facts import Remark, TrickResult
from replay.referee.table import Table
from replay.rules.plays import bombs
from replay.rules.scoring import kitty_multiplier
from replay.rules.units import bomb_strength, pairs_in


def reasons(before: Table, worse: Table, better: Table, goal: Goal) -> tuple[Remark, ...]:
    """`worse` and `better` are finished tables that part at the next play from `before`."""
    seat, number = before.waiting[0], len(before.tricks)
    tricks = worse.tricks[number], better.tricks[number]
    played, instead = (trick.plays[trick.seats.index(seat)] for trick in tricks)
    found = [
        *_in_this_trick(before, *tricks, played, instead),
        *_at_the_end(before, worse, better, played, instead, goal),
    ]
    if not found:
        found += _broken_up(before, played, instead)
        later = [
            sum(trick.points for trick in line.tricks[number + 1 :] if before.same_side(seat, trick.winner))
            for line in (worse, better)
        ]
        if later[1] > later[0]:
            found.append(Remark("later_tricks", {"points": later[1] - later[0]}))
    return tuple(found)


def _in_this_trick(
    before: Table, trick: TrickResult, other: TrickResult, played: Cards, instead: Cards
) -> Iterator[Remark]:
    seat, extra = before.waiting[0], points(played) - points(instead)
    won, would_win = (before.same_side(seat, each.winner) for each in (trick, other))
    if not won and would_win and (trick.points or other.points):
        yield Remark(
            "lost_trick" if trick.points else "missed_trick",
            {"seat": trick.winner, "points": trick.points, "count": other.points},
        )
    elif not won and extra > 0:
        already = before.lead is not None and before.seats[before.best] == trick.winner
        yield Remark("gave_to_winner" if already else "gave_points", {"seat": trick.winner, "points": points(played)})
    elif won and would_win and extra < 0:
        yield Remark("did_not_feed", {"points": -extra})


def _at_the_end(
    before: Table, worse: Table, better: Table, played: Cards, instead: Cards, goal: Goal
) -> Iterator[Remark]:
    seat, order = before.waiting[0], before.order
    last, other = worse.last_trick(), better.last_trick()
    defending = seat in before.defenders
    if (goal.bonus(other) - goal.bonus(last)) * (1 if defending else -1) <= 0:
        return
    trumps = order.of_suit(before.hands[seat], TRUMP)
    if trumps and not without(trumps, played) and without(trumps, instead):
        yield Remark("last_trump", {})
    elif bomb_strength(order, played) and not bomb_strength(order, instead):
        yield Remark("spent_bomb", {})
    multipliers = {"multiplier": kitty_multiplier(order.rules, last), "other": kitty_multiplier(order.rules, other)}
    if last.side == other.side:
        yield Remark("other_multiplier", multipliers)
    elif goal.dig_value or goal.counts_banker:
        yield Remark("lost_last_trick", {})
    else:
        yield Remark("missed_dig" if defending else "was_dug", multipliers)


def _broken_up(before: Table, played: Cards, instead: Cards) -> Iterator[Remark]:
    order, hand = before.order, before.hands[before.waiting[0]]
    left, other_left = without(hand, played), without(hand, instead)
    if any(bombs(order, other_left)) and not any(bombs(order, left)):
        yield Remark("spent_bomb" if bomb_strength(order, played) else "broke_bomb", {})
    elif not pairs_in(order, played) and len(pairs_in(order, left)) < len(pairs_in(order, other_left)):
        yield Remark("broke_pair", {})
