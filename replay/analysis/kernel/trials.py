"""Tries plays on deals: each is played out by the plain player, or solved."""

import numpy as np

from replay.analysis.goal import RESULT_STEP
from replay.analysis.kernel.card_sets import beaten_units, minus, plus, weakest_units
from replay.analysis.kernel.following import plain_follow
from replay.analysis.kernel.leading import plain_lead
from replay.analysis.kernel.memory import INFINITY
from replay.analysis.kernel.scene import FIRST_PLAY_ROW, KITTY_ROW, POINTS_ROW, Scene, random_bits
from replay.analysis.kernel.scoring import last_trick_bonus, next_leader, placings_after, result_of
from replay.analysis.kernel.search import search
from replay.analysis.kernel.shapes import BOMB, follow_strength, points_in, read_lead
from replay.analysis.kernel.state import CARD_TYPES, IS_THROW, SUIT, TRUMP_SUIT, State, compiled, lowest_bit

# Columns of a trial's outcome. All are counted for the defenders, but for the last.
POINTS, RESULT, THIS_TRICK, LAST_TRICK, STOOD = range(5)
OUTCOME_COLUMNS = 5
# A play's first row has its cards. For a throw, row n + 1 has what stays if a unit of n pairs is the first beaten.
PLAY_ROWS, FINE = 14, 2
_WHIM = 30


@compiled
def _set_worths(s: State, scene: Scene, whim: int) -> int:
    """The plays tried on one deal share its whims, so that only the play differs."""
    for card in range(CARD_TYPES):
        worth = 10 * s.height[card] + 200 * (s.suit[card] == TRUMP_SUIT) + 12 * s.points[card]
        scene.worth[card] = worth + ((random_bits(scene) & 255) * whim >> 8)
    return 0


@compiled
def _cards_out(s: State, scene: Scene, seat: int, kitty: tuple[int, int]) -> tuple[int, int]:
    """What a seat has not seen. It knows which cards they are, but not where."""
    one, two = (0, 0) if seat == scene.burier else kitty
    for step in range(1, 4):
        one, two = plus(one, two, s.one[seat + step & 3], s.two[seat + step & 3])
    return one, two


@compiled
def _play_out(s: State, scene: Scene, leader: int, kitty: tuple[int, int], outcome: np.ndarray) -> int:
    value, placings, voids, ply = s.points_before[0], s.placings_before[0], scene.voids, 0
    while True:
        winner, to_beat, best_cards, points, is_first = leader, 0, 0, 0, ply == 0
        for step in range(4):
            seat = leader + step & 3
            if not s.one[seat]:
                continue
            if ply < s.forced_count:
                one, two = s.forced[ply, 0], s.forced[ply, 1]
            elif step:
                out = _cards_out(s, scene, seat, kitty)
                one, two = plain_follow(s, scene, seat, leader, winner, to_beat, points, voids, out)
            else:
                one, two = plain_lead(s, scene, seat, voids, _cards_out(s, scene, seat, kitty))
            strength = follow_strength(s, 0, one, two) if step else read_lead(s, 0, one, two)
            if strength > to_beat:
                winner, to_beat, best_cards = seat, strength, one
            suit = s.leads[0, SUIT]
            if suit >= 0 and one & ~s.of_suit[suit] and strength < BOMB:
                voids |= 1 << 5 * seat + suit
            s.one[seat], s.two[seat] = minus(s.one[seat], s.two[seat], one, two)
            points += points_in(s, one, two)
            scene.log[ply, 0], scene.log[ply, 1] = one, two
            ply += 1
        side = s.is_defender[winner]
        value += points * s.weight[side]
        if is_first:
            outcome[THIS_TRICK] = points if side else -points
        if s.counts_placings:
            placings = placings_after(s, placings, leader, winner)
        leader = next_leader(s, winner)
        if leader < 0:
            value += last_trick_bonus(s, 0, winner, to_beat, best_cards)
            outcome[POINTS], outcome[RESULT], outcome[LAST_TRICK] = value, result_of(s, value, placings), side
            scene.log_length = ply
            return 0


