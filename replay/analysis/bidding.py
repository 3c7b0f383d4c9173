"""The plain player's auction. It compares its own trumps with those of hands dealt at random."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from random import Random

from replay.analysis.dealing import longest_suit, trump_strength
from replay.cards import Card, Cards
from replay.rules.calling import suit_called
from replay.rules.options import Rules
from replay.rules.order import order_for

_HANDS_COMPARED = 200
# The share of hands that its own must beat: for a call, the weakest bid and the strongest.
_TO_CALL, _TO_OPEN, _TO_BID_THE_MOST = 0.3, 0.45, 0.98


@lru_cache(maxsize=32)
def _usual_strengths(rules: Rules, level: str) -> list[int]:
    rng = Random(0)
    hands = (rng.sample(rules.deck, rules.hand_size) for _ in range(_HANDS_COMPARED))
    return sorted(trump_strength(order_for(rules, longest_suit(hand), level), hand) for hand in hands)


def _share_beaten(rules: Rules, level: str, hand: Sequence[Card], trump: str | None = None) -> float:
    strength = trump_strength(order_for(rules, trump or longest_suit(hand), level), hand)
    return bisect_left(_usual_strengths(rules, level), strength) / _HANDS_COMPARED


def is_worth_a_bid(rules: Rules, hand: Sequence[Card], bid: int) -> bool:
    how_high = rules.bids.index(bid) / max(1, len(rules.bids) - 1)
    return _share_beaten(rules, "2", hand) >= _TO_OPEN + (_TO_BID_THE_MOST - _TO_OPEN) * sqrt(how_high)


def is_worth_a_call(rules: Rules, level: str, hand: Sequence[Card], call: Cards) -> bool:
    return _share_beaten(rules, level, hand, suit_called(rules, call)) >= _TO_CALL
