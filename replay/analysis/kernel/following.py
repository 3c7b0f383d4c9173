"""How the playouts' player follows. It sees its own cards, the trick, the voids shown and which cards are out."""

from replay.analysis.kernel.card_sets import minus, plus, run_at, size_of
from replay.analysis.kernel.scene import Scene
from replay.analysis.kernel.shapes import (
    BOMB,
    RUFF,
    bomb_strength,
    follow_strength,
    less_run,
    longest_run,
    pair_counts,
    pair_total,
    run_tops,
)
from replay.analysis.kernel.state import (
    FULL_TRACTORS,
    IDENTICAL,
    IS_THROW,
    LONGEST,
    PAIRS,
    SAME_RANK,
    SIZE,
    SUIT,
    SUIT_ONLY,
    SUITLESS,
    TRACTORS,
    TRUMP_SUIT,
    State,
    bit_count,
    compiled,
    highest_bit,
    lowest_bit,
)

# Worths are in tenths of a step of card order.
_GIFT_PER_POINT, _IN_A_PAIR, _IN_A_SUITLESS_PAIR, _IN_A_BOMB = 35, 70, 15, 200
_WORTH_A_BOMB, _WORTH_THE_LAST_TRUMP = 15, 20  # points on the trick
_BOMBS_FREELY_FROM = 6  # cards in hand
_PAIRS_RISKED = 3  # higher pairs out, each of which is seldom in one hand
_HIGH_SUITLESS_PAIR = RUFF + 8
_DEAREST = 1 << 30


@compiled
def is_void(voids: int, seat: int, suit: int) -> bool:
    return bool(voids >> 5 * seat + suit & 1)


@compiled
def worth_in(s: State, scene: Scene, seat: int, card: int, is_gift: bool) -> int:
    """What it costs to play this card by itself. Points are a gain on a trick that its side takes."""
    worth = scene.worth[card] - is_gift * _GIFT_PER_POINT * s.points[card]
    if s.pairs == IDENTICAL:
        worth += _IN_A_PAIR * (s.two[seat] >> card & 1)
    if s.pairs == SAME_RANK or s.bombs:
        kin = size_of(s.one[seat] & s.same_bomb[card], s.two[seat] & s.same_bomb[card])
        worth += _IN_A_SUITLESS_PAIR * (kin > 1 and s.pairs == SAME_RANK) + _IN_A_BOMB * (kin > 3 and s.bombs)
    return int(worth)


@compiled
def cheapest_card(s: State, scene: Scene, seat: int, cards: int, is_gift: bool) -> int:
    least, found = _DEAREST, 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        worth = worth_in(s, scene, seat, card, is_gift)
        if worth < least:
            least, found = worth, card
    return found


