"""Defenders' hands that do not say which cards have gone. For one deck, one banker, no bombs and hands of one size.

An undecided hand stands for every hand of `held` cards from `one` with no suit longer than `lengths` allows. A card
that is played face down stays in `one`. Its points are paid from `unspent`, so that none is counted twice.
"""

from replay.analysis.kernel.moves import loners
from replay.analysis.kernel.shapes import RUFF, pair_counts, points_in
from replay.analysis.kernel.state import (
    MOST_HEIGHTS,
    SIZE,
    SUIT,
    SUITLESS,
    TRUMP_SUIT,
    State,
    bit_count,
    compiled,
    highest_bit,
    lowest_bit,
)

# Lengths are packed a byte to a suit.
_EACH_SUIT = 0x0101010101


@compiled
def lengths_of(s: State, cards: int) -> int:
    lengths = 0
    for suit in range(5):
        lengths |= bit_count(cards & s.of_suit[suit]) << 8 * suit
    return lengths


@compiled
def longest(s: State, seat: int, suit: int) -> int:
    return int(s.lengths[seat] >> 8 * suit & 255)


@compiled
def shortest(s: State, seat: int, suit: int, held: int) -> int:
    in_all_suits = s.lengths[seat] * _EACH_SUIT >> 32 & 255
    return int(max(0, held - (in_all_suits - longest(s, seat, suit))))


@compiled
def can_hold(s: State, seat: int, cards: int, held: int) -> int:
    # A suit that is too long borrows the top bit of its byte.
    room = (s.lengths[seat] | _EACH_SUIT << 7) - lengths_of(s, cards)
    return int(bit_count(cards) <= held and room >> 7 & _EACH_SUIT == _EACH_SUIT)


@compiled
def remove(s: State, seat: int, cards: int) -> int:
    paired = cards & ~s.alone[seat]
    s.one[seat] &= ~cards
    s.alone[seat] &= ~cards
    while paired:
        kin = s.one[seat] & s.same_rank[lowest_bit(paired)]
        s.alone[seat] |= 0 if kin & kin - 1 else kin
        paired &= paired - 1
    return 0


@compiled
def shorten(s: State, seat: int, suit: int, count: int) -> int:
    if count >= longest(s, seat, suit):
        count = longest(s, seat, suit)
        remove(s, seat, s.one[seat] & s.of_suit[suit])
    s.lengths[seat] -= count << 8 * suit
    return 0


@compiled
def play_face_up(s: State, trick: int, seat: int, cards: int) -> int:
    suit = s.leads[trick, SUIT]
    s.offered[trick, seat] = points_in(s, cards, 0)
    remove(s, seat, cards)
    if suit != SUITLESS and cards & ~s.of_suit[suit] and seat != s.banker:
        shorten(s, seat, suit, longest(s, seat, suit))  # a ruff shows a void
    while cards:
        shorten(s, seat, s.suit[lowest_bit(cards)], 1)
        cards &= cards - 1
    return 0


@compiled
def take_back(s: State, seat: int, card: int) -> int:
    """Turns a beaten blank face down, so that the lines which differ only in that card meet in the table."""
    if not card & (s.fives | s.tens) and longest(s, seat, s.suit[lowest_bit(card)]):
        s.one[seat] |= card
        s.alone[seat] = loners(s, seat)
    return 0


@compiled
def richest(s: State, cards: int, count: int) -> int:
    """The `count` of these cards that have the most points, less any blanks."""
    found = 0
    for kind in (s.tens, s.fives):
        left = cards & kind
        while left and bit_count(found) < count:
            found |= left & -left
            left &= left - 1
    return found


@compiled
def no_stronger(s: State, trick: int, cards: int, strength: int) -> int:
    """Those of the led suit that can be in a play of no more than this strength."""
    pool = cards & s.of_suit[s.leads[trick, SUIT]]
    return int(pool & s.below_height[min(strength, MOST_HEIGHTS)] if s.leads[trick, SIZE] == 1 else pool)


@compiled
def play_face_down(s: State, trick: int, seat: int, held: int, to_beat: int) -> int:
    """Stands for every play that does not take the trick, and offers the most points that one of them has."""
    suit, size, cards = s.leads[trick, SUIT], s.leads[trick, SIZE], s.one[seat]
    if suit != SUITLESS:
        most_discards = size - shortest(s, seat, suit, held)
        followers = no_stronger(s, trick, cards, to_beat)
        cards = followers | richest(s, cards & ~s.of_suit[suit], most_discards)
        if bit_count(followers) == size:
            remove(s, seat, followers)  # either he plays these or he does not hold them
        shorten(s, seat, suit, size)
    s.offered[trick, seat] = points_in(s, richest(s, cards, size), 0)
    return 0


@compiled
def settle(s: State, trick: int, winner: int) -> int:
    """Ends the trick, and returns the points that the defenders take with it."""
    taken = 0
    for seat in range(4):
        paid = 0 if winner == s.banker else min(s.offered[trick, seat], s.unspent[seat])
        s.unspent[seat] = min(s.unspent[seat] - paid, points_in(s, s.one[seat], 0))
        taken += paid
    return taken


@compiled
def threat(s: State, trick: int, seat: int, held: int) -> int:
    """A strength that no play of this seat's can exceed."""
    suit, size = s.leads[trick, SUIT], s.leads[trick, SIZE]
    trumps = s.one[seat] & s.of_suit[TRUMP_SUIT]
    if suit == SUITLESS:
        paired = s.one[seat] & ~s.alone[seat]
        if bit_count(paired) < size:
            return 0
        if paired & trumps:
            return int(RUFF + s.height[highest_bit(paired & trumps)])
        return 1 + highest_bit(pair_counts(s, paired, 0)) // 3
    if suit != TRUMP_SUIT and longest(s, seat, TRUMP_SUIT) >= size and not shortest(s, seat, suit, held):
        return int(RUFF + s.height[highest_bit(trumps)])
    if longest(s, seat, suit) < size:
        return 0
    return int(1 + s.height[highest_bit(s.one[seat] & s.of_suit[suit])])


@compiled
def threat_of(s: State, trick: int, seats: int, held: int) -> int:
    strongest = 0
    while seats:
        strongest = max(strongest, threat(s, trick, lowest_bit(seats), held))
        seats &= seats - 1
    return strongest


@compiled
def save(s: State, trick: int, seat: int) -> int:
    for each in range(4):
        saved = s.saved[trick, seat, each]
        saved[0], saved[1], saved[2], saved[3] = s.one[each], s.alone[each], s.lengths[each], s.unspent[each]
    return 0


@compiled
def restore(s: State, trick: int, seat: int) -> int:
    for each in range(4):
        saved = s.saved[trick, seat, each]
        s.one[each], s.alone[each], s.lengths[each], s.unspent[each] = saved[0], saved[1], saved[2], saved[3]
    return 0
