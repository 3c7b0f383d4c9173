"""Move generation. Each function pushes moves on the stack from `top`, and returns the new top."""

from replay.analysis.kernel.shapes import (
    bomb_strength,
    less_run,
    longest_run,
    pair_counts,
    pair_total,
    run_tops,
    tractor_answer,
)
from replay.analysis.kernel.state import (
    IDENTICAL,
    MOVE_STACK,
    NO_PAIRS,
    ONE,
    PAIRS,
    SAME_RANK,
    SIZE,
    STRENGTH,
    SUIT,
    SUIT_ONLY,
    TRACTORS,
    TRUMP_SUIT,
    TWO,
    State,
    bit_count,
    compiled,
    highest_bit,
    lowest_bit,
    recursive,
)


@compiled
def push(s: State, top: int, one: int, two: int) -> int:
    if top == MOVE_STACK:
        s.stop = 1  # too wide to search
        return top
    s.moves[top, ONE], s.moves[top, TWO] = one, two
    return top + 1


@compiled
def loners(s: State, seat: int) -> int:
    """The cards in this hand that can join no pair or bomb."""
    one, two = s.one[seat], s.two[seat]
    found, left = one & ~two, one if s.bombs or s.pairs == SAME_RANK else 0
    while left:
        kin = one & s.same_bomb[lowest_bit(left)]
        left ^= kin
        if bit_count(kin) + bit_count(two & kin) > (1 if s.pairs == SAME_RANK else 3):
            found &= ~kin
    return int(found)


@compiled
def twins(s: State, seat: int, on_table: int) -> int:
    """The cards that are worth just what the next lower loner in this hand is worth.

    Two loners of one suit and points are equal if no rival lies between them.
    """
    if not s.merge:
        return 0
    rivals = on_table
    for other in range(4):
        if other != seat:
            rivals |= s.one[other]
    found, previous, left = 0, -1, s.one[seat]
    while left:
        card = lowest_bit(left)
        left &= left - 1
        if not s.alone[seat] >> card & 1:
            previous = -1
            continue
        if previous >= 0 and s.suit[previous] == s.suit[card] and s.points[previous] == s.points[card]:
            between = s.below_height[s.height[card] + 1] & ~s.below_height[s.height[previous]] & s.of_suit[s.suit[card]]
            if s.height[previous] == s.height[card] or not rivals & between:
                found |= 1 << card
        previous = card
    return found


@recursive
def push_subsets(s: State, top: int, one: int, two: int, twin: int, size: int, taken_one: int, taken_two: int) -> int:
    """Every way to add `size` of these cards to those taken. Of twins, only the lowest are taken."""
    if size == 0:
        return push(s, top, taken_one, taken_two)
    while bit_count(one) + bit_count(one & two) >= size and not s.stop:
        bit = one & -one
        one ^= bit
        top = push_subsets(s, top, one, two, twin, size - 1, taken_one | bit, taken_two)
        if two & bit and size > 1:
            top = push_subsets(s, top, one, two, twin, size - 2, taken_one | bit, taken_two | bit)
        while one & -one & twin:
            one &= one - 1
    return top


@compiled
def push_bombs(s: State, top: int, seat: int) -> int:
    left, two = s.one[seat] if s.bombs else 0, s.two[seat]
    while bit_count(left) + bit_count(left & two) > 3:
        kin = left & s.same_bomb[lowest_bit(left)]
        left ^= kin
        for size in range(4, bit_count(kin) + bit_count(kin & two) + 1):
            top = push_subsets(s, top, kin, two, 0, size, 0, 0)
    return top


@compiled
def push_pairs(s: State, top: int, one: int, two: int) -> int:
    left = two if s.pairs == IDENTICAL else one
    while left:
        bit = left & -left
        left ^= bit
        if s.pairs == IDENTICAL:
            top = push(s, top, bit, bit)
            continue
        mates = left & s.same_rank[lowest_bit(bit)]
        while mates:
            top = push(s, top, bit | mates & -mates, 0)
            mates &= mates - 1
    return top


