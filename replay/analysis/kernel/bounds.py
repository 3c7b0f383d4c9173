"""What the rest of a hand can be worth, from a look at the cards and with no search."""

from replay.analysis.kernel.scoring import dug
from replay.analysis.kernel.shapes import points_in
from replay.analysis.kernel.state import TRUMP_SUIT, State, bit_count, compiled, highest_bit
from replay.analysis.kernel.undecided import longest, shortest


@compiled
def extreme_value(s: State, upper: int) -> int:
    """The most (or least) that the remaining cards can be worth."""
    points, cards, pairs = 0, 0, 0
    for seat in range(4):
        points += points_in(s, s.one[seat], s.two[seat])
        held = bit_count(s.one[seat]) + bit_count(s.two[seat])
        cards, pairs = max(cards, held), max(pairs, (held - bit_count(s.alone[seat])) // 2)
    bonus = dug(s, upper, s.most_multiplier[upper, pairs, cards])
    return int(points * s.weight[upper] + bonus + s.result_range[upper])


@compiled
def can_be_beaten(s: State, card: int, cashed: int, held: int) -> int:
    """If the banker leads it after the `cashed` cards."""
    suit = s.suit[card]
    rounds, trump_rounds = bit_count(cashed & s.of_suit[suit]), bit_count(cashed & s.of_suit[TRUMP_SUIT])
    higher = s.of_suit[suit] & ~s.below_height[s.height[card] + 1]
    for step in range(1, 4):
        seat = s.banker + step & 3
        if s.one[seat] & higher and longest(s, seat, suit) > rounds:
            return 1
        # A defender with a trump left has followed to all the cashed cards, so he has made no discard.
        has_trumps = suit != TRUMP_SUIT and longest(s, seat, TRUMP_SUIT) > trump_rounds
        if has_trumps and shortest(s, seat, suit, held) <= rounds:
            return 1
    return 0


@compiled
def sure_winners(s: State, held: int) -> int:
    """The cards that the banker on lead can cash one by one against undecided hands, trumps first."""
    cashed = 0
    for suit in range(5):
        left = s.one[s.banker] & s.of_suit[suit]
        while left and not can_be_beaten(s, highest_bit(left), cashed, held):
            cashed |= 1 << highest_bit(left)
            left &= ~cashed
    return cashed


@compiled
def most_to_take(s: State, leader: int, held: int) -> int:
    """The most points that undecided hands can take, with the last trick's bonus."""
    winners = sure_winners(s, held) if leader == s.banker else 0
    tricks = held - bit_count(winners)
    points, pairs, trumps = points_in(s, s.one[s.banker] ^ winners, 0), 0, 0
    for step in range(1, 4):
        seat = s.banker + step & 3
        tens = min(tricks, bit_count(s.one[seat] & s.tens))
        fives = min(tricks - tens, bit_count(s.one[seat] & s.fives))
        points += min(s.unspent[seat], 10 * tens + 5 * fives)
        pairs = max(pairs, bit_count(s.one[seat] & ~s.alone[seat]) // 2)
        trumps = max(trumps, longest(s, seat, TRUMP_SUIT))
    # With a trump to spare, he gives up his one loser before the last trick.
    has_spare_trump = bit_count(winners & s.of_suit[TRUMP_SUIT]) > trumps
    if tricks <= has_spare_trump:
        return points + dug(s, 0, min(s.multiplier[0, 0, 0, 1], s.multiplier[0, 1, 0, 1]))
    return points + dug(s, 1, s.most_multiplier[1, min(pairs, tricks // 2), tricks])
