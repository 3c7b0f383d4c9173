"""How the playouts' player leads. Each kind of lead gets an appeal, in tenths, and the greatest is played."""

from replay.analysis.kernel.card_sets import run_at, size_of
from replay.analysis.kernel.following import cheapest_card, is_void, lowest_bomb, worth_in
from replay.analysis.kernel.scene import Scene
from replay.analysis.kernel.shapes import bomb_strength, longest_run, pair_counts, run_tops
from replay.analysis.kernel.state import (
    IDENTICAL,
    SAME_RANK,
    TRUMP_SUIT,
    State,
    compiled,
    highest_bit,
    lowest_bit,
)

_SIDE_MASTERS, _TRUMP_MASTER, _RUFFED_MASTERS, _MASTER_PAIR = 140, 90, 30, 130
_PER_PAIR_IN_A_TRACTOR, _SHORT_TRUMPS, _FOE_MAY_RUFF = 100, 120, 50
_DRAWING_TRUMPS, _TO_PARTNERS_RUFF, _SMALL_CARD = 80, 85, 60
_PLAYED_WHOLE_FROM = 8  # cards in hand
_NOTHING = -(1 << 30)


@compiled
def _ruffers(s: State, seat: int, suit: int, voids: int, out_one: int) -> tuple[bool, bool]:
    """Whether a foe, and whether a partner, is known to lack a side suit and may have a trump."""
    foe = partner = False
    for other in range(4 if suit != TRUMP_SUIT and out_one & s.of_suit[TRUMP_SUIT] else 0):
        has_none = is_void(voids, other, suit) or not out_one & s.of_suit[suit]
        if other != seat and has_none and not is_void(voids, other, TRUMP_SUIT):
            foe |= s.is_defender[other] != s.is_defender[seat]
            partner |= s.is_defender[other] == s.is_defender[seat]
    return foe, partner


@compiled
def _not_below(s: State, rivals: int) -> int:
    """The cards that none of these is above."""
    return int(~s.below_height[s.height[highest_bit(rivals)]]) if rivals else -1


@compiled
def _is_one_unit(s: State, one: int, two: int) -> bool:
    size = size_of(one, two)
    if size == 1 or bomb_strength(s, one, two):
        return True
    one_suit = not one & ~s.of_suit[s.suit[lowest_bit(one)]]
    return bool((one_suit or s.pairs == SAME_RANK) and 2 * longest_run(s, pair_counts(s, one, two), size) == size)


@compiled
def _longest_unit(s: State, one: int, two: int) -> tuple[int, int, int]:
    """The highest of the longest runs of pairs, and its appeal."""
    counts = pair_counts(s, one, two)
    if not counts:
        return 0, 0, _NOTHING
    length = longest_run(s, counts, size_of(one, two))
    height = highest_bit(run_tops(s, counts, length)) // 3
    run_one, run_two = run_at(s, one, two, height, length)
    return run_one, run_two, 10 * height + _PER_PAIR_IN_A_TRACTOR * (length - 1)


@compiled
def _best_in_suit(
    s: State, scene: Scene, seat: int, cards: int, voids: int, out: tuple[int, int]
) -> tuple[int, int, int]:
    """From these cards of one suit."""
    suit = s.suit[lowest_bit(cards)]
    members, one, two, is_trump = s.of_suit[suit], cards, s.two[seat] & cards, suit == TRUMP_SUIT
    size = size_of(one, two)
    foe_ruffs, partner_ruffs = _ruffers(s, seat, suit, voids, out[0])

    small = cheapest_card(s, scene, seat, one, partner_ruffs and not foe_ruffs)
    best_one, best_two = 1 << small, 0
    best = _SMALL_CARD - worth_in(s, scene, seat, small, False) // 3 - _FOE_MAY_RUFF * foe_ruffs // 3
    if is_trump and seat == scene.banker and size > 3 and out[0] & members:
        best = _DRAWING_TRUMPS
    elif partner_ruffs and not foe_ruffs:
        best = _TO_PARTNERS_RUFF

    master_pairs = two & _not_below(s, out[1] & members) if s.pairs == IDENTICAL else 0
    run_one, run_two, appeal = _longest_unit(s, one, two)
    if run_one & master_pairs and not is_trump:
        appeal = max(appeal, _MASTER_PAIR)
    appeal -= _SHORT_TRUMPS * (is_trump and size < 5) + _FOE_MAY_RUFF * foe_ruffs
    if appeal > best:
        best_one, best_two, best = run_one, run_two, appeal

    masters = one & _not_below(s, out[0] & members)
    appeal = _RUFFED_MASTERS if foe_ruffs or (is_trump and not out[0] & members) else _SIDE_MASTERS
    appeal = min(appeal, _TRUMP_MASTER) if is_trump else appeal
    if masters and appeal > best and (size > 2 or not is_trump):
        if not is_trump and s.throws >> suit & 1:
            return masters | master_pairs, masters & two | master_pairs, appeal
        top = 1 << highest_bit(masters)
        return top, top & master_pairs, appeal
    return best_one, best_two, best


@compiled
def plain_lead(s: State, scene: Scene, seat: int, voids: int, out: tuple[int, int]) -> tuple[int, int]:
    """Cashes masters and pairs, draws trumps as the banker, plays to a partner's ruff, or else leads a small card."""
    one, two = s.one[seat], s.two[seat]
    if size_of(one, two) <= _PLAYED_WHOLE_FROM and _is_one_unit(s, one, two):
        return one, two
    if s.bombs:
        one = one & ~lowest_bomb(s, seat, 0)[0] or one
    best_one, best_two, best = 0, 0, _NOTHING
    if s.pairs == SAME_RANK:
        side_suits = ~s.of_suit[TRUMP_SUIT]
        best_one, best_two, best = _longest_unit(s, one & side_suits, two & one & side_suits)
    for suit in range(5):
        if one & s.of_suit[suit]:
            lead_one, lead_two, appeal = _best_in_suit(s, scene, seat, one & s.of_suit[suit], voids, out)
            appeal += scene.worth[lowest_bit(lead_one)] % 16  # a whim, so that playouts differ
            if appeal > best:
                best_one, best_two, best = lead_one, lead_two, appeal
    return best_one, best_two
