"""The record for one seat's decision: what it has seen, the deal being drawn, and the playouts' own few facts.

Each card that the seat cannot place lies in a slot. A seat's slots come in the order of its plays and end with its
hand, so the cards that it held at any trick are one range of them.
"""

from typing import Any, TypeAlias

import numpy as np

from replay.analysis.kernel.state import CARD_TYPES, MOST_CARDS, compiled

MOST_SLOTS, MOST_ROWS = 108, 64
# Who has the points of the card in a slot.
NOT_DEFENDERS, DEFENDERS, EITHER_SIDE = range(3)
# Columns of `places`: a seat's play in a trick and its hand before it, each as named cards and a range of slots.
PLAY_ONE, PLAY_TWO, HAND_ONE, HAND_TWO, FIRST, PLAY_END, HAND_END, SEAT = range(8)
# Columns of `tricks`. TRUSTED and WINNERS have a bit for each place, and a trick is checked when a WATCHED card moves.
PLAYED, TRUSTED, WINNERS, WORTH, THROWN_ONE, THROWN_TWO, WATCHED = range(7)
# Columns of `sightings`: cards that lie in a range of slots, or with OR_KITTY there too.
SEEN_ONE, SEEN_TWO, SEEN_FIRST, SEEN_END, OR_KITTY = range(5)
# A deal has the four hands at the start of the open trick, the kitty, that trick's plays, and the points so far.
KITTY_ROW, FIRST_PLAY_ROW, POINTS_ROW, DEAL_ROWS = 4, 5, 8, 9
UNKNOWN = -1

_FIELDS: dict[str, tuple[int, ...]] = {
    "slot_count": (),
    "card": (MOST_SLOTS,),
    "last_fit": (MOST_SLOTS,),
    "allowed": (MOST_SLOTS,),
    "trump_cost": (MOST_SLOTS,),  # a trump here makes a deal half as likely this many times
    "taker": (MOST_SLOTS,),
    "kitty_first": (),  # the kitty's slots come last
    "kitty": (2,),  # its named cards
    "kitty_points": (),
    "unseen_kitty_points": (),  # for an ending whose kitty has no cards
    # The last trick is the open one. Its places go on to the seats that are still to play.
    "trick_count": (),
    "tricks": (MOST_ROWS, 7),
    "places": (MOST_ROWS, 4, 8),
    "sighting_count": (),
    "sightings": (MOST_ROWS, 5),
    # The defenders' points: from named cards, from named cards that either side took, and as the record bounds them.
    "sure_points": (),
    "open_points": (),
    "points_range": (2,),
    "fines": (),
    "deck_points": (),
    "protects_tractors": (),
    "stopped_unit_stays": (),
    # How many of each trick's facts the deal breaks, before and after a move.
    "faults": (2, MOST_ROWS),
    "random": (),
    # The playouts. `voids` has five bits for each seat, and `worth` is how loath a player is to give each card away.
    "burier": (),
    "banker": (),
    "voids": (),
    "worth": (CARD_TYPES,),
    "log": (4 * MOST_CARDS, 2),
    "log_length": (),
}
SCENE = np.dtype([(name, np.int64, shape) for name, shape in _FIELDS.items()])
Scene: TypeAlias = Any
_STEP, _FIRST_MIX, _SECOND_MIX = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


@compiled
def random_bits(scene: Scene) -> int:
    """63 bits, by SplitMix64. The compiler lets only unsigned numbers overflow."""
    bits = np.uint64(scene.random) + _STEP
    scene.random = np.int64(bits)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MIX
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIX
    return int(np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1)))
