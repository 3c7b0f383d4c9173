"""A ceiling on the value where one banker plays three defenders, from a search of a game that favours the defenders.

In it they play face down whatever does not take the trick, and so choose later which cards those were. One move then
stands for all their discards, which are most of the true search. Only its upper bounds hold for the true game.
"""

import numpy as np

from replay.analysis.kernel.bounds import most_to_take
from replay.analysis.kernel.memory import INFINITY, remember, slot_of, undecided_key
from replay.analysis.kernel.moves import push_follows, push_leads
from replay.analysis.kernel.ordering import bring_forward, favour, place_of
from replay.analysis.kernel.scoring import dug, last_trick_bonus
from replay.analysis.kernel.shapes import points_in, read_lead
from replay.analysis.kernel.state import (
    BEST,
    KEY,
    LOWER,
    ONE,
    SIZE,
    STRENGTH,
    SUIT,
    SUITLESS,
    UPPER,
    State,
    bit_count,
    compiled,
    recursive,
)
from replay.analysis.kernel.undecided import (
    can_hold,
    lengths_of,
    no_stronger,
    play_face_down,
    play_face_up,
    restore,
    save,
    settle,
    take_back,
    threat,
    threat_of,
)
from replay.analysis.kernel.undecided_moves import (
    FACE_DOWN,
    keep_winners,
    must_pair,
    push_undecided_follows,
    push_undecided_leads,
)
from replay.analysis.kernel.undecided_ordering import killer_column, rank_undecided_moves

# Sets of seats are bit masks.
_EVERYONE = 15


@compiled
def seat_after(seat: int, waiting: int) -> int:
    seat = seat + 1 & 3
    while not waiting >> seat & 1:
        seat = seat + 1 & 3
    return seat


@compiled
def play_the_helpless(s: State, trick: int, held: int, seat: int, waiting: int, to_beat: int, is_decided: int) -> int:
    """Plays for the defenders after `seat` who have only their face-down move. Returns the seats still waiting."""
    while waiting:
        seat = seat_after(seat, waiting)
        if seat == s.banker or must_pair(s, trick, seat, held):
            break
        if not is_decided and threat(s, trick, seat, held) > to_beat:
            break
        play_face_down(s, trick, seat, held, to_beat)
        waiting ^= 1 << seat
    return waiting


@compiled
def push_moves(s: State, top: int, trick: int, held: int, seat: int, to_beat: int, best_cards: int) -> int:
    if seat == s.banker:
        return push_follows(s, top, trick, seat, best_cards) if to_beat else push_leads(s, top, seat)
    if to_beat:
        return push_undecided_follows(s, top, trick, seat, held, to_beat, best_cards)
    return push_undecided_leads(s, top, seat, held)


@recursive
def undecided_search(
    s: State,
    trick: int,
    held: int,
    seat: int,
    waiting: int,
    winner: int,
    to_beat: int,
    best_cards: int,
    beta: int,
    top: int,
) -> int:
    """As `search`, but for the points that the defenders take, whatever the weights, and the last trick's bonus.

    Each seat had `held` cards before this trick. A banker who can take a lead whatever the defenders do may answer it
    early, before even the leader has played: then all three play face down, and one search refutes many leads.
    """
    s.nodes += 1
    if s.nodes > s.most_nodes:
        s.stop = 1
    key, hint, lower, upper = 0, 0, -INFINITY, INFINITY
    if not to_beat:
        lower, upper = dug(s, 0, s.most_multiplier[0, held // 2, held]), most_to_take(s, seat, held)
        key = undecided_key(s, trick, seat, held) if lower < beta <= upper else 0
    slot = slot_of(s, key)
    if key and s.table[slot, KEY] == key:
        lower, upper, hint = s.table[slot, LOWER], s.table[slot, UPPER], s.table[slot, BEST]
    if upper < beta:
        return upper
    if lower >= beta:
        return lower

    maximising, is_early, others = seat != s.banker, to_beat != 0 and waiting == _EVERYONE, waiting ^ 1 << seat
    end = push_moves(s, top, trick, held, seat, to_beat, best_cards)
    if is_early:
        end = keep_winners(s, top, end, trick, to_beat)
    rank_undecided_moves(s, top, end, trick, held, seat, others, winner, to_beat)
    favour(s, top, end, hint)

    save(s, trick, seat)
    best, refuted_singles = -INFINITY if maximising else INFINITY, 0
    nothing, everyone = int(np.int64(0)), int(np.int64(_EVERYONE))
    for index in range(top, end):
        bring_forward(s, index, end)
        one, strength = s.moves[index, ONE], s.moves[index, STRENGTH]
        if not can_hold(s, seat, one, held) if one & one - 1 else one & refuted_singles:
            continue
        if not to_beat:
            read_lead(s, trick, one, 0)
        size, value = s.leads[trick, SIZE], INFINITY
        if maximising and not to_beat and s.leads[trick, SUIT] != SUITLESS and held > size:
            danger = max(strength, threat_of(s, trick, others ^ 1 << s.banker, held))
            if threat(s, trick, s.banker, held) > danger:
                value = undecided_search(s, trick, held, s.banker, everyone, seat, danger, one, beta, end)
            if value < beta and size == 1:
                refuted_singles |= no_stronger(s, trick, s.one[seat], danger)
        if value >= beta:
            ahead, mark, cards = (seat, strength, one) if strength > to_beat else (winner, to_beat, best_cards)
            if one == FACE_DOWN:
                play_face_down(s, trick, seat, held, to_beat)
            else:
                play_face_up(s, trick, seat, one)
            if ahead != winner and winner != s.banker and size == 1:
                take_back(s, winner, best_cards)
            left = play_the_helpless(s, trick, held, seat, others, mark, is_early)
            if left:
                value = undecided_search(s, trick, held, seat_after(seat, left), left, ahead, mark, cards, beta, end)
            elif held == size:
                value = settle(s, trick, ahead) + last_trick_bonus(s, trick, ahead, mark, cards)
            else:
                value = settle(s, trick, ahead)
                rest, needed = held - size, beta - value
                value += undecided_search(s, trick + 1, rest, ahead, everyone, ahead, nothing, nothing, needed, end)
            restore(s, trick, seat)
        if s.stop:
            return 0
        best = max(best, value) if maximising else min(best, value)
        if (best >= beta) == maximising:
            s.undecided_killers[seat, held, killer_column(s, trick, to_beat)] = one
            hint = place_of(s, index)
            break

    remember(s, key, lower, upper, best, beta, hint)
    return best


@compiled
def ceiling(
    s: State,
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
    """For a position of `search`: an upper bound on the value if it is below `beta`. Otherwise it says nothing."""
    held, played = bit_count(s.one[seat]), seat - leader & 3
    waiting, all_points = 0, points
    for place in range(4):
        each = leader + place & 3
        if bit_count(s.one[each]) != held - (s.leads[trick, SIZE] if place < played else 0):
            return INFINITY
        waiting |= (place >= played) << each
        s.lengths[each] = lengths_of(s, s.one[each])
        s.unspent[each], s.offered[trick, each] = points_in(s, s.one[each], 0), 0
        all_points += s.unspent[each]
    s.unspent[leader] += points
    s.offered[trick, leader] = points
    # Where the banker's points count, they are all that the defenders do not take.
    offset = all_points * s.weight[0]
    found = undecided_search(s, trick, held, seat, waiting, winner, to_beat, best_cards, beta - offset, top)
    return int(offset + found)
