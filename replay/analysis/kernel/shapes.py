"""Pairs, tractors, leads and the strength of a play.

Pairs are counted three bits to a height, and tractors' lengths are packed four bits each, the longest lowest.
"""

from replay.analysis.kernel.state import (
    BOMB_LEAD,
    FULL_TRACTORS,
    IDENTICAL,
    IS_THROW,
    LONGEST,
    PAIRS,
    SAME_RANK,
    SIZE,
    SUIT,
    SUITLESS,
    TRACTORS,
    TRUMP_SUIT,
    State,
    bit_count,
    compiled,
    highest_bit,
    lowest_bit,
    recursive,
)

_EACH_HEIGHT = int("001" * 21, 2)
THROWN, RUFF, BOMB = 50, 100, 1000


@compiled
def pair_counts(s: State, one: int, two: int) -> int:
    counts = 0
    if s.pairs == IDENTICAL:
        while two:
            counts += 1 << 3 * s.height[lowest_bit(two)]
            two &= two - 1
    elif s.pairs == SAME_RANK:
        while one:
            # Trumps are numbered first, so the top card of a trump rank is its highest bit.
            group = one & s.same_rank[lowest_bit(one)]
            one &= ~group
            if group & (group - 1) or group & two:
                size = bit_count(group) + bit_count(group & two)
                counts += 1 << 3 * s.height[highest_bit(group)]
                counts += size // 2 - 1 << 3 * s.height[lowest_bit(group)]
    return counts


@compiled
def pair_total(s: State, counts: int) -> int:
    return (
        bit_count(counts & _EACH_HEIGHT)
        + 2 * bit_count(counts >> 1 & _EACH_HEIGHT)
        + 4 * bit_count(counts >> 2 & _EACH_HEIGHT)
    )


@compiled
def run_tops(s: State, counts: int, length: int) -> int:
    """Bit 3h is set if `length` linked pairs end at height h."""
    steps = (counts | counts >> 1 | counts >> 2) & (_EACH_HEIGHT if length == 1 else s.linking)
    tops = steps
    for below in range(1, length):
        tops &= steps << 3 * below
    return tops


@compiled
def less_run(s: State, counts: int, top_bit: int, length: int) -> int:
    for below in range(length):
        counts -= 1 << top_bit - 3 * below
    return counts


@compiled
def longest_run(s: State, counts: int, most: int) -> int:
    length = 0
    while length < most and run_tops(s, counts, length + 1):
        length += 1
    return length


@recursive
def tractor_answer(s: State, counts: int, led: int) -> int:
    """The best lengths that these pairs can set against the led tractors, as a number that is larger for better."""
    if led == 0:
        return 0
    wanted, rest = led & 15, led >> 4
    length = longest_run(s, counts, wanted)
    if length < (wanted if s.follow == FULL_TRACTORS else 2):
        return tractor_answer(s, counts, rest)
    if wanted - length > 1:
        shift = 0
        while (rest >> shift & 15) > wanted - length:
            shift += 4
        rest = (rest >> shift << shift + 4) | (wanted - length << shift) | (rest & (1 << shift) - 1)
    best, tops = 0, run_tops(s, counts, length)
    while tops:
        best = max(best, tractor_answer(s, less_run(s, counts, lowest_bit(tops), length), rest))
        tops &= tops - 1
    return length << 48 | best >> 4


@recursive
def fitted_height(s: State, counts: int, tractors: int) -> int:
    """The highest top of the first tractor with which all of them fit, or -1."""
    if tractors == 0:
        return 0
    tops = run_tops(s, counts, tractors & 15)
    while tops:
        top = highest_bit(tops)
        if fitted_height(s, less_run(s, counts, top, tractors & 15), tractors >> 4) >= 0:
            return top // 3
        tops ^= 1 << top
    return -1


@compiled
def bomb_strength(s: State, one: int, two: int) -> int:
    size, card = bit_count(one) + bit_count(two), lowest_bit(one)
    if not s.bombs or size < 4 or one & ~s.same_bomb[card]:
        return 0
    return int(BOMB + 32 * size + s.bomb_height[card])


@compiled
def follow_strength(s: State, trick: int, one: int, two: int) -> int:
    """A play takes the trick if this is above that of every play before it."""
    lead, size = s.leads[trick], bit_count(one) + bit_count(two)
    if size > 3 and bomb_strength(s, one, two):
        return bomb_strength(s, one, two)
    if size != lead[SIZE] or lead[SUIT] == BOMB_LEAD:
        return 0
    trumps = one & s.of_suit[TRUMP_SUIT]
    is_ruff = trumps == one and lead[SUIT] > TRUMP_SUIT
    if not is_ruff and lead[SUIT] != SUITLESS and (lead[IS_THROW] or one & ~s.of_suit[lead[SUIT]]):
        return 0
    top = height = s.height[highest_bit(trumps if trumps else one)]
    if lead[PAIRS]:
        counts = pair_counts(s, one, two)
        if pair_total(s, counts) < lead[PAIRS]:
            return 0
        height = fitted_height(s, counts, lead[TRACTORS]) if lead[TRACTORS] else highest_bit(counts) // 3
        if height < 0:
            return 0
    if lead[SUIT] == SUITLESS:
        return int(RUFF + top if trumps else 1 + height)
    return int((RUFF if is_ruff else 1) + (top if s.by_highest_card else height))


@compiled
def read_lead(s: State, trick: int, one: int, two: int) -> int:
    """Notes what the followers owe, and returns the lead's strength."""
    lead, size, suit = s.leads[trick], bit_count(one) + bit_count(two), s.suit[lowest_bit(one)]
    lead[SIZE], lead[SUIT], lead[PAIRS], lead[TRACTORS], lead[LONGEST], lead[IS_THROW] = size, suit, 0, 0, 0, 0
    if size == 1:
        return int(1 + s.height[lowest_bit(one)])
    bomb = bomb_strength(s, one, two)
    if bomb:
        lead[SUIT] = BOMB_LEAD
        return bomb
    if one & ~s.of_suit[suit]:
        lead[SUIT] = SUITLESS
    counts, shift = pair_counts(s, one, two), 0
    lead[PAIRS] = pair_total(s, counts)
    length = lead[LONGEST] = longest_run(s, counts, size)
    while length > 1:
        lead[TRACTORS] |= length << shift
        counts, shift = less_run(s, counts, highest_bit(run_tops(s, counts, length)), length), shift + 4
        length = longest_run(s, counts, size)
    if 2 * lead[LONGEST] < size:
        lead[IS_THROW] = 1
        return THROWN
    return follow_strength(s, trick, one, two)


@compiled
def points_in(s: State, one: int, two: int) -> int:
    return 5 * (bit_count(one & s.fives) + bit_count(two & s.fives)) + 10 * (
        bit_count(one & s.tens) + bit_count(two & s.tens)
    )
