"""The extreme ways in which a remembered hand may have come out. Every other lies between them."""

from collections.abc import Iterable, Iterator, Sequence

from replay.record.parts import Forgotten, MissedTrick
from replay.referee.auction import Contract
from replay.referee.memory.facts import Ranges, Span
from replay.referee.memory.inference import Inference
from replay.referee.memory.outline import Outline
from replay.referee.memory.tally import Tally
from replay.referee.settlement import last_trick_of, possible_gains
from replay.rules.options import Rules, Side
from replay.rules.scoring import LastTrick, Outcome, Score, kitty_multiplier
from replay.rules.seats import side_of
from replay.rules.units import SMALLEST_BOMB


def final_stretch(outline: Outline) -> int:
    return max(index for index, stretch in enumerate(outline.stretches) if not stretch.is_empty)


def last_tricks(outline: Outline, inference: Inference) -> set[LastTrick]:
    """Each side that may have taken the last trick, with each shape that it may have had."""
    rules, banker = outline.rules, outline.banker
    if (ending := outline.hand.accepted_ending) and ending.seat:
        return {last_trick_of(side_of(rules, banker, ending.seat), ending.won_with)}
    index = final_stretch(outline)
    final = outline.stretches[index]
    if isinstance(final.told, Forgotten | MissedTrick):
        sides = {side_of(rules, banker, seat) for seat in inference.winners[index]}
        if final.told.won_with:
            return {last_trick_of(side, final.told.won_with) for side in sides}
        # A stretch of unknown length may hold no trick, which leaves the trick before it as the last.
        before = [len(play.cards) for stretch in outline.stretches[:index] for play in stretch.plays]
        most_cards = max(*final.counts.values(), *(before if outline.may_be_uneven or outline.gaps[:-1] else ()))
        return {last for side in sides for last in _any_shape(rules, side, most_cards)}
    return {
        LastTrick(side_of(rules, banker, final.told[taking.place].seat), *taking[1:])
        for taking in inference.takings(index)
    }


def _any_shape(rules: Rules, side: Side, most_cards: int) -> Iterator[LastTrick]:
    most_pairs = 0 if rules.pairs == "none" else most_cards // 2
    for all_trump in (True, False):
        for pairs in range(most_pairs + 1):
            yield LastTrick(side, pairs, max(1, 2 * pairs), 0, all_trump)
            if rules.throws != "none":
                yield LastTrick(side, pairs, most_cards, 0, all_trump)
        largest_bomb = 0 if rules.bombs == "none" else min(most_cards, SMALLEST_BOMB * rules.decks)
        for bomb in range(SMALLEST_BOMB, largest_bomb + 1):
            yield LastTrick(side, 0, 1, bomb, all_trump)


def extreme_outcomes(
    outline: Outline,
    contract: Contract,
    tally: Tally,
    lasts: Iterable[LastTrick],
    placings: Sequence[tuple[int, ...]],
    fines: int,
) -> list[Outcome]:
    """For each side and each value of the kitty: the best and the worst for the defenders."""
    rules, ending = outline.rules, outline.hand.accepted_ending
    ranked = sorted(lasts, key=lambda last: (kitty_multiplier(rules, last), last))
    found: list[Outcome] = []
    for side in sorted({last.side for last in ranked}):
        figures = tally if ending else tally.if_taken_by(final_stretch(outline), side)
        shapes = [last for last in ranked if last.side == side]
        claimer = side if ending and ending.kind == "claim" else None
        for kitty, defenders, banker in _corners(figures, rules.deck_points, claimer) if figures else ():
            for last in (shapes[0], shapes[-1]):
                found.append(Outcome(outline.banker, contract.bid, defenders, banker, kitty, last, fines, placings[0]))
    # The placings and the points have no bearing on each other.
    found += [outcome._replace(finish_order=order) for outcome in found[:1] for order in placings[1:]]
    if ending and ending.kind == "concede":
        found = [outcome._replace(conceded_by=outcome.last.side, agreed_stake=ending.stake) for outcome in found]
    return list(dict.fromkeys(found))


def _corners(tally: Tally, deck_points: int, claimer: Side | None) -> Iterator[tuple[int, int, int]]:
    """The kitty's, the defenders' and the banker's points. A `claimer` gets those that nobody has taken."""
    defenders, banker, untaken = tally[tally.defenders], tally[tally.banker], tally[tally.untaken]
    for kitty in range(tally[tally.kitty].least, tally[tally.kitty].most + 1, 5):
        rest = deck_points - kitty
        ours = Span(
            max(defenders.least, rest - untaken.most - banker.most),
            min(defenders.most, rest - untaken.least - banker.least),
        )
        theirs = Span(
            max(banker.least, rest - untaken.most - ours.most), min(banker.most, rest - untaken.least - ours.least)
        )
        if ours.least > ours.most:
            continue
        if claimer == "defenders":
            yield from ((kitty, rest - taken, taken) for taken in theirs)
        elif claimer == "banker":
            yield from ((kitty, taken, rest - taken) for taken in ours)
        else:
            yield kitty, ours.least, theirs.most
            yield kitty, ours.most, theirs.least


def ranges_of(rules: Rules, scores: Sequence[Score], common: Score) -> Ranges:
    """`common` has the figures on which all the scores agree."""

    def span(values: Sequence[int | None]) -> Span | None:
        known = [value for value in values if value is not None]
        return Span(min(known), max(known)) if len(known) == len(values) and len(set(known)) > 1 else None

    paid = [score.payments for score in scores if score.payments]
    by_seat = tuple(Span(min(amounts), max(amounts)) for amounts in zip(*paid, strict=True))
    return Ranges(
        span([score.defender_points for score in scores]),
        span([score.kitty_points for score in scores]),
        span([score.kitty_multiplier for score in scores]),
        span([score.defender_total for score in scores]),
        span([score.banker_total for score in scores]),
        by_seat if common.payments is None and len(paid) == len(scores) else None,
        span(list(possible_gains(rules, scores))) if common.winner else None,
    )
