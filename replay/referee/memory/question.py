"""Chooses the one question whose answer would best settle what a remembered hand leaves open."""

from collections.abc import Sequence

from replay.cards import ANY_CARD, Card, is_named
from replay.record.parts import Shape
from replay.referee.memory.facts import Question, RecalledTrick, Span
from replay.referee.memory.outcomes import final_stretch
from replay.referee.memory.whereabouts import Whereabouts
from replay.rules.contest import takings
from replay.rules.options import Rules, Side
from replay.rules.scoring import Outcome, Score, defenders_target, dig_wins, finish_of, kitty_multiplier
from replay.rules.units import SMALLEST_BOMB
from replay.rules.vague import VaguePlay

MOST_ANSWERS = 8


def question_so_far(cards: Whereabouts, tricks: Sequence[RecalledTrick]) -> Question | None:
    """For an unfinished hand."""
    if tricks and tricks[-1].running_total.width:
        return _about_points(cards, tricks, tricks[-1].running_total)
    open_tricks = [index for index, trick in enumerate(tricks) if trick.plays and trick.winner is None]
    return _about_winner(cards, tricks, open_tricks[-1]) if open_tricks else None


def question_at_end(
    cards: Whereabouts, tricks: Sequence[RecalledTrick], outcomes: Sequence[Outcome], result: Score
) -> Question | None:
    """The fact that can move the deciding total furthest. Placings come next, and then any other open figure."""
    rules = cards.order.rules
    if outcomes[0].conceded_by:
        return None
    side: Side = "banker" if defenders_target(rules, outcomes[0].bid) is None else "defenders"
    kitty = _span([outcome.kitty_points for outcome in outcomes])
    digs = _span([kitty_multiplier(rules, outcome.last) for outcome in outcomes if outcome.last.side == side] or [0])
    # Most last tricks are singles or pairs, so a rare long tractor does not set the weights.
    likely = min(digs.most, 2 * max(1, digs.least))
    taken = tricks[-1].running_total if tricks else Span(0, 0)

    weighed: list[tuple[int, Question]] = []
    if len({outcome.last.side for outcome in outcomes}) > 1:
        index = final_stretch(cards.outline)
        decides = any(dig_wins(rules, outcome.last) for outcome in outcomes)
        swing = likely * kitty.most + (tricks[index].point_range.most if tricks[index].plays else 0)
        weighed.append((rules.deck_points if decides else swing, _about_winner(cards, tricks, index)))
    elif result.kitty_multiplier is None:
        weighed.append((max(likely - digs.least, digs.width > 0) * kitty.most, _about_shape(cards, tricks)))
    if taken.width:
        weighed.append((taken.width, _about_points(cards, tricks, taken)))
    if kitty.width:
        weighed.append((likely * kitty.width, Question("kitty_points", answers=_values(kitty))))
    weight, best = max(weighed, key=lambda entry: entry[0], default=(0, None))
    if not weight and rules.finish != "none" and (result.finish is None or result.payments is None):
        return _about_placings(outcomes)
    return best


def _span(values: Sequence[int]) -> Span:
    return Span(min(values), max(values))


def _values(span: Span) -> tuple[int, ...]:
    values = tuple(range(span.least, span.most + 1, 5))
    return values if len(values) <= MOST_ANSWERS else ()


def _about_points(cards: Whereabouts, tricks: Sequence[RecalledTrick], total: Span) -> Question:
    """Where one trick's winner is all that is missing, people remember that better than a total."""
    doubtful = [index for index, trick in enumerate(tricks) if trick.to_defenders.width]
    if len(doubtful) == 1 and tricks[doubtful[0]].plays and tricks[doubtful[0]].points is not None:
        return _about_winner(cards, tricks, doubtful[0])
    return Question("table_points", answers=_values(total))


def _about_winner(cards: Whereabouts, tricks: Sequence[RecalledTrick], index: int) -> Question:
    trick = tricks[index]
    if not trick.plays:
        return Question("last_trick", trick.number + trick.span - 1, answers=("banker", "defenders"))
    return _deciding_card(cards, trick, index) or Question("who_won", trick.number, answers=trick.possible_winners)


def _deciding_card(cards: Whereabouts, trick: RecalledTrick, index: int) -> Question | None:
    """A single card of known rank whose suit, whichever it is, gives the trick one winner."""
    plays = cards.trick(index)
    for place, (seat, told) in enumerate(zip(trick.seats, trick.plays, strict=True)):
        if len(told) > 1 or told[0] == ANY_CARD or not told[0].startswith(ANY_CARD):
            continue
        answers = cards.order.sorted(plays[place].cards[0])
        if all(len(_winners_with(cards, plays, place, card)) == 1 for card in answers):
            return Question("which_card", trick.number, seat, told[0], answers)
    return None


def _winners_with(cards: Whereabouts, plays: Sequence[VaguePlay], place: int, card: Card) -> set[int]:
    """The places that may win a trick of singles if this one played that card."""
    spent = set() if card in cards.twice else {card}
    trial = [play._replace(cards=tuple(choices - spent or choices for choices in play.cards)) for play in plays]
    trial[place] = VaguePlay((frozenset([card]),))
    return {taking.place for taking in takings(cards.order, trial, cards.twice)}


def _about_shape(cards: Whereabouts, tricks: Sequence[RecalledTrick]) -> Question:
    index = final_stretch(cards.outline)
    trick = tricks[index]
    if not trick.plays:
        most_cards = max(cards.outline.stretches[index].counts.values())
        return Question("won_with", trick.number + trick.span - 1, answers=_usual_shapes(cards.order.rules, most_cards))
    # The lead sets the multiplier; the winning play matters only in being all trumps or not.
    places = sorted(range(len(trick.seats)), key=lambda place: (place > 0, trick.seats[place] != trick.winner))
    if len(trick.plays[0]) == 1:
        places.sort(key=lambda place: trick.seats[place] not in trick.possible_winners)
    for place in places:
        for told, choices in zip(trick.plays[place], cards.trick(index)[place].cards, strict=True):
            if not is_named(told) and len(choices) > 1:
                answers = cards.order.sorted(choices) if len(choices) <= MOST_ANSWERS else ()
                return Question("which_card", trick.number, trick.seats[place], told, answers)
    return Question("who_won", trick.number, answers=trick.possible_winners)


def _usual_shapes(rules: Rules, most_cards: int) -> tuple[Shape, ...]:
    shapes = [Shape()]
    if rules.pairs != "none":
        shapes += [Shape(pairs=pairs) for pairs in (1, 2, 3) if 2 * pairs <= most_cards]
    if rules.bombs != "none":
        sizes = range(SMALLEST_BOMB, min(most_cards, SMALLEST_BOMB * rules.decks, 6) + 1)
        shapes += [Shape(bomb=size) for size in sizes]
    if rules.dig == "points_if_trump":
        shapes.append(Shape(trump=False))
    return tuple(shapes)


def _about_placings(outcomes: Sequence[Outcome]) -> Question:
    """Only as many seats as settle the finish are asked for."""
    orders = {outcome.finish_order for outcome in outcomes if finish_of(outcome.finish_order)}
    answers = sorted({order[:2] if finish_of(order[:2]) else order[:3] for order in orders})
    return Question("finish_order", answers=tuple(answers) if len(answers) <= MOST_ANSWERS else ())
