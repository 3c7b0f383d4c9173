"""Null-window alpha-beta, with a table of bounds."""

import numpy as np

from replay.analysis.kernel.moves import loners, push, push_follows, push_leads
from replay.analysis.kernel.ordering import PLACES, bring_forward, rank_moves
from replay.analysis.kernel.scoring import dug, last_trick_bonus, next_leader, placings_after, result_value
from replay.analysis.kernel.shapes import points_in, read_lead
from replay.analysis.kernel.state import (
    BEST,
    KEY,
    LOWER,
    ONE,
    PRIORITY,
    STRENGTH,
    SUIT,
    TWO,
    UPPER,
    State,
    bit_count,
    compiled,
    recursive,
)

INFINITY = 1 << 50
_MIX = 0x2545F4914F6CDD1D
_FIRST = 1 << 60


@compiled
def mixed(key: int, value: int) -> int:
    return (key ^ key >> 29 ^ value) * _MIX


@compiled
def goal_key(s: State, trick: int) -> int:
    """What a value depends on beside the cards. Only with placings do the earlier tricks count."""
    key = mixed(mixed(s.salt, s.kitty_points), 1)
    if s.counts_placings:
        needed = s.target - s.points_before[trick]
        can_fall_back = s.weight[0] != 0
        key = mixed(mixed(key, needed if can_fall_back else max(0, needed)), s.placings_before[trick])
    return key


@compiled
def places(live: int, cards: int) -> int:
    """The cards renumbered by their place among those still live."""
    found = 0
    while cards:
        found |= 1 << bit_count(live & (cards - 1) & ~cards)
        cards &= cards - 1
    return found


@compiled
def position_key(s: State, trick: int, leader: int) -> int:
    """The same for positions that differ only in which cards are gone: a loner counts by its order, not its rank."""
    live = s.one[0] | s.one[1] | s.one[2] | s.one[3]
    key = leader
    for suit in range(4):
        key += bit_count(live & s.of_suit[suit]) << 4 + 6 * suit
    key = mixed(goal_key(s, trick), key)
    for seat in range(4):
        key = mixed(mixed(mixed(key, places(live, s.one[seat])), s.one[seat] & ~s.alone[seat]), s.two[seat])
    for kind in (s.fives, s.tens, s.tied[0], s.tied[1]):
        key = mixed(key, places(live, live & kind))
    return int(key ^ key >> 31) | 1


@compiled
def mid_trick_key(s: State, trick: int, facts: int, best_cards: int) -> int:
    """By rank, not by order, since the play to beat is known by its rank."""
    key = mixed(mixed(goal_key(s, trick), facts), best_cards)
    for column in range(6):
        key = mixed(key, s.leads[trick, column])
    for seat in range(4):
        key = mixed(mixed(key, s.one[seat]), s.two[seat])
    return int(key ^ key >> 31) | 1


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


@recursive
def search(
    s: State,
    ply: int,
    trick: int,
    seat: int,
    leader: int,
    winner: int,
    to_beat: int,
    best_cards: int,
    points: int,
    beta: int,
    top: int,
) -> int:
    """The value of this trick and all after it: a lower bound if it is at least `beta`, or else an upper bound.

    `to_beat` is 0 before the lead. The result means nothing once `stop` is set.
    """
    s.nodes += 1
    if s.nodes > s.most_nodes:
        s.stop = 1
    slot, key, hint = -1, 0, 0
    for each in range(0 if ply else 4):
        s.alone[each] = loners(s, each)
    lower, upper = -INFINITY, INFINITY
    if ply >= s.forced_count and not to_beat:
        lower, upper = extreme_value(s, 0), extreme_value(s, 1)
        key = position_key(s, trick, seat) if lower < beta <= upper else 0
    elif ply >= s.forced_count and bit_count(s.one[seat]) > 3:
        key = mid_trick_key(s, trick, ((to_beat * 256 + points) * 4 + winner) * 16 + 4 * leader + seat, best_cards)
    if key:
        slot = key >> 1 & s.slot_mask
        if s.table[slot, KEY] == key:
            lower, upper, hint = s.table[slot, LOWER], s.table[slot, UPPER], s.table[slot, BEST]
    if lower >= beta:
        return lower
    if upper < beta:
        return upper

    if ply < s.forced_count:
        end = push(s, top, s.forced[ply, ONE], s.forced[ply, TWO])
    else:
        end = push_follows(s, top, trick, seat, best_cards) if to_beat else push_leads(s, top, seat)
    rank_moves(s, top, end, trick, seat, leader, winner, to_beat)
    if 0 < hint <= end - top:
        s.moves[top + hint - 1, PRIORITY] += _FIRST

    maximising, held_one, held_two, held_alone = s.is_defender[seat], s.one[seat], s.two[seat], s.alone[seat]
    following = seat + 1 & 3
    while following != leader and not s.one[following]:
        following = following + 1 & 3
    best = -INFINITY if maximising else INFINITY
    for index in range(top, end):
        bring_forward(s, index, end)
        one, two, strength = s.moves[index, ONE], s.moves[index, TWO], s.moves[index, STRENGTH]
        if not to_beat:
            read_lead(s, trick, one, two)
        ahead, mark, cards = (seat, strength, one) if strength > to_beat else (winner, to_beat, best_cards)
        taken = points + points_in(s, one, two)
        s.one[seat], s.two[seat] = (held_one & ~one) | (held_two & one & ~two), held_two & ~one
        s.alone[seat] = loners(s, seat) if one & ~held_alone else held_alone ^ one
        if following != leader:
            value = search(s, ply + 1, trick, following, leader, ahead, mark, cards, taken, beta, end)
        else:
            value, heir = taken * s.weight[s.is_defender[ahead]], next_leader(s, ahead)
            placings = placings_after(s, s.placings_before[trick], leader, ahead) if s.counts_placings else 0
            if heir < 0:
                value += last_trick_bonus(s, trick, ahead, mark, cards)
                value += result_value(s, s.points_before[trick] + value, placings)
            else:
                s.points_before[trick + 1], s.placings_before[trick + 1] = s.points_before[trick] + value, placings
                nothing = int(np.int64(0))
                value += search(s, ply + 1, trick + 1, heir, heir, heir, nothing, nothing, nothing, beta - value, end)
        s.one[seat], s.two[seat], s.alone[seat] = held_one, held_two, held_alone
        if s.stop:
            return 0
        best = max(best, value) if maximising else min(best, value)
        if (best >= beta) == (maximising == 1):
            s.killers[seat, trick, s.leads[trick, SUIT] + 3 if to_beat else 0] = one
            hint = PLACES - s.moves[index, PRIORITY] % PLACES
            break

    if slot >= 0:
        s.table[slot, KEY], s.table[slot, BEST] = key, hint
        s.table[slot, LOWER], s.table[slot, UPPER] = (best, upper) if best >= beta else (lower, best)
    return best
