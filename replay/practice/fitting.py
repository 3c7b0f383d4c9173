"""A whole deal that fits a hand of which some cards are unknown."""

from random import Random

from replay.cards import Card, all_named, is_named, without
from replay.editing.random_deal import as_invented_copy, with_the_rest_dealt
from replay.problems import refusal
from replay.record.hand import Hand, Start
from replay.record.invented import marked_as_invented
from replay.record.numbering import trick_index
from replay.record.parts import Trick
from replay.record.step import Step
from replay.referee.judge import Judgement, judge
from replay.referee.memory.facts import RecalledTrick
from replay.referee.positions import Position, positions, table_at
from replay.referee.variations import next_step, with_cards_stated
from replay.rules.presets import rules_for
from replay.rules.seats import SEATS

_TRIES = 200
_BEFORE_AN_ENDING = dict.fromkeys(("deal", "held", "bids", "calls", "shown", "exchanges", "kitty_points"))
_SAID_OF_STEPS = dict.fromkeys(("notes", "quizzes", "variations"))


def fitted_before(line: Hand, at: Step, rng: Random) -> tuple[Hand, Step]:
    """The hand with its unknown cards dealt, and the same play's step in that. Raises `RecordError` if none is found.

    Nobody knows how forgotten tricks went, so after one the hand becomes an ending that starts at this trick.
    """
    bare = line.changed(**_SAID_OF_STEPS)
    # An ending's hands are whole already.
    dealt = with_the_rest_dealt(bare, 0 if line.position else rules_for(line.game, line.rules).hand_size, rng)
    dealt = dealt.changed(tricks=tuple(map(_without_vague_throws, dealt.tricks)))
    index = trick_index(dealt, at.trick)
    if not all(isinstance(trick, tuple) for trick in dealt.tricks[:index]):
        dealt, at = _ending_at(dealt, index, at.trick, rng), Step.play(1, at.seat)
    return marked_as_invented(as_invented_copy(dealt)), at


def _without_vague_throws(trick: Trick) -> Trick:
    """Dealing does not name the cards that were sent back, and a game needs every card named."""
    if not isinstance(trick, tuple):
        return trick
    return tuple(play if all_named(play.attempt or ()) else play.changed(attempt=None) for play in trick)


def _ending_at(dealt: Hand, index: int, trick: int, rng: Random) -> Hand:
    judgement = judge(dealt)
    start = next((each for each in positions(dealt) if each.trick_over and each.trick == trick - 1), None)
    due = next_step(start) if start else None
    if start is None or due is None:
        raise refusal("no_deal_found")
    contract = {name: value for name, value in judgement.contract._asdict().items() if name != "void"}
    later = dealt.changed(**_BEFORE_AN_ENDING, **contract, buried=judgement.kitty, tricks=dealt.tricks[index:])
    faults = sum(violation.trick >= trick for violation in judgement.violations)
    first = positions(with_cards_stated(dealt.changed(tricks=None, table_points=None, finished=None, ending=None)))[0]
    for _ in range(_TRIES):
        hands = tuple(judgement.order.sorted(_hand_at(first, start, seat, dealt, index, rng)) for seat in SEATS)
        position = Start(hands=hands, leader=due.seat or 0, defender_points=_points(judgement, start, index, rng))
        ending = judge(later.changed(position=position))
        if not ending.errors and len(ending.violations) <= faults:
            return ending.hand
    raise refusal("no_deal_found")


def _played(tricks: tuple[Trick, ...], seat: int) -> list[Card]:
    plays = (play for trick in tricks if isinstance(trick, tuple) for play in trick if play.seat == seat)
    return [card for play in plays for card in play.cards]


def _hand_at(first: Position, start: Position, seat: int, dealt: Hand, index: int, rng: Random) -> list[Card]:
    """The cards that it surely held, and then any that the gap need not have taken."""
    left = without(filter(is_named, first.hands[seat - 1]), _played(dealt.tricks[:index], seat))
    sure = [card for card in start.hands[seat - 1] if is_named(card)]
    plays_them_all = dealt.finished and all(isinstance(trick, tuple) for trick in dealt.tricks[index:])
    size = len(_played(dealt.tricks[index:], seat)) if plays_them_all else table_at(start).counts[seat]
    others = without(left, sure)
    rng.shuffle(others)
    return [*sure, *others][: max(size, len(sure))]


def _points(judgement: Judgement, start: Position, index: int, rng: Random) -> int:
    """The defenders', within what the record allows."""
    before = judgement.tricks[index - 1]
    if isinstance(before, RecalledTrick):
        return rng.randrange(before.running_total.least, before.running_total.most + 1, 5)
    return start.defender_points or 0
