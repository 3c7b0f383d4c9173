"""Draws deals that fit, by a Metropolis chain that moves cards between slots.

A deal that breaks a fact is not forbidden but made very unlikely, so the chain can find the first deal that fits and
can pass between any two. Only deals that break nothing are kept.
"""

import numpy as np

from replay.analysis.kernel.fitting import (
    defenders_range,
    hand_of,
    kitty_of,
    play_of,
    points_faults,
    sighting_faults,
    trick_faults,
)
from replay.analysis.kernel.scene import (
    FIRST_PLAY_ROW,
    KITTY_ROW,
    MOST_ROWS,
    PLAYED,
    POINTS_ROW,
    SEAT,
    SEEN_ONE,
    WATCHED,
    Scene,
    random_bits,
)
from replay.analysis.kernel.shapes import points_in
from replay.analysis.kernel.state import TRUMP_SUIT, State, compiled, lowest_bit

# A cost of n makes a deal 2**n times less likely.
_FAULT_COST = 10
# A search for the first fit that is stuck goes by turns with a low cost, to shake it loose, and with a high one.
_LOOSE_COST, _TIGHT_COST = 5, 14
_ROUNDS_BEFORE_SHAKING, _ROUNDS_IN_A_TURN, _LOOSE_ROUNDS = 200, 20, 5
_MOVES_PER_SLOT, _LEAST_MOVES = 2, 60
_SETTLING_ROUNDS, _ROUNDS_TO_FIND, _ROUNDS_TO_RETURN = 20, 10_000, 30
_POINTS, _SIGHTINGS = MOST_ROWS - 2, MOST_ROWS - 1  # their places in `faults`
_NOW, _PROPOSED = 0, 1


@compiled
def _slot_cost(s: State, scene: Scene, fault_cost: int, slot: int, card: int) -> int:
    misfit = not scene.allowed[slot] >> card & 1
    return int(fault_cost * misfit + scene.trump_cost[slot] * (s.suit[card] == TRUMP_SUIT))


@compiled
def _recount(s: State, scene: Scene, moved: int, sighted: int, counted: int) -> int:
    """The faults once these cards have moved. Only `sighted` and `counted` cards can change those two kinds."""
    now, proposed = scene.faults[_NOW], scene.faults[_PROPOSED]
    proposed[_POINTS] = points_faults(s, scene) if moved & counted else now[_POINTS]
    proposed[_SIGHTINGS] = sighting_faults(scene) if moved & sighted else now[_SIGHTINGS]
    total = proposed[_POINTS] + proposed[_SIGHTINGS]
    for trick in range(scene.trick_count):
        proposed[trick] = trick_faults(s, scene, trick) if moved & scene.tricks[trick, WATCHED] else now[trick]
        total += proposed[trick]
    return int(total)


@compiled
def _accept(scene: Scene) -> int:
    for row in range(scene.trick_count):
        scene.faults[_NOW, row] = scene.faults[_PROPOSED, row]
    for row in (_POINTS, _SIGHTINGS):
        scene.faults[_NOW, row] = scene.faults[_PROPOSED, row]
    return 0


@compiled
def _shuffle(s: State, scene: Scene, fault_cost: int, faults: int, sighted: int, counted: int) -> int:
    """One round of moves, each of which swaps two cards or turns three. Returns the faults after it."""
    count, card = scene.slot_count, scene.card
    for _ in range(max(_LEAST_MOVES, _MOVES_PER_SLOT * count) if count else 0):
        bits = random_bits(scene)
        first, second = (bits & 0xFFFF) * count >> 16, (bits >> 16 & 0xFFFF) * count >> 16
        third = (bits >> 32 & 0xFFFF) * count >> 16 if bits >> 48 & 3 == 0 else second
        if first in (second, third):
            continue
        allowance = lowest_bit(random_bits(scene) | 1 << 62)
        first_card, second_card, third_card = card[first], card[second], card[third]
        rise = _slot_cost(s, scene, fault_cost, first, second_card) - _slot_cost(
            s, scene, fault_cost, first, first_card
        )
        rise += _slot_cost(s, scene, fault_cost, second, third_card) - _slot_cost(
            s, scene, fault_cost, second, second_card
        )
        rise += _slot_cost(s, scene, fault_cost, third, first_card) - _slot_cost(
            s, scene, fault_cost, third, third_card
        )
        if rise - fault_cost * faults > allowance:
            continue
        card[first], card[second], card[third] = second_card, third_card, first_card
        after = _recount(s, scene, 1 << first_card | 1 << second_card | 1 << third_card, sighted, counted)
        if rise + fault_cost * (after - faults) <= allowance:
            faults = after
            _accept(scene)
        else:
            card[first], card[second], card[third] = first_card, second_card, third_card
    return faults


