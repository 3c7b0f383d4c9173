"""Vague and small cards, as the sets of named cards that they may be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple, TypeAlias

from replay.cards import (
    ANY_CARD,
    DISCARD,
    JOKERS,
    POINTS,
    RANK_OF,
    SMALL_CARD,
    TRUMP,
    Card,
    Cards,
    is_named,
)
from replay.rules.order import Order
from replay.rules.units import SMALLEST_BOMB, bomb_strength

Choices: TypeAlias = frozenset[Card]


class VaguePlay(NamedTuple):
    """The choices for each card of a play. `discards` says that one of them is neither trump nor of the suit led."""

    cards: tuple[Choices, ...]
    discards: bool = False


def fits(order: Order, card: Card, told: Card) -> bool:
    """Whether a named card can be the one that was told, leaving aside the other cards of its trick."""
    return card in choices_for(order, told)


@lru_cache(maxsize=4096)
def choices_for(order: Order, told: Card) -> Choices:
    """The cards of this deck that a named, vague or small card may be."""
    if is_named(told):
        return frozenset([told] if told in order.rules.deck else [])
    deck = frozenset(order.rules.deck)
    letter, kind = told[:-1], told[-1]
    if kind not in (ANY_CARD, SMALL_CARD):
        return frozenset(card for card in deck if RANK_OF[card] == told[1:])
    if told == ANY_CARD:
        return deck
    if letter in ("", DISCARD):
        cards = deck - cards_of_suit(order, TRUMP)
    else:
        cards = cards_of_suit(order, TRUMP if letter == order.trump else letter)
    return frozenset(card for card in cards if kind == ANY_CARD or _is_small(order, card))


def _is_small(order: Order, card: Card) -> bool:
    return not POINTS[card] and card not in JOKERS and RANK_OF[card] not in order.trump_ranks


@lru_cache(maxsize=1024)
def cards_of_suit(order: Order, suit: str) -> Choices:
    return frozenset(order.of_suit(order.rules.deck, suit))


@lru_cache(maxsize=4096)
def _as_high_as(order: Order, suit: str, height: int) -> Choices:
    return frozenset(card for card in cards_of_suit(order, suit) if order.height[card] >= height)


def trick_choices(order: Order, plays: Sequence[Cards]) -> list[VaguePlay]:
    """Each card's choices in its trick: a small card is below the top named one, and a discard is off the suit led."""
    highest: dict[str, int] = {}
    for card in filter(is_named, chain(*plays)):
        suit = order.suit[card]
        highest[suit] = max(highest.get(suit, 0), order.height[card])
    found: list[VaguePlay] = []
    for cards in plays:
        led = sure_suit(order, found[0]) if found else None
        choices = []
        for told in cards:
            options = choices_for(order, told)
            if told.endswith(SMALL_CARD):
                options = options.difference(*(_as_high_as(order, suit, top) for suit, top in highest.items()))
            if led and told.startswith(DISCARD):
                options -= cards_of_suit(order, led)
            choices.append(options)
        discards = bool(found) and any(told.startswith(DISCARD) for told in cards)
        found.append(VaguePlay(tuple(choices), discards))
    return found


@lru_cache(maxsize=4096)
def suits_in(order: Order, choices: Choices) -> frozenset[str]:
    return frozenset(map(order.suit.__getitem__, choices))


def possible_suits(order: Order, play: VaguePlay) -> frozenset[str]:
    """The suits of which the whole play may be."""
    return frozenset.intersection(*(suits_in(order, choices) for choices in play.cards))


def sure_suit(order: Order, play: VaguePlay) -> str | None:
    """The suit that the play calls for as a lead, if that is certain."""
    suits = frozenset.union(*(suits_in(order, choices) for choices in play.cards))
    return min(suits) if len(suits) == 1 and not is_bomb(order, play) else None


def is_bomb(order: Order, play: VaguePlay) -> bool:
    """Vague cards make no bomb, unless they can be nothing else, as four of "some 6" cannot."""
    if len(play.cards) < SMALLEST_BOMB or order.rules.bombs == "none":
        return False
    return bool(bomb_strength(order, [card for choices in play.cards for card in choices]))


def leaves_suit(order: Order, play: VaguePlay, suit: str) -> bool:
    """Whether a follow surely has a card of another suit than the one led."""
    return play.discards or any(choices.isdisjoint(cards_of_suit(order, suit)) for choices in play.cards)


def sure_cards(cards: Iterable[Choices]) -> list[Card]:
    """Those that have only one choice."""
    return [card for choices in cards if len(choices) == 1 for card in choices]


def count_readings(play: VaguePlay) -> int:
    """At most how many `readings` there are."""
    return prod(comb(len(choices) + count - 1, count) for choices, count in Counter(play.cards).items())


def readings(order: Order, play: VaguePlay, twice: Choices) -> Iterator[Cards]:
    """The named plays that this may be. `twice` has the cards of which two copies are still to be placed."""
    sure = tuple(sure_cards(play.cards))
    groups = Counter(choices for choices in play.cards if len(choices) != 1)
    parts = [combinations_with_replacement(order.sorted(choices), count) for choices, count in groups.items()]
    bomb = is_bomb(order, play)
    for chosen in product(*parts):
        guessed = tuple(chain(*chosen))
        if len(set(guessed)) < len(guessed) and any(guessed.count(card) > 1 + (card in twice) for card in guessed):
            continue
        if bomb or not bomb_strength(order, sure + guessed):
            yield sure + guessed


def pairable(order: Order, cards: Sequence[Choices], twice: Choices) -> list[Choices]:
    """For each card that may be half of a pair among these, the choices with which it is."""
    if order.rules.pairs == "none":
        return []
    counts = Counter(cards)
    halves: dict[Choices, set[Card]] = {choices: set() for choices in counts}
    for first, second in combinations_with_replacement(counts, 2):
        if first is not second or counts[first] > 1:
            halves[first] |= _halves(order, first, second, twice)
            halves[second] |= _halves(order, second, first, twice)
    return [frozenset(halves[choices]) for choices in cards if halves[choices]]


def _halves(order: Order, ours: Choices, theirs: Choices, twice: Choices) -> Choices:
    # A card that is already placed needs only one more copy.
    copies = ours & theirs if len(ours) == 1 or len(theirs) == 1 else ours & theirs & twice
    if order.rules.pairs == "identical":
        return copies
    ranks = Counter(map(order.pair_key.__getitem__, theirs))
    return copies | {card for card in ours if ranks[order.pair_key[card]] > (card in theirs)}
