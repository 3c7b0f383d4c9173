"""Arithmetic on sets of cards, and the units that can be taken from them."""

from replay.analysis.kernel.shapes import less_run, longest_run, pair_counts, run_tops
from replay.analysis.kernel.state import IDENTICAL, State, bit_count, compiled, highest_bit, lowest_bit

_HEIGHT_BITS = 5
_MOST_PAIRS_IN_A_UNIT = 11


@compiled
def size_of(one: int, two: int) -> int:
    return bit_count(one) + bit_count(two)


@compiled
def plus(one: int, two: int, more_one: int, more_two: int) -> tuple[int, int]:
    return one | more_one, two | more_two | one & more_one


@compiled
def minus(one: int, two: int, less_one: int, less_two: int) -> tuple[int, int]:
    return one & ~less_one | two & less_one & ~less_two, two & ~less_one


@compiled
def pair_at(s: State, one: int, two: int, height: int) -> tuple[int, int]:
    """One of the pairs that `pair_counts` finds at this height."""
    level = s.below_height[height + 1] & ~s.below_height[height]
    if s.pairs == IDENTICAL:
        card = two & level & -(two & level)
        return card, card
    top = highest_bit(one & level)
    if two >> top & 1:
        return 1 << top, 1 << top
    mates = one & s.same_rank[top] & s.below_height[height + 1] ^ 1 << top
    return 1 << top | 1 << highest_bit(mates), 0


@compiled
def run_at(s: State, one: int, two: int, top_height: int, length: int) -> tuple[int, int]:
    """The cards of `length` linked pairs that end at this height."""
    run_one = run_two = 0
    for below in range(length):
        pair_one, pair_two = pair_at(s, one, two, top_height - below)
        run_one, run_two = plus(run_one, run_two, pair_one, pair_two)
        one, two = minus(one, two, pair_one, pair_two)
    return run_one, run_two


@compiled
def weakest_units(s: State, one: int, two: int) -> int:
    """For each number of pairs, five bits with one more than the height of a throw's lowest such unit."""
    counts, weakest = pair_counts(s, one, two), 0
    while counts:
        length = longest_run(s, counts, _MOST_PAIRS_IN_A_UNIT)
        top = highest_bit(run_tops(s, counts, length))
        shift = _HEIGHT_BITS * length
        weakest = weakest & ~(31 << shift) | top // 3 + 1 << shift
        run_one, run_two = run_at(s, one, two, top // 3, length)
        one, two = minus(one, two, run_one, run_two)
        counts = less_run(s, counts, top, length)
    return int(weakest | (s.height[lowest_bit(one)] + 1 if one else 0))


@compiled
def beaten_units(s: State, weakest: int, one: int, two: int) -> int:
    """Bit n is set if these cards, all of the throw's suit, beat its lowest unit of n pairs."""
    beaten = int(one != 0 and 0 < weakest & 31 <= s.height[highest_bit(one)])
    counts, length = pair_counts(s, one, two), 1
    while counts and weakest >> _HEIGHT_BITS * length:
        above = weakest >> _HEIGHT_BITS * length & 31
        if above and run_tops(s, counts, length) >> 3 * above:
            beaten |= 1 << length
        length += 1
    return beaten