@compiled
def _all_allowed(scene: Scene) -> bool:
    misfits = 0
    for slot in range(scene.slot_count):
        misfits += not scene.allowed[slot] >> scene.card[slot] & 1
    return misfits == 0


@compiled
def _remember_fit(scene: Scene) -> int:
    for slot in range(scene.slot_count):
        scene.last_fit[slot] = scene.card[slot]
    return 0


@compiled
def _go_back_to_fit(s: State, scene: Scene, sighted: int, counted: int) -> int:
    for slot in range(scene.slot_count):
        scene.card[slot] = scene.last_fit[slot]
    _recount(s, scene, -1, sighted, counted)
    return _accept(scene)


@compiled
def _find_a_fit(s: State, scene: Scene, sighted: int, counted: int) -> bool:
    """One that owes little to where the cards lie now. If they fit already, that will do when no other comes soon."""
    faults = _recount(s, scene, -1, sighted, counted)
    _accept(scene)
    _remember_fit(scene)
    fits_already = not faults and _all_allowed(scene)
    for rounds in range(_ROUNDS_BEFORE_SHAKING if fits_already else _ROUNDS_TO_FIND):
        fault_cost = _FAULT_COST
        if rounds >= _ROUNDS_BEFORE_SHAKING:
            fault_cost = _LOOSE_COST if rounds % _ROUNDS_IN_A_TURN < _LOOSE_ROUNDS else _TIGHT_COST
        faults = _shuffle(s, scene, fault_cost, faults, sighted, counted)
        if rounds >= _SETTLING_ROUNDS and not faults and _all_allowed(scene):
            return True
    _go_back_to_fit(s, scene, sighted, counted)
    return fits_already


@compiled
def _return_to_a_fit(s: State, scene: Scene, sighted: int, counted: int) -> int:
    """From one deal that fits to the next. A walk that strays too long is undone, which keeps the odds right."""
    _remember_fit(scene)
    faults = 0
    for _ in range(_ROUNDS_TO_RETURN):
        faults = _shuffle(s, scene, _FAULT_COST, faults, sighted, counted)
        if not faults and _all_allowed(scene):
            return 0
    return _go_back_to_fit(s, scene, sighted, counted)


@compiled
def _write(s: State, scene: Scene, deal: np.ndarray) -> int:
    trick, untaken = scene.trick_count - 1, scene.unseen_kitty_points
    for place in range(4):
        seat = scene.places[trick, place, SEAT]
        deal[seat, 0], deal[seat, 1] = hand_of(scene, trick, place)
    for place in range(scene.tricks[trick, PLAYED]):
        deal[FIRST_PLAY_ROW + place, 0], deal[FIRST_PLAY_ROW + place, 1] = play_of(scene, trick, place)
    deal[KITTY_ROW, 0], deal[KITTY_ROW, 1] = kitty_of(scene)
    for row in range(KITTY_ROW + 1):
        untaken += points_in(s, deal[row, 0], deal[row, 1])
    least, most = defenders_range(s, scene)
    defenders = least + 5 * (random_bits(scene) % ((most - least) // 5 + 1))
    deal[POINTS_ROW, 0], deal[POINTS_ROW, 1] = scene.deck_points - untaken - defenders, defenders + scene.fines
    return 0


@compiled
def draw_deals(s: State, scene: Scene, deals: np.ndarray, counted: int) -> int:
    """Fills `deals`, and returns 0 if none fits. `counted` has the cards whose points the seat knows something of."""
    sighted = 0
    for index in range(scene.sighting_count):
        sighted |= scene.sightings[index, SEEN_ONE]
    for index in range(len(deals)):
        if index:
            _return_to_a_fit(s, scene, sighted, counted)
        elif not _find_a_fit(s, scene, sighted, counted):
            return 0
        _write(s, scene, deals[index])
    return 1
