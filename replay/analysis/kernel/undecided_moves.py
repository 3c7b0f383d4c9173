"""The moves of an undecided hand. For each play of each hand that it stands for, it has one at least as good."""

from replay.analysis.kernel.moves import push, push_pairs, push_pairs_and_tractors, push_subsets, push_throws, twins
from replay.analysis.kernel.shapes import follow_strength, pair_counts
from replay.analysis.kernel.state import (
    IS_THROW,
    ONE,
    SIZE,
    SUIT,
    SUIT_ONLY,
    SUITLESS,
    TRUMP_SUIT,
    State,
    bit_count,
    compiled,
    lowest_bit,
)
from replay.analysis.kernel.undecided import longest, no_stronger, shortest

FACE_DOWN = 0


@compiled
def must_pair(s: State, trick: int, seat: int, held: int) -> int:
    """Whether a suitless pair was led, and the hand has too few ranks to be without one."""
    if s.leads[trick, SUIT] != SUITLESS or s.leads[trick, SIZE] != 2 or s.follow == SUIT_ONLY:
        return 0
    ranks, paired = 0, s.one[seat] & ~s.alone[seat]
    for suit in range(5):
        ranks += min(longest(s, seat, suit), bit_count(s.alone[seat] & s.of_suit[suit]))
    while paired:
        ranks += 1
        paired &= ~s.same_rank[lowest_bit(paired)]
    return int(ranks < held)


@compiled
def keep_winners(s: State, start: int, end: int, trick: int, to_beat: int) -> int:
    top = start
    for index in range(start, end):
        if follow_strength(s, trick, s.moves[index, ONE], 0) > to_beat:
            s.moves[top, ONE] = s.moves[index, ONE]
            top += 1
    return top


@compiled
def push_undecided_follows(s: State, top: int, trick: int, seat: int, held: int, to_beat: int, on_table: int) -> int:
    """Each play that takes the trick, and one face down for all the rest."""
    suit, size, one = s.leads[trick, SUIT], s.leads[trick, SIZE], s.one[seat]
    if must_pair(s, trick, seat, held):
        return push_pairs(s, top, one, 0)
    if suit == SUITLESS:
        end, can_lose = push_subsets(s, top, one & ~s.alone[seat], 0, 0, size, 0, 0), True
    else:
        twin, must_follow = twins(s, seat, on_table), shortest(s, seat, suit, held)
        end = top if s.leads[trick, IS_THROW] else push_subsets(s, top, one & s.of_suit[suit], 0, twin, size, 0, 0)
        if suit != TRUMP_SUIT and not must_follow:
            end = push_subsets(s, end, one & s.of_suit[TRUMP_SUIT], 0, twin, size, 0, 0)
        can_lose = not must_follow or no_stronger(s, trick, one, to_beat) != 0
    top = keep_winners(s, top, end, trick, to_beat)
    return push(s, top, FACE_DOWN, 0) if can_lose else top


@compiled
def sure_stoppers(s: State, seat: int, suit: int, held: int) -> int:
    """The lowest cards of the suit that an undecided hand can have. They alone need stop a partner's throw."""
    cards = higher = s.one[seat] & s.of_suit[suit]
    for _ in range(shortest(s, seat, suit, held)):
        higher &= higher - 1
    return int(cards ^ higher)


@compiled
def push_undecided_throws(s: State, top: int, seat: int, suit: int, held: int, twin: int) -> int:
    hands = s.one[0], s.one[1], s.one[2], s.one[3]
    # A partner's lowest cards may be a pair where his higher ones are not.
    has_pair = pair_counts(s, s.one[seat] & s.of_suit[suit], 0)
    for partner in range(4):
        if partner != seat and partner != s.banker:
            s.one[partner] = 0 if has_pair else sure_stoppers(s, partner, suit, held)
    top = push_throws(s, top, seat, suit, twin)
    s.one[0], s.one[1], s.one[2], s.one[3] = hands
    return top


@compiled
def push_undecided_leads(s: State, top: int, seat: int, held: int) -> int:
    twin = twins(s, seat, 0)
    top = push_subsets(s, top, s.one[seat], 0, twin, 1, 0, 0)
    if held == 1:
        return top
    if s.one[seat] != s.alone[seat]:
        top = push_pairs_and_tractors(s, top, seat)
    for suit in range(5):
        if s.throws >> suit & 1 and longest(s, seat, suit) > 1:
            top = push_undecided_throws(s, top, seat, suit, held, twin)
    return top