@compiled
def push_follows(s: State, top: int, trick: int, seat: int, on_table: int) -> int:
    lead, one, two, start = s.leads[trick], s.one[seat], s.two[seat], top
    pool = one & s.of_suit[lead[SUIT]] if lead[SUIT] >= 0 else one
    size, in_pool = min(lead[SIZE], bit_count(one) + bit_count(two)), bit_count(pool) + bit_count(pool & two)
    if in_pool == size:
        return push_bombs(s, push(s, top, pool, pool & two), seat)
    if size == 2 == 2 * lead[PAIRS] and s.follow != SUIT_ONLY and pair_counts(s, pool, pool & two):
        return push_bombs(s, push_pairs(s, top, pool, pool & two), seat)
    twin = twins(s, seat, on_table)
    if in_pool < size:
        return push_bombs(s, push_subsets(s, top, one ^ pool, two, twin, size - in_pool, pool, pool & two), seat)
    top = push_subsets(s, top, pool, two, twin, size, 0, 0)
    held = pair_counts(s, pool, pool & two) if lead[PAIRS] and s.follow != SUIT_ONLY else 0
    if held:
        pairs_owed, tractors_owed = min(lead[PAIRS], pair_total(s, held)), tractor_answer(s, held, lead[TRACTORS])
        end, top = top, start
        for index in range(start, end):
            counts = pair_counts(s, s.moves[index, ONE], s.moves[index, TWO])
            if pair_total(s, counts) >= pairs_owed and tractor_answer(s, counts, lead[TRACTORS]) >= tractors_owed:
                top = push(s, top, s.moves[index, ONE], s.moves[index, TWO])
    return push_bombs(s, top, seat)


@compiled
def push_pairs_and_tractors(s: State, top: int, seat: int) -> int:
    start = top
    top = push_pairs(s, top, s.one[seat], s.two[seat])
    pairs_end = top
    # While tractors are grown a pair at a time, STRENGTH holds the height of each one's top pair.
    for index in range(start, pairs_end):
        s.moves[index, STRENGTH] = s.height[highest_bit(s.moves[index, ONE])]
    index = start
    while index < top and not s.stop:
        one, height = s.moves[index, ONE], s.moves[index, STRENGTH]
        for pair in range(start, pairs_end if s.linking >> 3 * height & 9 == 9 else start):
            same_suit = s.suit[lowest_bit(one)] == s.suit[lowest_bit(s.moves[pair, ONE])]
            if s.moves[pair, STRENGTH] == height + 1 and (same_suit or s.pairs == SAME_RANK):
                top = push(s, top, one | s.moves[pair, ONE], s.moves[index, TWO] | s.moves[pair, TWO])
                s.moves[top - 1, STRENGTH] = height + 1
        index += 1
    return top


@compiled
def throw_stands(s: State, seat: int, one: int, two: int, rival_height: int) -> int:
    """Whether these cards of one suit are several units, none of which another seat can beat."""
    counts, size = pair_counts(s, one, two), bit_count(one) + bit_count(two)
    if 2 * longest_run(s, counts, size) == size or bomb_strength(s, one, two):
        return 0
    suit = s.of_suit[s.suit[lowest_bit(one)]]
    odd = one if s.pairs == NO_PAIRS else one & ~two
    while odd:
        card = lowest_bit(odd)
        kin = one & s.same_rank[card] if s.pairs == SAME_RANK else 1 << card
        if bit_count(kin) & 1 and s.height[card] < rival_height:
            return 0
        odd &= ~kin
    while counts:
        length = longest_run(s, counts, size)
        top_bit = highest_bit(run_tops(s, counts, length))
        for other in range(4):
            theirs = pair_counts(s, s.one[other] & suit, s.two[other] & suit) if other != seat else 0
            if run_tops(s, theirs, length) >> top_bit > 1:
                return 0
        counts = less_run(s, counts, top_bit, length)
    return 1


@compiled
def push_throws(s: State, top: int, seat: int, suit: int, twin: int) -> int:
    held, two, rivals = s.one[seat] & s.of_suit[suit], s.two[seat], 0
    for other in range(4):
        if other != seat:
            rivals |= s.one[other] & s.of_suit[suit]
    rival_height = s.height[highest_bit(rivals)] if rivals else 0
    usable = held if s.pairs == SAME_RANK and suit == TRUMP_SUIT else held & (two | ~s.below_height[rival_height])
    start = top
    for size in range(2, bit_count(usable) + bit_count(usable & two) + 1):
        top = push_subsets(s, top, usable, two, twin, size, 0, 0)
    end, top = top, start
    for index in range(start, end):
        if throw_stands(s, seat, s.moves[index, ONE], s.moves[index, TWO], rival_height):
            top = push(s, top, s.moves[index, ONE], s.moves[index, TWO])
    return top


@compiled
def push_leads(s: State, top: int, seat: int) -> int:
    twin = twins(s, seat, 0)
    top = push_subsets(s, top, s.one[seat], 0, twin, 1, 0, 0)
    if s.pairs != NO_PAIRS:
        top = push_pairs_and_tractors(s, top, seat)
    for suit in range(5):
        held = s.one[seat] & s.of_suit[suit] if s.throws >> suit & 1 else 0
        if held & (held - 1) or held & s.two[seat]:
            top = push_throws(s, top, seat, suit, twin)
    return push_bombs(s, top, seat)
