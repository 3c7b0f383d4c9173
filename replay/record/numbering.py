"""What to call a trick. After a forgotten stretch of unknown length, its number is not its place in the hand."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from replay.record.hand import Hand
from replay.record.parts import Forgotten, trick_span


class TrickName(NamedTuple):
    """A trick's place: counted from the first, from the last, or among those that the record tells."""

    counted: Literal["from_start", "from_end", "among_told", "forgotten"]
    place: int


def trick_numbers(hand: Hand) -> list[int]:
    """The number of each entry of `tricks`, and then of the trick that would come next."""
    numbers = [1]
    for trick in hand.tricks:
        numbers.append(numbers[-1] + trick_span(trick))
    return numbers


def trick_index(hand: Hand, number: int) -> int:
    """The index in `tricks` of the entry that holds this trick number."""
    return bisect_right(trick_numbers(hand), number) - 1


def trick_name(hand: Hand, number: int) -> TrickName:
    if not hand.from_memory:
        return TrickName("from_start", number)
    *firsts, end = trick_numbers(hand)
    entries = list(zip(firsts, hand.tricks, strict=True))
    uncounted = [first for first, trick in entries if isinstance(trick, Forgotten) and trick.count is None]
    if not uncounted or number < uncounted[0]:
        return TrickName("from_start", number)
    if hand.finished and uncounted[-1] < number < end:
        return TrickName("from_end", end - number)
    told = [first for first, trick in entries if not isinstance(trick, Forgotten)]
    if number >= end:
        return TrickName("among_told", len(told) + number - end + 1)
    return TrickName("among_told", told.index(number) + 1) if number in told else TrickName("forgotten", 0)
