"""Null-window alpha-beta, with a table of bounds."""

import numpy as np

from replay.analysis.kernel.bounds import extreme_value
from replay.analysis.kernel.ceiling import ceiling
from replay.analysis.kernel.memory import INFINITY, mid_trick_key, position_key, remember, slot_of
from replay.analysis.kernel.moves import loners, push, push_follows, push_leads
from replay.analysis.kernel.ordering import bring_forward, favour, place_of, rank_moves
from replay.analysis.kernel.scoring import last_trick_bonus, next_leader, placings_after, result_value
from replay.analysis.kernel.shapes import points_in, read_lead
from replay.analysis.kernel.state import (
    BEST,
    KEY,
    LOWER,
    ONE,
    STRENGTH,
    SUIT,
    TWO,
    UPPER,
    State,
    bit_count,
    recursive,
)

# With fewer cards, a ceiling costs more than it saves.
_FEWEST_FOR_A_CEILING = 4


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
    key, hint = 0, 0
    for each in range(0 if ply else 4):
        s.alone[each] = loners(s, each)
    lower, upper = -INFINITY, INFINITY
    if ply >= s.forced_count and not to_beat:
        lower, upper = extreme_value(s, 0), extreme_value(s, 1)
        key = position_key(s, trick, seat) if lower < beta <= upper else 0
    elif ply >= s.forced_count and bit_count(s.one[seat]) > 3:
        key = mid_trick_key(s, trick, ((to_beat * 256 + points) * 4 + winner) * 16 + 4 * leader + seat, best_cards)
    slot = slot_of(s, key)
    if key and s.table[slot, KEY] == key:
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
    favour(s, top, end, hint)

    maximising, held_one, held_two, held_alone = s.is_defender[seat], s.one[seat], s.two[seat], s.alone[seat]
    following = seat + 1 & 3
    while following != leader and not s.one[following]:
        following = following + 1 & 3
    best = -INFINITY if maximising else INFINITY
    has_ceiling = s.has_ceiling and maximising and bit_count(held_one) >= _FEWEST_FOR_A_CEILING
    for index in range(top, end):
        # Once a defender's likeliest move has failed, the rest will probably fail too.
        if has_ceiling and index == top + 1:
            value = ceiling(s, trick, seat, leader, winner, to_beat, best_cards, points, beta, end)
            if s.stop:
                return 0
            if value < beta:
                best = value
                break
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
            hint = place_of(s, index)
            break

    remember(s, key, lower, upper, best, beta, hint)
    return best
