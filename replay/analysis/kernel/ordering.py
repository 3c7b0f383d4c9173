"""Which move the search tries first. These guesses change its speed, never its result."""

from replay.analysis.kernel.shapes import BOMB, RUFF, follow_strength, pair_counts, points_in, read_lead
from replay.analysis.kernel.state import (
    MOVE_STACK,
    ONE,
    PAIRS,
    PRIORITY,
    SIZE,
    STRENGTH,
    SUIT,
    SUITLESS,
    TRUMP_SUIT,
    TWO,
    State,
    bit_count,
    compiled,
    highest_bit,
    lowest_bit,
)

# A priority also holds the move's place in the order of generation, by which the table names a best move.
_PLACES = MOVE_STACK
_FIRST = 1 << 60


@compiled
def set_rank(s: State, start: int, index: int, strength: int, priority: int) -> int:
    s.moves[index, STRENGTH] = strength
    s.moves[index, PRIORITY] = priority * _PLACES + (_PLACES - 1 - (index - start))
    return 0


@compiled
def place_of(s: State, index: int) -> int:
    """Counted from 1, so that 0 is no hint."""
    return int(_PLACES - s.moves[index, PRIORITY] % _PLACES)


@compiled
def favour(s: State, start: int, end: int, place: int) -> int:
    if 0 < place <= end - start:
        s.moves[start + place - 1, PRIORITY] += _FIRST
    return 0


@compiled
def pool_of(s: State, seat: int, suit: int) -> int:
    return int(s.one[seat] & s.of_suit[suit] if suit >= 0 else s.one[seat])


@compiled
def best_answer(s: State, trick: int, seat: int) -> int:
    """The strength of the best play that a seat has against a single or a pair; 0 for any other lead."""
    lead = s.leads[trick]
    ruffs = not pool_of(s, seat, lead[SUIT])
    cards = pool_of(s, seat, TRUMP_SUIT if ruffs else lead[SUIT])
    if lead[SIZE] == 1:
        return int((RUFF if ruffs else 1) + s.height[highest_bit(cards)]) if cards else 0
    cards &= ~s.alone[seat] if lead[SIZE] == 2 and lead[PAIRS] else 0
    if lead[SUIT] == SUITLESS and cards & s.of_suit[TRUMP_SUIT]:
        return int(RUFF + s.height[highest_bit(cards & s.of_suit[TRUMP_SUIT])])
    counts = pair_counts(s, cards, cards & s.two[seat])
    return int((RUFF if ruffs else 1) + highest_bit(counts) // 3) if counts else 0


@compiled
def freedom(s: State, trick: int, seat: int) -> int:
    """Roughly twice the binary logarithm of the number of ways in which a seat can follow."""
    pool, size = pool_of(s, seat, s.leads[trick, SUIT]), s.leads[trick, SIZE]
    if bit_count(pool) + bit_count(pool & s.two[seat]) < size:
        pool, size = s.one[seat] ^ pool, size - bit_count(pool)
    elif s.leads[trick, PAIRS] and pair_counts(s, pool, pool & s.two[seat]):
        return 0
    count, ways = bit_count(pool), 1
    for taken in range(min(size, count - size)):
        ways = ways * (count - taken) // (taken + 1)
    return highest_bit(ways * ways)


@compiled
def rank_moves(s: State, start: int, end: int, trick: int, seat: int, leader: int, winner: int, to_beat: int) -> int:
    """Guesses who will take the trick after each move: then points and cheap cards go first, or else cheap blanks.

    A lead that leaves the other side few answers is the quickest to prove.
    """
    side = s.is_defender[seat]
    for index in range(start, end):
        one, two = s.moves[index, ONE], s.moves[index, TWO]
        strength = follow_strength(s, trick, one, two) if to_beat else read_lead(s, trick, one, two)
        ours = strength > to_beat or s.is_defender[winner] == side
        best, later, to_refute = max(strength, to_beat), seat + 1 & 3, 0
        while later != leader:
            answer, is_ally = best_answer(s, trick, later), s.is_defender[later] == side
            if answer > best and is_ally != ours:
                best, ours = answer, not ours
            to_refute += 0 if to_beat or is_ally else freedom(s, trick, later)
            later = later + 1 & 3
        cost, cards = 0, one
        while cards:
            card = lowest_bit(cards)
            cost += s.height[card] + 16 * (s.suit[card] == TRUMP_SUIT) + 8 * (~s.alone[seat] >> card & 1)
            cards &= cards - 1
        points = points_in(s, one, two)
        priority = (200 + 4 * points if ours else -4 * points) - cost - 60 * (strength >= BOMB)
        if to_beat:
            priority += 12 * bit_count(s.killers[seat, trick, s.leads[trick, SUIT] + 3] & one)
        else:
            priority += (
                250 * (s.killers[seat, trick, 0] == one) + 40 * ours * (s.leads[trick, SIZE] - 1) - 38 * to_refute
            )
        set_rank(s, start, index, strength, priority)
    return 0


@compiled
def bring_forward(s: State, index: int, end: int) -> int:
    best, highest = index, s.moves[index, PRIORITY]
    for other in range(index + 1, end):
        if s.moves[other, PRIORITY] > highest:
            best, highest = other, s.moves[other, PRIORITY]
    for column in range(4):
        s.moves[index, column], s.moves[best, column] = s.moves[best, column], s.moves[index, column]
    return 0
