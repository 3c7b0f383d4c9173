"""Fills the kernel's state from the rules, and speaks to it in cards."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import permutations

import numpy as np

from replay.analysis.goal import RESULT_STEP, Goal
from replay.analysis.kernel import memory, moves, scoring, search, shapes, state
from replay.cards import ALL_CARDS, JOKERS, POINTS, RANK_OF, SUITS, TRUMP, Card, Cards
from replay.referee.table import Table
from replay.rules.declaration import Group
from replay.rules.options import OPTIONS, Rules, Side
from replay.rules.order import Order
from replay.rules.presets import default_of
from replay.rules.scoring import LastTrick, kitty_multiplier
from replay.rules.seats import SEATS
from replay.rules.units import SMALLEST_BOMB

_SIDES: tuple[Side, ...] = ("banker", "defenders")
_SUITS = (TRUMP, *SUITS)
_FOUR_JOKERS = 2 * shapes.BOMB
_PAIRS = {"none": state.NO_PAIRS, "identical": state.IDENTICAL, "same_rank": state.SAME_RANK}
_FOLLOW = {
    "suit_only": state.SUIT_ONLY,
    "pairs_and_tractors": state.ANY_TRACTORS,
    "pairs_and_full_tractors": state.FULL_TRACTORS,
}
# All that the kernel can do: the values that it has code for, and the options and groups for which any value will do,
# because its tables are filled by the referee or because the search never meets them.
_CODED: dict[str, Collection[object]] = {
    "pairs": _PAIRS,
    "follow": _FOLLOW,
    "tractors": ("three_to_king", "three_to_ace", "ladder"),
    "protect_tractors": (False,),
    "bombs": ("none", "any_time"),
    "throws": ("any_suit", "trump_only", "side_suits", "none"),
    "throw_compare": ("largest_unit", "highest_card"),
    "decks": (1, 2),
    "teams": ("one_against_three", "partners"),
}
_ANY_VALUE = ("jokers", "removed_ranks", "kitty", "trump_ranks", "failed_throw", "throw_fine", "throw_fine_per")
_ANY_IN_GROUP: tuple[Group, ...] = ("calling", "kitty", "winning", "stakes", "levels", "penalties")


def covers(order: Order) -> bool:
    """Any other rules go to the plain search, which asks the referee about every play."""
    rules = order.rules
    pairs_fit = rules.pairs != "same_rank" or (rules.decks == 1 and rules.tractors != "ladder")
    sizes_fit = max(order.height.values()) < state.MOST_HEIGHTS and rules.hand_size < state.MOST_CARDS
    return pairs_fit and sizes_fit and all(_can_do(name, value) for name, value in rules.values.items())


def _can_do(option: str, value: object) -> bool:
    if option in _CODED:
        return value in _CODED[option]
    # A default is the behaviour from before the option existed.
    return option in _ANY_VALUE or OPTIONS[option].group in _ANY_IN_GROUP or value == default_of(option)


@lru_cache(maxsize=64)
def _multipliers(rules: Rules) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By the shape of the last trick, by the size of a bomb, and the most that a hand of each shape can reach."""
    sizes, pairs = range(state.MOST_CARDS), range(state.MOST_CARDS // 2 + 1)
    plain, bombs = np.zeros((2, 2, len(pairs), len(sizes)), np.int64), np.zeros((2, 2, 9), np.int64)
    for side, all_trump, count, size in np.ndindex(plain.shape):
        last = LastTrick(_SIDES[side], count, size, 0, bool(all_trump))
        plain[side, all_trump, count, size] = kitty_multiplier(rules, last)
    for side, all_trump, size in np.ndindex(bombs.shape):
        bombs[side, all_trump, size] = kitty_multiplier(rules, LastTrick(_SIDES[side], 0, 1, size, bool(all_trump)))
    most = np.maximum.accumulate(np.maximum.accumulate(plain.max(axis=1), axis=1), axis=2)
    for size in range(SMALLEST_BOMB, 9) if rules.bombs != "none" else ():
        most[:, :, size:] = np.maximum(most[:, :, size:], bombs[:, :, size].max(axis=1)[:, None, None])
    return plain, bombs, most


class Kernel:
    """One search at a time. What it has learnt serves every later position with the same trump and sides."""

    def __init__(self, order: Order, bankers: Sequence[int], slots: int = state.TABLE_SLOTS) -> None:
        # The system hands out zeroed pages only as they are touched, so a small search stays small.
        self.state = s = np.zeros(1, state.STATE).view(np.recarray)[0]
        self._cards = sorted(ALL_CARDS, key=lambda card: (_SUITS.index(order.suit[card]), order.height[card]))
        self._bit = {card: 1 << index for index, card in enumerate(self._cards)}
        self._order, self._bankers = order, bankers
        self._set_cards(order)
        self._set_options(order.rules)
        s.is_defender = [seat not in bankers for seat in SEATS]
        s.banker = bankers[0] - 1
        s.slot_mask, s.merge, s.most_nodes = slots - 1, 1, memory.INFINITY

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(self._bit[card] for card in set(cards))

    def masks(self, cards: Sequence[Card]) -> tuple[int, int]:
        one = two = 0
        for card in cards:
            two |= one & self._bit[card]
            one |= self._bit[card]
        return one, two

    def number(self, card: Card) -> int:
        return self._bit[card].bit_length() - 1

    def cards_in(self, one: int, two: int) -> Cards:
        return self._order.sorted(card for mask in (one, two) for card in self._cards if mask & self._bit[card])

    @staticmethod
    def void_bit(seat: int, suit: str) -> int:
        return 1 << len(_SUITS) * (seat - 1) + _SUITS.index(suit)

    def _set_cards(self, order: Order) -> None:
        s, cards = self.state, self._cards
        of_rank = {rank: self.mask(card for card in cards if RANK_OF[card] == rank) for rank in set(RANK_OF.values())}
        s.height = [max(0, order.height[card]) for card in cards]
        s.suit = [_SUITS.index(order.suit[card]) for card in cards]
        s.points = [POINTS[card] for card in cards]
        s.same_rank = [of_rank[RANK_OF[card]] for card in cards]
        s.same_bomb = [self.mask(JOKERS) if card in JOKERS else of_rank[RANK_OF[card]] for card in cards]
        s.bomb_height = [_FOUR_JOKERS if card in JOKERS else order.bomb_height.get(RANK_OF[card], 0) for card in cards]
        s.of_suit = [self.mask(order.of_suit(cards, suit)) for suit in _SUITS]
        s.below_height = [
            self.mask(card for card in cards if order.height[card] < height) for height in range(state.MOST_HEIGHTS + 1)
        ]
        s.fives, s.tens = (self.mask(card for card in cards if POINTS[card] == value) for value in (5, 10))
        steps = Counter((order.suit[card], order.height[card]) for card in cards)
        tied = [card for card in cards if steps[order.suit[card], order.height[card]] > 1]
        s.tied = [self.mask(card for card in tied if order.height[card] % 2 == parity) for parity in (0, 1)]
        s.linking = sum(1 << 3 * height for height in order.tractor_heights)

    def _set_options(self, rules: Rules) -> None:
        s = self.state
        s.pairs, s.follow = _PAIRS[rules.pairs], _FOLLOW[rules.follow]
        s.throws = sum(1 << place for place, suit in enumerate(_SUITS) if rules.may_throw(suit == TRUMP))
        s.bombs, s.by_highest_card = rules.bombs != "none", rules.throw_compare == "highest_card"
        s.bombs_only_when_void, s.winner_first = rules.bombs == "when_void", rules.finish == "winner_first"
        s.multiplier, s.bomb_multiplier, s.most_multiplier = _multipliers(rules)

    def aim(self, goal: Goal) -> None:
        s = self.state
        s.weight = [goal.weight(side) for side in _SIDES]
        s.kitty_points, s.dig_value, s.target = goal.kitty_points, goal.dig_value, goal.target
        s.counts_placings, s.salt = goal.counts_placings, 1 + goal.points_only
        is_simple = goal.rules.decks == 1 and not s.bombs and not goal.counts_placings
        s.has_ceiling = is_simple and len(self._bankers) == 1
        stakes = [0] * len(s.stake)
        for count in (2, 3, 4) if goal.counts_placings else ():
            for seats in permutations(SEATS, count):
                stakes[self.placings(seats) >> 4] = goal.stake_for(self._bankers[0], seats)
        s.stake = stakes
        s.result_range = [RESULT_STEP * result * goal.counts_placings for result in (min(stakes), max(stakes) + 1)]

    def placings(self, seats: Sequence[int]) -> int:
        """In the kernel's form, for seats that went out in this order."""
        sides = scoring.NOBODY_OUT >> 4
        for seat in seats:
            sides = 2 * sides + (seat not in self._bankers)
        return sides << 4 | sum(1 << seat - 1 for seat in seats)

    def lay_out(self, table: Table, points_so_far: int = 0) -> int:
        """Go back to the start of the open trick, with its plays forced. Returns its leader, from 0."""
        s, played = self.state, dict(zip(table.seats, table.plays, strict=True))
        s.one, s.two = zip(*(self.masks([*table.hands[seat], *played.get(seat, ())]) for seat in SEATS), strict=True)
        for ply, cards in enumerate(table.plays):
            s.forced[ply] = self.masks(cards)
        s.forced_count = len(table.plays)
        s.points_before[0], s.placings_before[0] = points_so_far, self.placings(table.out)
        return (table.seats or table.waiting)[0] - 1

    def bound(self, leader: int, beta: int) -> int:
        return search.search(self.state, 0, 0, leader, leader, leader, 0, 0, 0, beta, 0)

    def legal_plays(self, table: Table) -> set[Cards]:
        """With no merging of equal cards, to be compared with the referee's."""
        s, seat = self.state, table.waiting[0] - 1
        self.lay_out(table)
        s.merge = 0
        if table.lead:
            shapes.read_lead(s, 0, *self.masks(table.lead.cards))
        end = moves.push_follows(s, 0, 0, seat, 0) if table.lead else moves.push_leads(s, 0, seat)
        s.merge = 1
        return {self.cards_in(*masks) for masks in s.moves[:end, :2].tolist()}
