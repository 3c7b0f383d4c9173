"""Cards, suits and points. A card is its name in a record: ``"SA"``, ``"H10"``, ``"BJ"``."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

SUITS = ("S", "H", "C", "D")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
BIG_JOKER, LITTLE_JOKER = "BJ", "LJ"
JOKERS = (LITTLE_JOKER, BIG_JOKER)
NO_TRUMP = "NT"
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}

ALL_CARDS: Cards = (*(suit + rank for suit in SUITS for rank in RANKS), *JOKERS)
# Each joker is a rank of its own, so the two never pair.
RANK_OF = {card: card if card in JOKERS else card[1:] for card in ALL_CARDS}
PRINTED_SUIT = {card: NO_TRUMP if card in JOKERS else card[0] for card in ALL_CARDS}
POINTS = {card: {"5": 5, "10": 10, "K": 10}.get(RANK_OF[card], 0) for card in ALL_CARDS}

# Cards as they are remembered. The letter is a suit, TRUMP or DISCARD; "?" is any such card and "x" a small one.
TRUMP = "T"
DISCARD = "O"  # neither a trump nor of the suit led
ANY_CARD, SMALL_CARD = "?", "x"
VAGUE_CARDS: Cards = (
    ANY_CARD,
    SMALL_CARD,
    *(suit + kind for suit in (*SUITS, TRUMP, DISCARD) for kind in (ANY_CARD, SMALL_CARD)),
    *(ANY_CARD + rank for rank in RANKS),
)
_NAMED = frozenset(ALL_CARDS)


def is_named(card: Card) -> bool:
    return card in _NAMED


def all_named(cards: Iterable[Card]) -> bool:
    return _NAMED.issuperset(cards)


def points(cards: Iterable[Card]) -> int:
    return sum(map(POINTS.__getitem__, cards))


def without(cards: Iterable[Card], removed: Iterable[Card]) -> list[Card]:
    """The cards less one copy for each card in `removed`; those that are not there are passed over."""
    left = list(cards)
    for card in removed:
        if card in left:
            left.remove(card)
            if not left:
                break
    return left


def holds_all(hand: Sequence[Card], cards: Sequence[Card]) -> bool:
    """With as many copies of each."""
    distinct = set(cards)
    if len(distinct) == len(cards):
        return not distinct.difference(hand)
    for card in distinct:  # noqa: SIM110 (a generator would double the time)
        if hand.count(card) < cards.count(card):
            return False
    return True
