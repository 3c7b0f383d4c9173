"""The table of bounds, and the keys by which it knows a position. A key of 0 means one that is not worth keeping."""

from replay.analysis.kernel.state import BEST, KEY, LOWER, UPPER, State, bit_count, compiled

INFINITY = 1 << 50
_MIX = 0x2545F4914F6CDD1D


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
def undecided_key(s: State, trick: int, leader: int, held: int) -> int:
    key = mixed(position_key(s, trick, leader), held)
    for seat in range(4):
        key = mixed(key, s.lengths[seat] << 8 | s.unspent[seat])
    return int(key ^ key >> 31) | 1


@compiled
def slot_of(s: State, key: int) -> int:
    return int(key >> 1 & s.slot_mask)


@compiled
def remember(s: State, key: int, lower: int, upper: int, found: int, beta: int, hint: int) -> int:
    """The bounds, narrowed by what a search against `beta` has found."""
    if key:
        slot = slot_of(s, key)
        s.table[slot, KEY], s.table[slot, BEST] = key, hint
        s.table[slot, LOWER], s.table[slot, UPPER] = (found, upper) if found >= beta else (lower, found)
    return 0