@compiled
def _solve(s: State, leader: int, outcome: np.ndarray) -> int:
    """Closes in from the playout's value, which stands if the ending has too many plays to search."""
    base, nothing = s.points_before[0], int(np.int64(0))
    lower, upper = -INFINITY, INFINITY
    guess = outcome[POINTS] - base + RESULT_STEP * outcome[RESULT] * s.counts_placings
    while lower < upper:
        beta = max(guess, lower + 1)
        guess = search(s, nothing, nothing, leader, leader, leader, nothing, nothing, nothing, beta, nothing)
        if s.stop:
            s.stop = 0
            return 0
        lower, upper = (guess, upper) if guess >= beta else (lower, guess)
    result = (guess + RESULT_STEP // 2) // RESULT_STEP
    outcome[POINTS] = base + guess - RESULT_STEP * result
    outcome[RESULT] = result if s.counts_placings else int(outcome[POINTS] >= s.target)
    return 0


@compiled
def _lay_out(s: State, deal: np.ndarray) -> int:
    for seat in range(4):
        s.one[seat], s.two[seat] = deal[seat, 0], deal[seat, 1]
    return 0


@compiled
def _row_that_stays(s: State, leader: int, one: int, two: int) -> int:
    read_lead(s, 0, one, two)
    if not s.leads[0, IS_THROW]:
        return 0
    weakest, suit, beaten = weakest_units(s, one, two), s.of_suit[s.leads[0, SUIT]], 0
    for step in range(1, 4):
        beaten |= beaten_units(s, weakest, s.one[leader + step & 3] & suit, s.two[leader + step & 3] & suit)
    return lowest_bit(beaten) + 1 if beaten else 0


@compiled
def try_plays(
    s: State,
    scene: Scene,
    deals: np.ndarray,
    plays: np.ndarray,
    leader: int,
    played: int,
    solves: int,
    outcomes: np.ndarray,
) -> int:
    """Each play is made after the `played` plays of the open trick. `outcomes` is by deal and then by play."""
    for index in range(len(deals)):
        deal = deals[index]
        kitty = deal[KITTY_ROW, 0], deal[KITTY_ROW, 1]
        s.kitty_points = points_in(s, kitty[0], kitty[1]) + scene.unseen_kitty_points
        so_far = s.weight[0] * deal[POINTS_ROW, 0] + s.weight[1] * deal[POINTS_ROW, 1]
        for ply in range(played):
            s.forced[ply, 0], s.forced[ply, 1] = deal[FIRST_PLAY_ROW + ply, 0], deal[FIRST_PLAY_ROW + ply, 1]
        _set_worths(s, scene, _WHIM)
        for number in range(len(plays)):
            play, outcome = plays[number], outcomes[index, number]
            _lay_out(s, deal)
            row = 0 if played or not play[0, 0] else _row_that_stays(s, leader, play[0, 0], play[0, 1])
            s.forced[played, 0], s.forced[played, 1] = play[row, 0], play[row, 1]
            s.forced_count = played + (play[0, 0] != 0)
            s.points_before[0] = so_far + s.weight[1] * play[row, FINE]
            outcome[STOOD] = row == 0
            _play_out(s, scene, leader, kitty, outcome)
            if solves:
                _lay_out(s, deal)
                _solve(s, leader, outcome)
    return 0


@compiled
def plain_play(
    s: State, scene: Scene, deal: np.ndarray, leader: int, played: int, out: tuple[int, int]
) -> tuple[int, int]:
    """For the seat in turn, with no whim. Of the deal it reads only that seat's cards, the trick and who is out."""
    _lay_out(s, deal)
    _set_worths(s, scene, 0)
    seat, winner, to_beat, points = leader, leader, 0, 0
    for ply in range(played):
        one, two = deal[FIRST_PLAY_ROW + ply, 0], deal[FIRST_PLAY_ROW + ply, 1]
        strength = follow_strength(s, 0, one, two) if ply else read_lead(s, 0, one, two)
        if strength > to_beat:
            winner, to_beat = seat, strength
        points += points_in(s, one, two)
        seat = seat + 1 & 3
        while not s.one[seat]:
            seat = seat + 1 & 3
    if played:
        return plain_follow(s, scene, seat, leader, winner, to_beat, points, scene.voids, out)
    return plain_lead(s, scene, seat, scene.voids, out)
