"""A hand's variations as whole hands, so that the same referee judges them, and edits to that tree."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

from replay.cards import Cards
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.numbering import trick_index, trick_numbers
from replay.record.parts import Play, Trick
from replay.record.study import Variation
from replay.referee.judge import judge
from replay.referee.positions import Position, positions, table_at
from replay.rules.seats import SEATS

# Indexes into `variations` from the hand down; the real line is ().
Path: TypeAlias = tuple[int, ...]
Line = TypeVar("Line", Hand, Variation)
# What a record says of its own play, and so not of a variation.
_OF_THE_REAL_LINE = {
    **dict.fromkeys(("ending", "finish_order", "table_points", "decision")),
    **dict.fromkeys(("claims", "incidents"), ()),
    "finished": False,
}


def next_step(position: Position) -> str | None:
    """The name of the step that the seat in turn would make."""
    return None if position.turn is None else f"{position.trick + position.trick_over}.{position.turn}"


def is_open(position: Position) -> bool:
    """Whether someone is to play, with every hand known."""
    table = table_at(position)
    return position.turn is not None and not position.recalled_sizes and all(map(table.knows, SEATS))


def with_cards_stated(hand: Hand) -> Hand:
    """Cards that only later plays prove are written down, so that they outlast those plays."""
    if hand.position or (hand.deal and hand.buried is not None):
        return hand
    start, judgement = positions(hand)[:1], judge(hand)
    if not start or not is_open(start[0]):
        return hand
    contract = {name: value for name, value in judgement.contract._asdict().items() if name != "void"}
    position = {"hands": start[0].hands, "leader": start[0].turn}
    return hand.changed(
        deal=None, bids=None, calls=None, shown=None, position=position, buried=judgement.kitty, **contract
    )


def played_out(parent: Hand, variation: Variation) -> Hand | None:
    """The hand that a variation makes, or None if its parent no longer reaches the step where it starts."""
    number, _, seat = variation.at.partition(".")
    if not number.isdigit() or int(number) not in trick_numbers(parent):
        return None
    index = trick_index(parent, int(number))
    tricks: list[Any] = list(parent.tricks[:index])
    replaced: Trick = parent.tricks[index] if index < len(parent.tricks) else ()
    plays = replaced if isinstance(replaced, tuple) else ()
    seats = [str(play.seat) for play in plays]
    tricks.append(list(plays[: seats.index(seat) if seat in seats else len(plays)]))
    for play in variation.plays:
        if any(earlier.seat == play.seat for earlier in tricks[-1]):
            tricks.append([])
        tricks[-1].append(play)
    own = {name: getattr(variation, name) for name in ("notes", "quizzes", "variations")}
    tricks = [tuple(trick) if isinstance(trick, list) else trick for trick in tricks if trick]
    return with_cards_stated(parent).model_copy(update=_OF_THE_REAL_LINE | own | {"tricks": tuple(tricks)})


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


def edited(line: Line, path: Path, change: Callable[[Any], Any]) -> Line:
    """`change` gets the hand or variation at the path. For a variation it may return None, which removes it."""
    if not path:
        changed: Line = change(line)
        return changed
    variations = list(line.variations)
    variations[path[0]] = edited(variations[path[0]], path[1:], change)
    return line.changed(variations=[variation for variation in variations if variation] or None)


def with_plays(hand: Hand, path: Path, at: str, plays: Sequence[Play], author: str | None = None) -> tuple[Hand, Path]:
    """Make plays from the step `at` of a line. Returns the hand, and the line that now has them."""
    line = line_at(hand, path)
    made = [
        (f"{number}.{play.seat}", play)
        for number, trick in zip(trick_numbers(line), line.tricks, strict=False)
        if isinstance(trick, tuple)
        for play in trick
    ]
    following = [play for _, play in made[[step for step, _ in made].index(at) :]] if at in dict(made) else []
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


def _begins_with(line: Sequence[Play], plays: Sequence[Play]) -> bool:
    def content(some: Sequence[Play]) -> list[tuple[int, Cards]]:
        return [(play.seat, tuple(sorted(play.cards))) for play in some]

    return content(line[: len(plays)]) == content(plays)
