"""Which suit a card belongs to in this hand, and how high it is."""

from collections.abc import Iterable
from functools import lru_cache

from replay.cards import (
    ALL_CARDS,
    JOKERS,
    NO_TRUMP,
    PRINTED_SUIT,
    RANK_OF,
    RANKS,
    SUITS,
    TRUMP,
    VAGUE_CARDS,
    Card,
    Cards,
)
from replay.rules.options import Rules

_NEVER_IN_TRACTORS = {"three_to_ace": ("2",), "three_to_king": ("2", "A")}


class Order:
    """Look-up tables for one trump and level. Get one from `order_for`.

    Heights are consecutive steps, and a plain rank has the same height in every suit.
    """

    def __init__(self, rules: Rules, trump: str, level: str) -> None:
        self.rules, self.trump, self.level = rules, trump, level
        trump_ranks = list(dict.fromkeys(level if rank == "level" else rank for rank in rules.trump_ranks))
        self.trump_ranks = tuple(trump_ranks)
        plain = [rank for rank in RANKS if rank not in trump_ranks and rank not in rules.removed_ranks]

        steps = [[suit + rank for suit in SUITS] for rank in plain]
        for rank in reversed(trump_ranks):
            steps.append([suit + rank for suit in SUITS if suit != trump])
            if trump != NO_TRUMP:
                steps.append([trump + rank])
        steps += [[joker] for joker in JOKERS]
        heights = {card: height for height, step in enumerate(steps) for card in step}

        self.height = {card: heights.get(card, -1) for card in ALL_CARDS}
        self.suit = {
            card: TRUMP if self.height[card] >= len(plain) or card[0] == trump else PRINTED_SUIT[card]
            for card in ALL_CARDS
        }
        self._cards_in: dict[str | None, frozenset[Card]] = {None: frozenset(ALL_CARDS + VAGUE_CARDS)}
        for suit in (TRUMP, *SUITS):
            self._cards_in[suit] = frozenset(card for card in ALL_CARDS if self.suit[card] == suit)
        # By the suit led, a single card's claim to the trick: trumps, then that suit, and the rest have none.
        trumps = {card: len(steps) + self.height[card] for card in self._cards_in[TRUMP]}
        self.strength = {
            led: dict.fromkeys(ALL_CARDS, -1) | {card: self.height[card] for card in self._cards_in[led]} | trumps
            for led in (TRUMP, *SUITS)
        }
        self.pair_key = RANK_OF if rules.pairs == "same_rank" else {card: card for card in ALL_CARDS}
        self.bomb_height = {rank: height for height, rank in enumerate([*plain, *reversed(trump_ranks)])}
        self.tractor_heights = frozenset(
            range(len(steps))
            if rules.tractors == "ladder"
            else (height for height, rank in enumerate(plain) if rank not in _NEVER_IN_TRACTORS[rules.tractors])
        )
        suits_shown = [TRUMP, *_alternating_colours(trump)]
        ranked = sorted(ALL_CARDS, key=lambda card: (suits_shown.index(self.suit[card]), -self.height[card]))
        self._place: dict[Card, float] = {card: place for place, card in enumerate(ranked)}
        # A vague card goes after the named ones of its suit, or after them all.
        ends = {self.suit[card]: place for place, card in enumerate(ranked)}
        for place, card in enumerate(VAGUE_CARDS, 1):
            self._place[card] = ends.get(TRUMP if card[0] == trump else card[0], len(ranked)) + place / 100

    def sorted(self, cards: Iterable[Card]) -> Cards:
        """As a player holds them: trumps first, then suit by suit, high to low."""
        return tuple(sorted(cards, key=self._place.__getitem__))

    def of_suit(self, cards: Iterable[Card], suit: str | None) -> list[Card]:
        """The cards of one suit, or all of them when the suit is None."""
        members = self._cards_in[suit]
        return [card for card in cards if card in members]

    def holds(self, cards: Iterable[Card], suit: str | None) -> bool:
        return not self._cards_in[suit].isdisjoint(cards)

    def is_pair(self, cards: Cards) -> bool:
        """For two cards, where the rules have pairs."""
        return self.pair_key[cards[0]] == self.pair_key[cards[1]]

    def common_suit(self, cards: Cards) -> str | None:
        suit_of = self.suit
        suit = suit_of[cards[0]]
        for card in cards:
            if suit_of[card] != suit:
                return None
        return suit


def _alternating_colours(trump: str) -> tuple[str, ...]:
    start = SUITS.index(trump) + 1 if trump in SUITS else 0
    return SUITS[start:] + SUITS[:start]


@lru_cache(maxsize=2048)
def order_for(rules: Rules, trump: str, level: str = "2") -> Order:
    return Order(rules, trump, level)
