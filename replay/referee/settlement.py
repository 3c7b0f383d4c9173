"""Gathers a hand's facts for scoring, and leaves open whatever they do not settle."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.cards import POINTS, Card, points
from replay.problems import refusal
from replay.record.dispute import Ending, Figures
from replay.record.hand import Hand
from replay.record.parts import MissedTrick, Shape
from replay.referee.auction import Contract
from replay.referee.facts import Remark, Violation
from replay.referee.penalties import lost_by, with_points_penalty
from replay.referee.play import Playback
from replay.rules.levels import gains_between, level_gain
from replay.rules.options import Rules, Side
from replay.rules.scoring import LastTrick, Outcome, Score, finish_of, score
from replay.rules.seats import SEATS, SEATS_AFTER, side_of


class Settlement(NamedTuple):
    """With an unknown kitty there are two `outcomes`: for the least that it can hold, and for the most."""

    complete: bool
    score: Score
    after_penalty: Score | None = None
    outcomes: tuple[Outcome, ...] = ()
    remarks: tuple[Remark, ...] = ()


def settle(
    hand: Hand, rules: Rules, contract: Contract, playback: Playback | None, violations: Sequence[Violation]
) -> Settlement:
    ending = hand.accepted_ending
    if playback and ending and (playback.table.over or hand.finished):
        raise refusal("ended_twice", path="ending")
    if contract.void:
        return Settlement(True, Score(0, payments=(0, 0, 0, 0)))
    if playback is None:
        return Settlement(False, Score(0))
    table = playback.table
    if hand.finished and not table.over and playback.counts_exact:
        raise refusal("cards_left", path="finished")
    if hand.figures:
        outcomes = [_from_figures(hand, rules, contract, table.banker, hand.figures)]
    elif ending or table.over or hand.finished:
        outcomes = list(_from_play(hand, contract, playback, ending))
    else:
        return Settlement(False, Score(table.defender_points), remarks=tuple(unchecked(hand)))
    result, after_penalty = results_of(rules, outcomes, violations)
    remarks = (*unchecked(hand), *_still_open(hand, playback, result))
    return Settlement(True, result, after_penalty, tuple(outcomes), remarks)


def results_of(
    rules: Rules, outcomes: Sequence[Outcome], violations: Sequence[Violation]
) -> tuple[Score, Score | None]:
    """The score as played, and after the table's penalty if one applies."""
    result = common_figures(rules, [score(rules, outcome) for outcome in outcomes])
    return result, penalised(rules, outcomes, result, violations)


def penalised(
    rules: Rules, outcomes: Sequence[Outcome], result: Score, violations: Sequence[Violation]
) -> Score | None:
    if not violations or rules.penalty == "none":
        return None
    if rules.penalty == "points":
        scores = [score(rules, with_points_penalty(rules, outcome, violations)) for outcome in outcomes]
        return common_figures(rules, scores)
    return lost_by(rules, outcomes[0], result, side_of(rules, outcomes[0].banker, violations[0].seat))


def common_figures(rules: Rules, scores: list[Score]) -> Score:
    if len(scores) == 1:
        return scores[0]
    common = Score._make(values[0] if len(set(values)) == 1 else None for values in zip(*scores, strict=True))
    # Equal gains at the two extremes may be gains for different sides.
    return common if common.winner and len(possible_gains(rules, scores)) == 1 else common._replace(level_gain=None)


def possible_gains(rules: Rules, scores: Sequence[Score]) -> set[int | None]:
    """For scores that have one winner, and are the extremes of all that are possible."""
    gains = {each.level_gain for each in scores}
    winner = scores[0].winner
    # A concession or a forfeit has a gain that is not its total's.
    by_total = [
        each.defender_total
        for each in scores
        if winner
        and each.defender_total is not None
        and each.level_gain == level_gain(rules, winner, each.defender_total)
    ]
    if winner and len(by_total) == len(scores):
        gains |= gains_between(rules, winner, min(by_total), max(by_total))
    return gains


def last_trick_of(side: Side, shape: Shape | None) -> LastTrick:
    shape = shape or Shape()
    return LastTrick(side, shape.pairs, max(shape.cards or 1, 2 * shape.pairs), shape.bomb or 0, shape.trump)


def _from_figures(hand: Hand, rules: Rules, contract: Contract, banker: int, figures: Figures) -> Outcome:
    if "kitty_points" not in figures.model_fields_set:
        figures = figures.changed(kitty_points=points(hand.last_buried or ()))
    taken = figures.defender_points + figures.kitty_points
    if taken > rules.deck_points:
        raise refusal("too_many_points", path="figures", count=taken, due=rules.deck_points)
    if figures.kitty_points > (most := _least_and_most(rules.deck, rules.kitty)[1]):
        raise refusal("kitty_too_rich", path="figures", count=figures.kitty_points, most=most)
    last = last_trick_of(figures.last_trick, figures.won_with)
    placings = hand.finish_order or ()
    return Outcome(
        banker,
        contract.bid,
        figures.defender_points,
        rules.deck_points - taken,
        figures.kitty_points,
        last,
        0,
        placings,
    )


