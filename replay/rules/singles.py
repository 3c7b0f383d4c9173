"""Who may have won a trick of single cards that are not all named, and what its winner shows about them."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from replay.cards import TRUMP, Card
from replay.rules.order import Order
from replay.rules.units import read_lead
from replay.rules.vague import Choices, VaguePlay, cards_of_suit, suits_in
from replay.rules.winning import Taking, beats


class _Ladder(NamedTuple):
    """Cards by their strength on one suit's lead. One that cannot win has 0."""

    strengths: dict[Card, int]
    at_least: list[Choices]  # by strength, with an empty set past the top


class _Win(NamedTuple):
    """A place that may win, with every play's choices; the winner's are only those that can."""

    place: int
    cards: list[Choices]
    ladder: _Ladder


@lru_cache(maxsize=1024)
def _ladder(order: Order, led: str) -> _Ladder:
    rising = order.sorted(cards_of_suit(order, led) | cards_of_suit(order, TRUMP))[::-1]
    lead = read_lead(order, rising[:1])
    strengths = dict.fromkeys(order.rules.deck, 0) | {rising[0]: 1}
    at_least = [frozenset(strengths), frozenset(rising)]
    for place, (lower, card) in enumerate(pairwise(rising), 1):
        if beats(order, lead, (card,), (lower,)):
            at_least.append(frozenset(rising[place:]))
        strengths[card] = len(at_least) - 1
    return _Ladder(strengths, [*at_least, frozenset()])


def _wins(order: Order, plays: Sequence[VaguePlay], places: Collection[int]) -> Iterator[_Win]:
    """For each suit that may have been led, those of these places that may then win."""
    for led in sorted(suits_in(order, plays[0].cards[0])):
        suit, ladder = cards_of_suit(order, led), _ladder(order, led)
        cards = [plays[0].cards[0] & suit]
        cards += [play.cards[0] - suit if play.discards else play.cards[0] for play in plays[1:]]
        if not all(cards):
            continue
        weakest = [
            min(map(ladder.strengths.__getitem__, choices)) if choices <= ladder.at_least[1] else 0 for choices in cards
        ]
        for place in places:
            # Of equal cards, the one played first wins.
            needed = max(max(weakest[place:]), max(weakest[:place], default=0) + 1)
            if winning := cards[place] & ladder.at_least[needed]:
                yield _Win(place, [*cards[:place], winning, *cards[place + 1 :]], ladder)


def takings_of_singles(order: Order, plays: Sequence[VaguePlay]) -> Iterator[Taking]:
    for place, cards, _ in _wins(order, plays, range(len(plays))):
        trumps = cards_of_suit(order, TRUMP)
        if not cards[place].isdisjoint(trumps):
            yield Taking(place, all_trump=True)
        if not cards[place] <= trumps:
            yield Taking(place, all_trump=False)


def singles_given_winner(order: Order, plays: Sequence[VaguePlay], places: Collection[int]) -> list[Choices]:
    """Each play's choices that are left if one of these places won the trick."""
    left: list[Choices] = [frozenset()] * len(plays)
    for place, cards, ladder in _wins(order, plays, places):
        strongest = max(map(ladder.strengths.__getitem__, cards[place]))
        for other, choices in enumerate(cards):
            left[other] |= choices - ladder.at_least[strongest + (other >= place)]
    return left
