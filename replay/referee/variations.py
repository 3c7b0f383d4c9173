"""A hand's variations as whole hands, so that the same referee judges them, and edits to that tree."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, TypeAlias, TypeVar

from replay.cards import Cards
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.numbering import trick_index, trick_numbers
from replay.record.parts import Play, Trick
from replay.record.step import Step
from replay.record.study import Variation
from replay.referee.judge import judge
from replay.referee.positions import Position, knows_all_hands, positions

# Indexes into `variations` from the hand down; the real line is ().
Path: TypeAlias = tuple[int, ...]
Branching = TypeVar("Branching", Hand, Variation)
# What a record says of its own play, and so not of a variation.
_OF_THE_REAL_LINE = {
    **dict.fromkeys(("ending", "finish_order", "table_points", "decision", "won_with_jack")),
    **dict.fromkeys(("claims", "incidents", "notes", "quizzes", "variations"), ()),
    "finished": False,
}


def next_step(position: Position) -> Step | None:
    """The step that the seat in turn would make."""
    if position.turn is None:
        return None
    return Step.play(position.trick + 1 if position.trick_over else position.trick, position.turn)


def is_open(position: Position) -> bool:
    """Whether someone is to play, with every hand known."""
    return position.turn is not None and knows_all_hands(position)


def with_cards_stated(hand: Hand) -> Hand:
    """Cards that only later plays prove are written down, so that they outlast those plays."""
    if hand.position or (hand.deal and None not in hand.every_burial):
        return hand
    start, judgement = positions(hand)[:1], judge(hand)
    if not start or not is_open(start[0]):
        return hand
    contract = {name: value for name, value in judgement.contract._asdict().items() if name != "void"}
    position = {"hands": start[0].hands, "leader": start[0].turn}
    before_play = dict.fromkeys(("deal", "bids", "calls", "shown", "exchanges"))
    return hand.changed(position=position, buried=judgement.kitty, **before_play, **contract)


def played_out(parent: Hand, variation: Variation) -> Hand | None:
    """The hand that a variation makes, or None if its parent no longer reaches the step where it starts."""
    if variation.at.trick not in trick_numbers(parent):
        return None
    study = {"notes": variation.notes, "quizzes": variation.quizzes, "variations": variation.variations}
    return stopped_before(parent, variation.at, variation.plays).model_copy(update=study)


def stopped_before(hand: Hand, at: Step, then: Sequence[Play] = ()) -> Hand:
    """The play up to a step that the hand reaches, `then` any other plays, and nothing that was said of it."""
    index = trick_index(hand, at.trick)
    replaced: Trick = hand.tricks[index] if index < len(hand.tricks) else ()
    kept = takewhile(lambda play: play.seat != at.seat, replaced) if isinstance(replaced, tuple) else ()
    tricks = (*hand.tricks[:index], *_as_tricks([*kept, *then]))
    return with_cards_stated(hand).model_copy(update=_OF_THE_REAL_LINE | {"tricks": tricks})


def _as_tricks(plays: Sequence[Play]) -> Iterator[tuple[Play, ...]]:
    """A trick ends when a seat plays again."""
    trick: dict[int, Play] = {}
    for play in plays:
        if play.seat in trick:
            yield tuple(trick.values())
            trick = {}
        trick[play.seat] = play
    if trick:
        yield tuple(trick.values())


def lines_of(hand: Hand, path: Path = ()) -> Iterator[tuple[Path, Hand | None]]:
    """The real line, then each variation after its parent."""
    yield path, hand
    for index, variation in enumerate(hand.variations):
        line = played_out(hand, variation)
        yield from lines_of(line, (*path, index)) if line else [((*path, index), None)]


def line_at(hand: Hand, path: Path) -> Hand:
    for index in path:
        line = played_out(hand, hand.variations[index]) if index < len(hand.variations) else None
        if line is None:
            raise refusal("no_such_line")
        hand = line
    return hand


def edited(line: Branching, path: Path, change: Callable[[Any], Any]) -> Branching:
    """`change` gets the hand or variation at the path. For a variation it may return None, which removes it."""
    if not path:
        changed: Branching = change(line)
        return changed
    variations = list(line.variations)
    variations[path[0]] = edited(variations[path[0]], path[1:], change)
    return line.changed(variations=[variation for variation in variations if variation] or None)


def with_plays(hand: Hand, path: Path, at: Step, plays: Sequence[Play], author: str | None = None) -> tuple[Hand, Path]:
    """Make plays from the step `at` of a line. Returns the hand, and the line that now has them."""
    line = line_at(hand, path)
    following = plays_from(line, at)
    if _begins_with(following, plays):
        return hand, path
    for index, variation in enumerate(line.variations):
        if variation.at == at and _begins_with(variation.plays, plays):
            return hand, (*path, index)
    if path and not following:
        return edited(hand, path, lambda variation: variation.changed(plays=[*variation.plays, *plays])), path
    branch = Variation(at=at, plays=tuple(plays)).changed(author=author)
    hand = edited(hand, path, lambda parent: parent.changed(variations=[*parent.variations, branch]))
    return hand, (*path, len(line.variations))


def plays_from(line: Hand, at: Step) -> list[Play]:
    following: list[Play] = []
    for number, trick in zip(trick_numbers(line), line.tricks, strict=False):
        for play in trick if isinstance(trick, tuple) else ():
            if following or Step.play(number, play.seat) == at:
                following.append(play)
    return following


def _begins_with(line: Sequence[Play], plays: Sequence[Play]) -> bool:
    def content(some: Sequence[Play]) -> list[tuple[int, Cards]]:
        return [(play.seat, tuple(sorted(play.cards))) for play in some]

    return content(line[: len(plays)]) == content(plays)
