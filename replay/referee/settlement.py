"""Gathers a replayed hand's facts for scoring, and leaves open whatever they do not settle."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.cards import POINTS, points
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.parts import MissedTrick, Shape
from replay.referee.auction import Contract
from replay.referee.facts import Remark
from replay.referee.play import Playback
from replay.rules.options import Side
from replay.rules.scoring import LastTrick, Outcome, Score, score
from replay.rules.seats import SEATS, side_of


class Settlement(NamedTuple):
    """With an unknown kitty, `outcome` takes the least that it can hold."""

    complete: bool
    score: Score
    outcome: Outcome | None = None
    remarks: tuple[Remark, ...] = ()


def settle(hand: Hand, contract: Contract, playback: Playback | None) -> Settlement:
    if contract.void:
        return Settlement(True, Score(0, payments=(0, 0, 0, 0)))
    if playback is None:
        return Settlement(False, Score(0))
    table, rules = playback.table, playback.table.order.rules
    if hand.finished and not table.over and playback.counts_exact:
        raise refusal("cards_left", path="finished")
    if not (table.over or hand.finished):
        return Settlement(False, Score(table.defender_points), None, tuple(_unchecked(hand)))

    final = hand.tricks[-1]
    if isinstance(final, MissedTrick):
        last = last_trick(side_of(rules, table.banker, final.winner), final.won_with)
    else:
        last = table.last_trick()
    finish_order = _finish_order(hand, playback)
    outcomes = [
        Outcome(
            table.banker,
            contract.bid,
            table.defender_points,
            table.banker_points + bankers_head_start(hand, rules.deck_points, kitty_points),
            kitty_points,
            last,
            sum(fine.points for fine in playback.fines),
            finish_order,
        )
        for kitty_points in _kitty_bounds(hand, playback)
    ]
    result = common_figures([score(rules, outcome) for outcome in outcomes])
    return Settlement(True, result, outcomes[0], (*_unchecked(hand), *_still_open(hand, playback, result)))


def last_trick(side: Side, shape: Shape | None) -> LastTrick:
    shape = shape or Shape()
    return LastTrick(side, shape.pairs, max(shape.cards or 1, 2 * shape.pairs), shape.bomb or 0, shape.trump)


def common_figures(scores: list[Score]) -> Score:
    """The figures on which all these scores agree."""
    if len(scores) == 1:
        return scores[0]
    return Score._make(values[0] if len(set(values)) == 1 else None for values in zip(*scores, strict=True))


def bankers_head_start(hand: Hand, deck_points: int, kitty_points: int) -> int:
    """In a position, the banker's side has taken whatever is not accounted for."""
    if hand.position is None:
        return 0
    return deck_points - hand.position.defender_points - sum(map(points, hand.position.hands)) - kitty_points


def _kitty_bounds(hand: Hand, playback: Playback) -> list[int]:
    """The kitty's points, or the least and the most that they can be."""
    holdings, table, rules = playback.holdings, playback.table, playback.table.order.rules
    if holdings.buried is not None:
        return [points(holdings.buried)]
    values = sorted(POINTS[card] for card in holdings.kitty_candidates())
    least, most = sum(values[: rules.kitty]), sum(values[len(values) - rules.kitty :])
    if hand.position:
        most = min(most, bankers_head_start(hand, rules.deck_points, 0))
    else:
        untaken = rules.deck_points - table.defender_points - table.banker_points
        if _every_card_fell(playback):
            if not least <= untaken <= most:
                raise refusal("kitty_cannot_hold", count=untaken, least=least, most=most)
            return [untaken]
        most = min(most, untaken)
    return sorted({min(least, most), most})


def _every_card_fell(playback: Playback) -> bool:
    if playback.counts_exact:
        return not any(playback.table.counts.values())
    miscounted = any(violation.code == "wrong_card_count" for violation in playback.violations)
    return playback.table.order.rules.bombs == "none" and not miscounted


def _finish_order(hand: Hand, playback: Playback) -> tuple[int, ...]:
    """The cards give the placings, unless seats went out unseen."""
    if playback.table.order.rules.finish == "none":
        return ()
    already_out = [seat for seat in SEATS if not playback.holdings.sizes[seat]]
    if not playback.counts_exact or len(already_out) > 1:
        stated = hand.finish_order or ()
        return (
            stated if not playback.counts_exact or not stated else tuple(dict.fromkeys((*stated, *playback.table.out)))
        )
    placed = (*already_out, *playback.table.out)
    if hand.finish_order and hand.finish_order[: len(placed)] != placed[: len(hand.finish_order)]:
        raise refusal("placings_differ", path="finish_order", seats=placed)
    return placed


def _unchecked(hand: Hand) -> Iterator[Remark]:
    if missed := [number for number, trick in enumerate(hand.tricks, 1) if type(trick) is MissedTrick]:
        yield Remark("missed_tricks", {"numbers": missed})


def _still_open(hand: Hand, playback: Playback, result: Score) -> Iterator[Remark]:
    table, rules = playback.table, playback.table.order.rules
    final = hand.tricks[-1]
    if result.kitty_points is None:
        yield Remark("needs_kitty", {})
    elif not playback.counts_exact and not hand.position and _every_card_fell(playback):
        lost = rules.deck_points - table.defender_points - table.banker_points - result.kitty_points
        if lost:
            yield Remark("points_unaccounted", {"count": lost})
    if isinstance(final, MissedTrick) and not final.won_with and result.kitty_multiplier and result.kitty_points != 0:
        yield Remark("assumed_single", {})
    if rules.finish != "none" and result.finish is None:
        yield Remark("needs_placings", {})
    if rules.stakes == "by_bid" and result.payments is None and result.winner:
        yield Remark("bid_has_no_stake", {})
    lockstep = (
        playback.counts_exact and len(set(playback.holdings.sizes.values())) == 1 and len(table.out) == len(SEATS)
    )
    if rules.finish == "as_played" and result.finish == "single" and lockstep and _all_out_together(playback):
        yield Remark("single_by_lead", {"seat": table.tricks[-1].seats[0]})


def _all_out_together(playback: Playback) -> bool:
    return len(playback.table.tricks[-1].seats) == len(SEATS)
