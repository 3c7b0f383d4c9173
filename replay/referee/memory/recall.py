"""Judges the play of a hand from memory."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.cards import Cards, all_named
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.record.parts import Forgotten, trick_span
from replay.referee.auction import Contract
from replay.referee.duties import Move, fine_for
from replay.referee.facts import Fine, Remark, Violation
from replay.referee.memory.facts import Question, Ranges, RecalledTrick
from replay.referee.memory.inference import Inference
from replay.referee.memory.outcomes import extreme_outcomes, final_stretch, last_tricks, ranges_of
from replay.referee.memory.outline import Outline
from replay.referee.memory.placings import possible_placings
from replay.referee.memory.proofs import Proofs
from replay.referee.memory.question import question_at_end, question_so_far
from replay.referee.memory.tally import Tally
from replay.referee.memory.whereabouts import Whereabouts
from replay.referee.memory.winners import apply_said_winners
from replay.referee.settlement import Settlement, common_figures, penalised, unchecked
from replay.rules.order import Order
from replay.rules.scoring import LastTrick, Outcome, Score, score
from replay.rules.seats import side_of
from replay.rules.units import read_lead


class Recalled(NamedTuple):
    """`cards` has only what the record proves, with no play taken as legal."""

    cards: Whereabouts
    kitty: Cards | None
    tricks: tuple[RecalledTrick, ...]
    fines: tuple[Fine, ...]
    settlement: Settlement
    ranges: Ranges
    question: Question | None


class _Reading(NamedTuple):
    """The winners and points, once it is decided whether the play can be taken as legal."""

    inference: Inference
    tally: Tally
    outcomes: list[Outcome]
    took_table_points: bool


def recall(hand: Hand, order: Order, contract: Contract, banker: int, violations: list[Violation]) -> Recalled:
    """Adds the violations that are proved. Raises `RecordError` if no deal fits."""
    outline = Outline(hand, order.rules, banker)
    cards = Whereabouts(outline, order, trump_known=contract.trump is not None)
    apply_said_winners(cards)
    proofs = Proofs(cards)
    proved = list(proofs.violations())
    fines = tuple(_fines(outline, order))
    fined = sum(fine.points for fine in fines)

    reading = _legal_reading(cards, contract, proved, fined)
    if isinstance(reading, Problem) and (revokes := list(proofs.revokes_by_counting(proved))):
        proved = sorted([*proved, *revokes], key=lambda violation: violation.trick)
        reading = _legal_reading(cards, contract, proved, fined)
    remarks = [*unchecked(hand), *_assumptions(outline)]
    if isinstance(reading, Problem):
        code = "hidden_fault_near" if reading.trick else "hidden_fault"
        remarks.append(Remark(code, {"when": trick_name(hand, reading.trick or 0)}))
        reading = _read(Inference(cards, proved, trusting=False), contract, fined)
    for violation in proved:
        violations.append(replace(violation, facts={**violation.facts, "when": trick_name(hand, violation.trick)}))

    tricks = tuple(_tricks(reading))
    kitty = reading.inference.cards.kitty()
    buried = hand.last_buried if kitty is None or all_named(hand.last_buried or "?") else tuple(kitty)
    return Recalled(cards, buried, tricks, fines, *_settle(reading, tricks, violations, remarks))


def _legal_reading(cards: Whereabouts, contract: Contract, proved: list[Violation], fines: int) -> _Reading | Problem:
    """The problem says why no deal fits without a further violation."""
    try:
        return _read(Inference(cards, proved, trusting=True), contract, fines)
    except RecordError as error:
        return error.problems[0]


def _read(inference: Inference, contract: Contract, fines: int) -> _Reading:
    outline = inference.cards.outline
    hand = outline.hand
    tally = Tally(inference.cards, inference.winners)
    # Where the cards give the total, the table's count is a claim about it and is judged as one.
    took_table_points = bool(tally[tally.defenders].width) and hand.table_points is not None
    if took_table_points and hand.table_points is not None:
        tally.state(tally.defenders, hand.table_points, "total_points", path="table_points")
    for index, sides in tally.sides.items():
        seats = inference.winners[index]
        inference.winners[index] = [seat for seat in seats if side_of(outline.rules, outline.banker, seat) in sides]
    if not (outline.over or hand.accepted_ending):
        return _Reading(inference, tally, [], took_table_points)
    lasts: set[LastTrick] = last_tricks(outline, inference)
    outcomes = extreme_outcomes(outline, contract, tally, lasts, possible_placings(outline, inference.winners), fines)
    if not outcomes:
        raise refusal("points_cannot_lie", path="tricks")
    if outline.over:
        sides = {outcome.last.side for outcome in outcomes}
        final = inference.winners[final_stretch(outline)]
        final[:] = [seat for seat in final if side_of(outline.rules, outline.banker, seat) in sides]
    return _Reading(inference, tally, outcomes, took_table_points)


def _fines(outline: Outline, order: Order) -> Iterator[Fine]:
    for stretch in outline.stretches if order.rules.throw_fine else ():
        for play in stretch.plays:
            if play.attempt:
                yield fine_for(Move(order, stretch.number, play.seat, play.cards), play.attempt, outline.bankers)


def _assumptions(outline: Outline) -> Iterator[Remark]:
    if any(isinstance(outline.stretches[gap].told, Forgotten) for gap in outline.gaps):
        yield Remark("forgotten_fines" if outline.rules.throw_fine else "forgotten_tricks", {})


def _tricks(reading: _Reading) -> Iterator[RecalledTrick]:
    inference, tally = reading.inference, reading.tally
    order, stretches = inference.cards.order, inference.cards.outline.stretches
    for stretch, winners, share in zip(stretches, inference.winners, tally.shares, strict=False):
        plays = tuple(play.cards for play in stretch.plays)
        uncounted = isinstance(stretch.told, Forgotten) and stretch.told.count is None
        yield RecalledTrick(
            stretch.number,
            winners[0] if len(winners) == 1 and not uncounted else None,
            tally[share.points].exact,
            tuple(play.seat for play in stretch.plays),
            plays,
            read_lead(order, plays[0]) if plays and all(map(all_named, plays)) else None,
            trick_span(stretch.told),
            tuple(winners),
            *(tally[figure] for figure in share),
        )


def _settle(
    reading: _Reading, tricks: Sequence[RecalledTrick], violations: Sequence[Violation], remarks: list[Remark]
) -> tuple[Settlement, Ranges, Question | None]:
    inference, tally, outcomes, took_table_points = reading
    cards, rules = inference.cards, inference.cards.order.rules
    if took_table_points:
        remarks.append(Remark("total_from_table", {"count": cards.outline.hand.table_points}))
    if not outcomes:
        so_far = tally[tally.defenders]
        settlement = Settlement(False, Score(so_far.exact), remarks=tuple(remarks))
        return settlement, Ranges(so_far if so_far.width else None), question_so_far(cards, tricks)
    scores = [score(rules, outcome) for outcome in outcomes]
    result = common_figures(rules, scores)
    ranges = ranges_of(rules, scores, result)
    after_penalty = penalised(rules, outcomes, result, violations)
    if after_penalty and rules.penalty == "lose_hand":
        # What the offender loses depends on how the hand came out, so each way is penalised by itself.
        each = (
            penalised(rules, [outcome], played, violations) for outcome, played in zip(outcomes, scores, strict=True)
        )
        after_penalty = common_figures(rules, [found for found in each if found])
    if rules.stakes == "by_bid" and outcomes[0].bid not in rules.bids:
        remarks.append(Remark("bid_has_no_stake", {}))
    final = tricks[-1] if tricks else None
    went_out = outcomes[0].finish_order if result.finish_order else ()
    if rules.finish == "as_played" and result.finish == "single" and final and final.seats == went_out:
        remarks.append(Remark("single_by_lead", {"seat": went_out[0]}))
    settlement = Settlement(True, result, after_penalty, tuple(outcomes), tuple(remarks))
    return settlement, ranges, question_at_end(cards, tricks, outcomes, result)