@compiled
def _cheapest_run(s: State, scene: Scene, one: int, two: int, tops: int, length: int, is_gift: bool) -> int:
    """The bit of `tops` for it."""
    least, found = _DEAREST, 0
    while tops:
        top = lowest_bit(tops)
        tops &= tops - 1
        card = lowest_bit(run_at(s, one, two, top // 3, length)[0])
        worth = scene.worth[card] - is_gift * _GIFT_PER_POINT * s.points[card]
        if worth < least:
            least, found = worth, top
    return found


@compiled
def _owed_pairs(s: State, scene: Scene, one: int, two: int, is_gift: bool) -> tuple[int, int]:
    """The tractors and then the pairs that the lead draws from these cards."""
    counts, led, owed = pair_counts(s, one, two), s.leads[0, TRACTORS], s.leads[0, PAIRS]
    taken_one = taken_two = 0
    while counts and owed:
        wanted, led = max(1, led & 15), led >> 4
        length = longest_run(s, counts, wanted)
        if wanted > 1 and length < (wanted if s.follow == FULL_TRACTORS else 2):
            continue
        if wanted - length > 1:
            led = led << 4 | wanted - length
        top = _cheapest_run(s, scene, one, two, run_tops(s, counts, length), length, is_gift)
        run_one, run_two = run_at(s, one, two, top // 3, length)
        taken_one, taken_two = plus(taken_one, taken_two, run_one, run_two)
        one, two = minus(one, two, run_one, run_two)
        counts = pair_counts(s, one, two) if s.pairs == SAME_RANK else less_run(s, counts, top, length)
        owed -= length
    return taken_one, taken_two


@compiled
def _cheapest_follow(s: State, scene: Scene, seat: int, suit: int, is_gift: bool) -> tuple[int, int]:
    """From the cards in the mask `suit`, as far as they go."""
    one, two = s.one[seat], s.two[seat]
    size = min(s.leads[0, SIZE], size_of(one, two))
    taken_one, taken_two = one & suit, two & suit
    if size_of(taken_one, taken_two) > size:
        one, two, taken_one, taken_two = taken_one, taken_two, 0, 0
        if s.leads[0, PAIRS] and s.follow != SUIT_ONLY:
            taken_one, taken_two = _owed_pairs(s, scene, one, two, is_gift)
    one, two = minus(one, two, taken_one, taken_two)
    for _ in range(size - size_of(taken_one, taken_two)):
        bit = 1 << cheapest_card(s, scene, seat, one, is_gift)
        taken_one, taken_two = plus(taken_one, taken_two, bit, 0)
        one, two = minus(one, two, bit, 0)
    return taken_one, taken_two


@compiled
def _likely_to_hold(s: State, strength: int, foes: int, voids: int, out_one: int, out_two: int) -> bool:
    """Against the `foes` who are still to play."""
    suit = s.leads[0, SUIT]
    if not foes or strength >= BOMB:
        return True
    if suit == SUITLESS:
        return bool(strength >= _HIGH_SUITLESS_PAIR or s.leads[0, LONGEST] > 1)
    may_ruff = may_follow = False
    for foe in range(4):
        if foes >> foe & 1:
            has_none = is_void(voids, foe, suit) or not out_one & s.of_suit[suit]
            may_follow |= not has_none
            may_ruff |= has_none and not is_void(voids, foe, TRUMP_SUIT)
    if strength < RUFF and may_ruff and suit != TRUMP_SUIT and out_one & s.of_suit[TRUMP_SUIT]:
        return False
    if s.leads[0, IS_THROW] or not (may_ruff if strength >= RUFF else may_follow):
        return True
    height = strength - (RUFF if strength >= RUFF else 1)
    higher = s.of_suit[TRUMP_SUIT if strength >= RUFF else suit] & ~s.below_height[height + 1]
    if s.leads[0, SIZE] == 1:
        return not out_one & higher
    return pair_total(s, pair_counts(s, out_one & higher, out_two & higher)) <= _PAIRS_RISKED


@compiled
def _cheapest_winner(
    s: State, scene: Scene, seat: int, to_beat: int, foes: int, voids: int, out_one: int, out_two: int
) -> tuple[int, int, bool]:
    """The cheapest play that is likely to hold, or else the cheapest that wins for now, and which it is."""
    lead = s.leads[0]
    suit = s.of_suit[lead[SUIT]] if lead[SUIT] >= 0 else -1
    suit = suit if s.one[seat] & suit else s.of_suit[TRUMP_SUIT]
    one, two = s.one[seat] & suit, s.two[seat] & suit
    if lead[IS_THROW]:
        one, two = _cheapest_follow(s, scene, seat, suit, True)
        return (one, two, True) if follow_strength(s, 0, one, two) > to_beat else (0, 0, False)
    choices = one if lead[SIZE] == 1 else run_tops(s, pair_counts(s, one, two), lead[LONGEST])
    least, best_one, best_two, best_holds = _DEAREST, 0, 0, False
    while choices:
        choice = highest_bit(choices)
        choices ^= 1 << choice
        play_one, play_two = (1 << choice, 0) if lead[SIZE] == 1 else run_at(s, one, two, choice // 3, lead[LONGEST])
        strength = follow_strength(s, 0, play_one, play_two)
        if strength <= to_beat:
            continue
        holds = _likely_to_hold(s, strength, foes, voids, out_one, out_two)
        worth = worth_in(s, scene, seat, lowest_bit(play_one), holds)
        if holds > best_holds or (holds == best_holds and worth < least):
            least, best_one, best_two, best_holds = worth, play_one, play_two, holds
    return best_one, best_two, best_holds


@compiled
def lowest_bomb(s: State, seat: int, to_beat: int) -> tuple[int, int]:
    left = s.one[seat]
    least, found = _DEAREST, 0
    while bit_count(left) > 1:
        kin = left & s.same_bomb[lowest_bit(left)]
        left ^= kin
        strength = bomb_strength(s, kin, kin & s.two[seat])
        if to_beat < strength < least:
            least, found = strength, kin
    return found, found & s.two[seat]


@compiled
def plain_follow(
    s: State,
    scene: Scene,
    seat: int,
    leader: int,
    winner: int,
    to_beat: int,
    points: int,
    voids: int,
    out: tuple[int, int],
) -> tuple[int, int]:
    """Feeds a partner who is likely to win, or else wins cheaply, or else gives up its cheapest cards."""
    lead, one, two = s.leads[0], s.one[seat], s.two[seat]
    suit = s.of_suit[lead[SUIT]] if lead[SUIT] >= 0 else -1
    held, foes, later = size_of(one, two), 0, seat + 1 & 3
    if held == 1:
        return one, two
    while later != leader:
        foes |= int(s.one[later] != 0 and s.is_defender[later] != s.is_defender[seat]) << later
        later = later + 1 & 3
    partner_winning = s.is_defender[winner] == s.is_defender[seat]
    may_bomb = s.bombs and not (s.bombs_only_when_void and one & suit and lead[SUIT] >= SUITLESS)
    bomb_one, bomb_two = lowest_bomb(s, seat, to_beat) if may_bomb else (0, 0)
    # A bomb on a shorter lead gets a player out sooner, so where placings pay it is played before it can be broken up.
    if bomb_one and s.counts_placings and lead[SIZE] <= 2:
        return bomb_one, bomb_two
    if partner_winning and _likely_to_hold(s, to_beat, foes, voids, out[0], out[1]):
        return _cheapest_follow(s, scene, seat, suit, True)
    if to_beat < BOMB:
        win_one, win_two, holds = _cheapest_winner(s, scene, seat, to_beat, foes, voids, out[0], out[1])
        trumps = s.of_suit[TRUMP_SUIT]
        is_last_trump = win_one & trumps and not minus(one, two, win_one, win_two)[0] & trumps
        is_saved = is_last_trump and points < _WORTH_THE_LAST_TRUMP and held > lead[SIZE]
        if win_one and not win_one & bomb_one and not is_saved and (holds or not partner_winning):
            return win_one, win_two
    if bomb_one and not partner_winning and (points >= _WORTH_A_BOMB or held <= _BOMBS_FREELY_FROM):
        return bomb_one, bomb_two
    return _cheapest_follow(s, scene, seat, suit, False)
