"""Puts a play or a trick into a record, or takes one out. Whatever is said of later tricks moves with them."""

from typing import NamedTuple, TypeVar

from replay.problems import refusal
from replay.record.dispute import Claim, Incident
from replay.record.hand import Hand
from replay.record.numbering import trick_index
from replay.record.parts import Play, Trick, trick_span
from replay.record.step import Step
from replay.record.study import Note, Quiz, Variation
from replay.rules.seats import SEATS_AFTER

Studied = TypeVar("Studied", Hand, Variation)
AtAStep = TypeVar("AtAStep", Note, Quiz, Variation)
AboutATrick = TypeVar("AboutATrick", Claim, Incident)


class Renumbering(NamedTuple):
    """Trick numbers from `first` on move by `shift`."""

    first: int
    shift: int

    @property
    def removed(self) -> range:
        return range(self.first + self.shift, self.first)


def renumbering_between(before: Hand, after: Hand) -> Renumbering | None:
    """What became of the numbers of the tricks that both versions end with. None if they stayed, or there are none."""
    start = _shared_start(before.tricks, after.tricks)
    shared = _shared_start(before.tricks[start:][::-1], after.tricks[start:][::-1])
    if not shared:
        return None
    old_span, new_span = (sum(map(trick_span, hand.tricks[:-shared])) for hand in (before, after))
    return Renumbering(old_span + 1, new_span - old_span) if new_span != old_span else None


def _shared_start(first: tuple[Trick, ...], second: tuple[Trick, ...]) -> int:
    differing = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))


def said_about(hand: Hand, tricks: range) -> list[Note | Quiz | Variation | Claim | Incident]:
    studied: list[Note | Quiz | Variation] = [*hand.notes, *hand.quizzes, *hand.variations]
    disputed: list[Claim | Incident] = [*hand.claims, *hand.incidents]
    return [
        *(item for item in studied if item.at.trick in tricks),
        *(item for item in disputed if item.trick in tricks),
    ]


def with_play_added(hand: Hand, trick: int, play: Play) -> Hand:
    """The play goes where its seat's turn came."""
    plays = list(_plays_of(hand, trick))
    if any(other.seat == play.seat for other in plays):
        raise refusal("seat_twice", trick=trick, seat=play.seat)
    turns = (plays[0].seat, *SEATS_AFTER[plays[0].seat])
    earlier = [other for other in plays if turns.index(other.seat) < turns.index(play.seat)]
    plays.insert(len(earlier), play)
    return _with_trick(hand, trick, tuple(plays))


def without_play(hand: Hand, trick: int, place: int) -> Hand:
    plays = _plays_of(hand, trick)
    rest = plays[:place] + plays[place + 1 :]
    return _with_trick(hand, trick, rest) if rest else without_trick(hand, trick)


def with_trick_added(hand: Hand, number: int, trick: Trick) -> Hand:
    """The new trick takes this number."""
    tricks = list(hand.tricks)
    tricks.insert(trick_index(hand, number), trick)
    return renumbered(hand.changed(tricks=tricks), number, trick_span(trick))


def without_trick(hand: Hand, number: int) -> Hand:
    tricks = list(hand.tricks)
    span = trick_span(tricks.pop(trick_index(hand, number)))
    return renumbered(hand.changed(tricks=tricks or None), number + span, -span)


def with_trick_replaced(hand: Hand, number: int, trick: Trick) -> Hand:
    old_span = trick_span(hand.tricks[trick_index(hand, number)])
    replaced = _with_trick(hand, number, trick)
    return renumbered(replaced, number + old_span, trick_span(trick) - old_span)


def _plays_of(hand: Hand, trick: int) -> tuple[Play, ...]:
    plays = hand.tricks[trick_index(hand, trick)]
    assert isinstance(plays, tuple)
    return plays


def _with_trick(hand: Hand, number: int, trick: Trick) -> Hand:
    tricks = list(hand.tricks)
    tricks[trick_index(hand, number)] = trick
    return hand.changed(tricks=tricks)


def renumbered(hand: Hand, first: int, shift: int) -> Hand:
    """Trick numbers from `first` on move by `shift`."""

    def at_its_step(item: AtAStep) -> AtAStep:
        return item.changed(at=Step.play(item.at.trick + shift, item.at.seat)) if item.at.trick >= first else item

    def about_its_trick(item: AboutATrick) -> AboutATrick:
        return item.changed(trick=item.trick + shift) if item.trick and item.trick >= first else item

    def with_study_moved(line: Studied) -> Studied:
        return line.changed(
            notes=[at_its_step(note) for note in line.notes] or None,
            quizzes=[at_its_step(quiz) for quiz in line.quizzes] or None,
            variations=[with_study_moved(at_its_step(variation)) for variation in line.variations] or None,
        )

    return with_study_moved(hand).changed(
        claims=[about_its_trick(claim) for claim in hand.claims] or None,
        incidents=[about_its_trick(incident) for incident in hand.incidents] or None,
    )