def _from_play(hand: Hand, contract: Contract, playback: Playback, ending: Ending | None) -> Iterator[Outcome]:
    table, rules = playback.table, playback.table.order.rules
    if ending and ending.seat:
        last = last_trick_of(side_of(rules, table.banker, ending.seat), ending.won_with)
    elif type(final := hand.tricks[-1]) is MissedTrick:
        last = last_trick_of(side_of(rules, table.banker, final.winner), final.won_with)
    else:
        last = table.last_trick()
    fines, placings = sum([fine.points for fine in playback.fines]), _finish_order(hand, playback)
    for kitty in _kitty_bounds(hand, playback):
        taken = {
            "defenders": table.defender_points,
            "banker": table.banker_points + bankers_head_start(hand, rules.deck_points, kitty),
        }
        if ending and ending.kind == "claim":
            taken[last.side] += rules.deck_points - kitty - sum(taken.values())
        outcome = Outcome(table.banker, contract.bid, taken["defenders"], taken["banker"], kitty, last, fines, placings)
        yield (
            outcome._replace(conceded_by=last.side, agreed_stake=ending.stake)
            if ending and ending.kind == "concede"
            else outcome
        )


def bankers_head_start(hand: Hand, deck_points: int, kitty_points: int) -> int:
    """In a position, the banker's side has taken whatever is not accounted for."""
    if hand.position is None:
        return 0
    return deck_points - hand.position.defender_points - sum(map(points, hand.position.hands)) - kitty_points


def _least_and_most(cards: Sequence[Card], count: int) -> tuple[int, int]:
    values = sorted(POINTS[card] for card in cards)
    return sum(values[:count]), sum(values[len(values) - count :])


def _kitty_bounds(hand: Hand, playback: Playback) -> list[int]:
    """The kitty's points, or the least and the most that they can be."""
    holdings, table, rules = playback.holdings, playback.table, playback.table.order.rules
    if holdings.buried is not None:
        return [points(holdings.buried)]
    least, most = _least_and_most(holdings.kitty_candidates(), rules.kitty)
    if hand.position:
        most = min(most, bankers_head_start(hand, rules.deck_points, 0))
    else:
        untaken = rules.deck_points - table.defender_points - table.banker_points
        if _every_card_fell(hand, playback):
            if not least <= untaken <= most:
                raise refusal("kitty_cannot_hold", count=untaken, least=least, most=most)
            return [untaken]
        most = min(most, untaken)
    return sorted({min(least, most), most})


def _every_card_fell(hand: Hand, playback: Playback) -> bool:
    if playback.counts_exact:
        return not any(playback.table.counts.values())
    miscounted = any(violation.code == "wrong_card_count" for violation in playback.violations)
    return playback.table.order.rules.bombs == "none" and not miscounted and not hand.accepted_ending


def _finish_order(hand: Hand, playback: Playback) -> tuple[int, ...]:
    """The cards give the placings, unless seats went out unseen or the hand ended early."""
    table, stated, ending = playback.table, hand.finish_order or (), hand.accepted_ending
    if table.order.rules.finish == "none" or not playback.counts_exact:
        return stated
    already_out = [seat for seat in SEATS if not playback.holdings.sizes[seat]]
    if len(already_out) > 1:
        if not stated:
            return ()
        already_out.sort(key=lambda seat: seat != stated[0])
    placed = (*already_out, *table.out)
    if stated and stated[: len(placed)] != placed[: len(stated)]:
        raise refusal("placings_differ", path="finish_order", seats=placed)
    if ending is None or ending.seat is None or finish_of(placed):
        return placed
    held = {
        table.counts[seat] + sum(len(cards) for by, cards in zip(table.seats, table.plays, strict=True) if by == seat)
        for seat in SEATS
    }
    # With equal hands, the claimer would lead the last trick and all four would go out in it.
    return stated or ((ending.seat, *SEATS_AFTER[ending.seat]) if len(held) == 1 else placed)


def unchecked(hand: Hand) -> Iterator[Remark]:
    if MissedTrick in map(type, hand.tricks):
        missed = [number for number, trick in enumerate(hand.tricks, 1) if type(trick) is MissedTrick]
        # A forgotten stretch shifts the numbers.
        yield Remark("some_missed_tricks" if hand.from_memory else "missed_tricks", {"numbers": missed})
    if hand.ending and not hand.ending.accepted:
        yield Remark("ending_refused", {})


def _still_open(hand: Hand, playback: Playback, result: Score) -> Iterator[Remark]:
    table, rules, ending = playback.table, playback.table.order.rules, hand.accepted_ending
    if rules.stakes == "by_bid" and result.payments is None and result.winner and result.kitty_points is not None:
        yield Remark("bid_has_no_stake", {})
    if ending and ending.kind == "concede":
        return
    if result.kitty_points is None:
        yield Remark("needs_kitty", {})
    elif playback.holdings.buried is None and not playback.counts_exact:
        if result.kitty_multiplier:
            yield Remark("kitty_by_subtraction", {"count": result.kitty_points})
    elif not playback.counts_exact and not hand.position and _every_card_fell(hand, playback):
        lost = rules.deck_points - table.defender_points - table.banker_points - result.kitty_points
        if lost:
            yield Remark("points_unaccounted", {"count": lost})
    if rules.finish != "none" and result.finish is None:
        yield Remark("needs_placings", {})
    if hand.figures and hand.last_buried and points(hand.last_buried) != result.kitty_points:
        yield Remark("kitty_differs", {"count": points(hand.last_buried), "told": result.kitty_points})
    if ending or hand.figures:
        return
    final = hand.tricks[-1]
    if type(final) is MissedTrick:
        if not final.won_with and result.kitty_multiplier and result.kitty_points != 0:
            yield Remark("assumed_single", {})
    elif rules.finish == "as_played" and result.finish == "single":
        seats = table.tricks[-1].seats
        if len(seats) == len(table.out) == len(SEATS):
            yield Remark("single_by_lead", {"seat": seats[0]})
