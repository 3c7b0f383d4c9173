"""Giving each slot a card of its own. A set of cards is a bit mask, with one bit for each copy in the deck."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

from replay.cards import ALL_CARDS, POINTS, Card
from replay.referee.memory.facts import Span
from replay.rules.vague import Choices

_PLACE = {card: place for place, card in enumerate(ALL_CARDS)}


def copy_bit(card: Card, copy: int) -> int:
    return 1 << (_PLACE[card] + copy * len(ALL_CARDS))


_BOTH_COPIES = {card: copy_bit(card, 0) | copy_bit(card, 1) for card in ALL_CARDS}


@lru_cache(maxsize=4096)
def mask_of(choices: Choices) -> int:
    """Both copies of each card."""
    return sum(map(_BOTH_COPIES.__getitem__, choices))


def bits(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def cards_in(mask: int) -> list[Card]:
    return [ALL_CARDS[(bit.bit_length() - 1) % len(ALL_CARDS)] for bit in bits(mask)]


@lru_cache(maxsize=4096)
def choices_in(mask: int) -> Choices:
    names = (mask | mask >> len(ALL_CARDS)) % (1 << len(ALL_CARDS))
    return frozenset(compress(ALL_CARDS, map("1".__eq__, reversed(f"{names:b}"))))


class Matching:
    """Slots are added one by one; an earlier slot changes its card when that makes room for a later one."""

    def __init__(self, masks: Sequence[int]) -> None:
        self._masks = masks
        self.holder: dict[int, int] = {}  # the slot that has each card
        self.taken = 0
        self.contested = 0  # after `add` has failed: the cards that too many slots need

    def add(self, slot: int) -> bool:
        self.contested = 0
        return self._place(slot)

    def _place(self, slot: int) -> bool:
        mask = self._masks[slot]
        if free := mask & ~self.taken:
            bit = free & -free
            self.taken |= bit
            self.holder[bit] = slot
            return True
        untried = mask & ~self.contested
        self.contested |= untried
        for bit in bits(untried):
            if self._place(self.holder[bit]):
                self.holder[bit] = slot
                return True
        return False

    def usable(self) -> dict[int, int]:
        """Once every card has a slot: the cards that each slot has in at least one full matching.

        A slot can take another's card only if a ring of such exchanges leads back to its own.
        """
        wants = {bit: self._masks[slot] for bit, slot in self.holder.items()}
        usable = {}
        left = self.taken
        while left:
            ring = _ring_through(left & -left, left, wants)
            for bit in bits(ring):
                usable[self.holder[bit]] = wants[bit] & ring
            left &= ~ring
        return usable


def _ring_through(start: int, among: int, wants: dict[int, int]) -> int:
    """The cards that a chain of exchanges reaches from `start`, and from which one leads back to it."""
    reached = fresh = start
    while fresh:
        wanted = 0
        for bit in bits(fresh):
            wanted |= wants[bit]
        fresh = wanted & among & ~reached
        reached |= fresh
    ring, grew = start, True
    while grew:
        grew = False
        for bit in bits(reached & ~ring):
            if wants[bit] & ring:
                ring |= bit
                grew = True
    return ring


_WORTH = {value: mask_of(frozenset(card for card in ALL_CARDS if POINTS[card] == value)) for value in (0, 5, 10)}


@lru_cache(maxsize=1024)
def points_in(masks: tuple[int, ...]) -> Span:
    """The least and the most that these slots can be worth together."""
    sure = sum(value for mask in masks for value in (5, 10) if not mask & ~_WORTH[value])
    doubtful = [mask for mask in masks if mask & ~_WORTH[0] and mask & ~_WORTH[5] and mask & ~_WORTH[10]]
    if not doubtful:
        return Span(sure, sure)
    # A 10 counts twice: as a card of at least 5, and as one of more than 5.
    most = _most_filled(doubtful, _WORTH[5] | _WORTH[10]) + _most_filled(doubtful, _WORTH[10])
    spared = _most_filled(doubtful, _WORTH[0]) + _most_filled(doubtful, _WORTH[0] | _WORTH[5])
    return Span(sure + 5 * (2 * len(doubtful) - spared), sure + 5 * most)


def _most_filled(masks: Sequence[int], cards: int) -> int:
    """How many of these slots can each have a different one of these cards."""
    wanted = [mask & cards for mask in masks]
    matching = Matching(wanted)
    full = 0  # cards that can make no more room
    for slot, mask in enumerate(wanted):
        if mask & ~full and not matching.add(slot):
            full |= matching.contested
    return len(matching.holder)
