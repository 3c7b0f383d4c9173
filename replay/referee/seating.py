"""How many cards each seat has, and what that means for the lead and for the end of the hand."""

from collections.abc import Collection, Mapping

from replay.record.hand import Hand
from replay.referee.burials import miscounted_burials
from replay.rules.options import Rules
from replay.rules.seats import SEATS, SEATS_AFTER


def starting_sizes(hand: Hand, rules: Rules, banker: int) -> dict[int, int]:
    """The number of cards in each hand when play begins."""
    if hand.position:
        return {seat: len(cards) for seat, cards in zip(SEATS, hand.position.hands, strict=True)}
    sizes = dict.fromkeys(SEATS, rules.hand_size)
    for burial in miscounted_burials(hand, rules, banker):
        sizes[burial.seat] += burial.count_taken - burial.count_buried
    return sizes


def heir(counts: Mapping[int, int], bankers: Collection[int], winner: int) -> int:
    """Who leads after this seat has won: itself, or if it has no cards, the next of its side that has."""
    allies = (seat for seat in (winner, *SEATS_AFTER[winner]) if (seat in bankers) == (winner in bankers))
    return next((seat for seat in allies if counts[seat]), winner)


def side_is_out(counts: Mapping[int, int], bankers: Collection[int]) -> bool:
    """Whether one side has no cards left, which ends the hand."""
    return len({seat in bankers for seat in SEATS if counts[seat]}) < 2
