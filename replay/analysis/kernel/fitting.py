"""How many of the facts that a seat has seen a deal breaks. A test holds this to the referee."""

from replay.analysis.kernel.card_sets import beaten_units, minus, plus, size_of, weakest_units
from replay.analysis.kernel.scene import (
    DEFENDERS,
    EITHER_SIDE,
    FIRST,
    HAND_END,
    HAND_ONE,
    HAND_TWO,
    OR_KITTY,
    PLAY_END,
    PLAY_ONE,
    PLAY_TWO,
    PLAYED,
    SEEN_END,
    SEEN_FIRST,
    SEEN_ONE,
    SEEN_TWO,
    THROWN_ONE,
    THROWN_TWO,
    TRUSTED,
    UNKNOWN,
    WINNERS,
    WORTH,
    Scene,
)
from replay.analysis.kernel.shapes import (
    bomb_strength,
    follow_strength,
    pair_counts,
    pair_total,
    points_in,
    read_lead,
    run_tops,
    tractor_answer,
)
from replay.analysis.kernel.state import (
    BOMB_LEAD,
    IS_THROW,
    PAIRS,
    SIZE,
    SUIT,
    SUIT_ONLY,
    SUITLESS,
    TRACTORS,
    State,
    compiled,
    lowest_bit,
)


@compiled
def with_slots(scene: Scene, one: int, two: int, first: int, end: int) -> tuple[int, int]:
    for slot in range(first, end):
        bit = 1 << scene.card[slot]
        two |= one & bit
        one |= bit
    return one, two


@compiled
def play_of(scene: Scene, trick: int, place: int) -> tuple[int, int]:
    row = scene.places[trick, place]
    return with_slots(scene, row[PLAY_ONE], row[PLAY_TWO], row[FIRST], row[PLAY_END])


@compiled
def hand_of(scene: Scene, trick: int, place: int) -> tuple[int, int]:
    row = scene.places[trick, place]
    return with_slots(scene, row[HAND_ONE], row[HAND_TWO], row[FIRST], row[HAND_END])


@compiled
def kitty_of(scene: Scene) -> tuple[int, int]:
    return with_slots(scene, scene.kitty[0], scene.kitty[1], scene.kitty_first, scene.slot_count)


@compiled
def _pairs_drawn(s: State, scene: Scene, held: int, in_pool: int) -> int:
    total = pair_total(s, held)
    if not scene.protects_tractors or s.leads[0, TRACTORS]:
        return total
    tops = run_tops(s, held, 2)
    loose = pair_total(s, held & ~(7 * (tops | tops >> 3)))
    return loose if in_pool - 2 * (total - loose) >= s.leads[0, SIZE] else total


@compiled
def _is_breach(s: State, scene: Scene, one: int, two: int, hand_one: int, hand_two: int) -> bool:
    lead = s.leads[0]
    suit = s.of_suit[lead[SUIT]] if lead[SUIT] >= 0 else -1
    size, from_pool = size_of(one, two), size_of(one & suit, two & suit)
    in_pool = size_of(hand_one & suit, hand_two & suit)
    if lead[SUIT] == BOMB_LEAD:
        return False
    if bomb_strength(s, one, two):
        return bool(s.bombs_only_when_void and in_pool and not size == from_pool == min(lead[SIZE], in_pool))
    if from_pool == in_pool or from_pool < size:
        return from_pool < in_pool
    if not lead[PAIRS] or s.follow == SUIT_ONLY:
        return False
    held, played = pair_counts(s, hand_one & suit, hand_two & suit), pair_counts(s, one, two)
    if pair_total(s, played) < min(lead[PAIRS], _pairs_drawn(s, scene, held, in_pool)):
        return True
    return tractor_answer(s, played, lead[TRACTORS]) < tractor_answer(s, held, lead[TRACTORS])


@compiled
def _can_be_stopped(s: State, scene: Scene, trick: int, one: int, two: int) -> bool:
    weakest, suit = weakest_units(s, one, two), s.of_suit[s.suit[lowest_bit(one)]]
    for place in range(1, 4):
        hand_one, hand_two = hand_of(scene, trick, place)
        if beaten_units(s, weakest, hand_one & suit, hand_two & suit):
            return True
    return False


@compiled
def _lead_is_wrong(s: State, scene: Scene, trick: int, one: int, two: int) -> bool:
    """A throw that stood could not be stopped, and one that was sent back could."""
    facts, lead = scene.tricks[trick], s.leads[0]
    if facts[THROWN_ONE]:
        if not scene.stopped_unit_stays:
            one, two = facts[THROWN_ONE], facts[THROWN_TWO]
        return not _can_be_stopped(s, scene, trick, one, two)
    if lead[SUIT] == SUITLESS:
        return bool(lead[IS_THROW])
    if not lead[IS_THROW]:
        return False
    return not s.throws >> lead[SUIT] & 1 or _can_be_stopped(s, scene, trick, one, two)


@compiled
def trick_faults(s: State, scene: Scene, trick: int) -> int:
    facts = scene.tricks[trick]
    faults = points = best = winner = 0
    for place in range(facts[PLAYED]):
        one, two = play_of(scene, trick, place)
        points += points_in(s, one, two)
        if facts[WORTH] != UNKNOWN:
            continue  # a missed trick has only its points
        strength = follow_strength(s, 0, one, two) if place else read_lead(s, 0, one, two)
        if strength > best:
            best, winner = strength, place
        if place and facts[TRUSTED] >> place & 1:
            hand_one, hand_two = hand_of(scene, trick, place)
            faults += _is_breach(s, scene, one, two, hand_one, hand_two)
        elif facts[TRUSTED] >> place & 1:
            faults += _lead_is_wrong(s, scene, trick, one, two)
    if facts[WORTH] != UNKNOWN:
        return int(abs(points - facts[WORTH]) // 5)
    return faults + int(not facts[WINNERS] >> winner & 1)


@compiled
def defenders_range(s: State, scene: Scene) -> tuple[int, int]:
    """The least and the most that they can have taken. The first is the greater if the deal does not fit."""
    least, either = scene.sure_points, scene.open_points
    for slot in range(scene.kitty_first):
        points = s.points[scene.card[slot]]
        least += points * (scene.taker[slot] == DEFENDERS)
        either += points * (scene.taker[slot] == EITHER_SIDE)
    return max(least, scene.points_range[0]), min(least + either, scene.points_range[1])


@compiled
def points_faults(s: State, scene: Scene) -> int:
    least, most = defenders_range(s, scene)
    wrong = max(0, least - most)
    if scene.kitty_points != UNKNOWN:
        one, two = kitty_of(scene)
        wrong += abs(points_in(s, one, two) - scene.kitty_points)
    return wrong // 5


@compiled
def sighting_faults(scene: Scene) -> int:
    faults = 0
    for index in range(scene.sighting_count):
        seen = scene.sightings[index]
        one, two = with_slots(scene, 0, 0, seen[SEEN_FIRST], seen[SEEN_END])
        if seen[OR_KITTY]:
            kitty_one, kitty_two = kitty_of(scene)
            one, two = plus(one, two, kitty_one, kitty_two)
        missing_one, missing_two = minus(seen[SEEN_ONE], seen[SEEN_TWO], one, two)
        faults += size_of(missing_one, missing_two)
    return faults
