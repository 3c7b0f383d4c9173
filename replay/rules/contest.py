"""Who may have won a trick whose cards are not all named.

Few readings are tried one by one with `beats`. Too many are judged by what any winning play needs, so the answer may
hold a winner too many, but never lacks one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from replay.cards import TRUMP, Cards, is_named
from replay.rules.order import Order
from replay.rules.singles import takings_of_singles
from replay.rules.units import Lead, bomb_strength, read_lead
from replay.rules.vague import (
    Choices,
    VaguePlay,
    cards_of_suit,
    count_readings,
    is_bomb,
    pairable,
    possible_suits,
    readings,
    suits_in,
    sure_suit,
    trick_choices,
)
from replay.rules.winning import Taking, beats, taking_of

MOST_READINGS = 120
_FEW_READINGS = 16


def possible_winners(order: Order, plays: Sequence[Cards]) -> list[int]:
    """The indexes of the plays that may have taken the trick, if its lead was legal. Cards may be named or vague."""
    left = Counter(order.rules.deck)
    left.subtract(filter(is_named, chain(*plays)))
    spent = frozenset(card for card, count in left.items() if count < 1)
    twice = frozenset(card for card, count in left.items() if count > 1)
    trick = []
    for play in trick_choices(order, plays):
        trick.append(play._replace(cards=tuple(choices - spent or choices for choices in play.cards)))
    if not all(choices for play in trick for choices in play.cards):
        return []
    return sorted({taking.place for taking in takings(order, trick, twice)})


def takings(
    order: Order,
    plays: Sequence[VaguePlay],
    twice: Choices,
    most: int = MOST_READINGS,
    stands: Callable[[Lead], bool] | None = None,
) -> Iterator[Taking]:
    """Each way in which the trick may have been won after a legal lead, lazily and with repeats.

    No more than `most` readings of a play are tried. A throw is passed over unless it `stands`.
    """
    if all(len(play.cards) == 1 for play in plays):
        yield from takings_of_singles(order, plays)
        return
    if count_readings(plays[0]) > most and not is_bomb(order, plays[0]):
        yield from _takings_of_any_lead(order, plays, twice)
        return
    most_answers = max(1, most // count_readings(plays[0]))
    tried = set()
    for cards in _telling_readings(order, plays[0], twice):
        lead = read_lead(order, cards)
        # Only a ruff beats a throw, so throws of one suit and shape all fare alike.
        kind = (lead.suit, lead.pairs, lead.tractors) if lead.kind == "throw" else cards
        if lead.kind == "illegal" or kind in tried or (lead.kind == "throw" and stands and not stands(lead)):
            continue
        tried.add(kind)
        for place, best in _best_plays(order, lead, plays, twice, most_answers):
            taking = taking_of(order, lead, place, best or cards)
            if best:
                yield taking
            else:
                yield from (taking._replace(all_trump=trumps) for trumps in _all_trump(order, plays[place]))


def may_be_legal(order: Order, lead: VaguePlay, twice: Choices) -> bool:
    if is_bomb(order, lead):
        return True
    if count_readings(lead) > _FEW_READINGS:
        return any(_lead_shapes(order, lead, twice))
    return any(read_lead(order, cards).kind != "illegal" for cards in readings(order, lead, twice))


def may_be_illegal(order: Order, lead: VaguePlay, twice: Choices) -> bool:
    suit = sure_suit(order, lead)
    if len(lead.cards) == 1 or is_bomb(order, lead) or (suit and order.rules.may_throw(suit == TRUMP)):
        return False
    if count_readings(lead) > _FEW_READINGS:
        return True
    return any(read_lead(order, cards).kind == "illegal" for cards in readings(order, lead, twice))


def _telling_readings(order: Order, play: VaguePlay, twice: Choices) -> Iterator[Cards]:
    """The suits in a bomb make no difference, so one reading of it is enough."""
    if is_bomb(order, play):
        return iter([tuple(order.sorted(choices)[0] for choices in play.cards)])
    return readings(order, play, twice)


def _all_trump(order: Order, play: VaguePlay) -> set[bool]:
    may_be = {True} if TRUMP in possible_suits(order, play) else set()
    may_not_be = any(suits_in(order, choices) != {TRUMP} for choices in play.cards)
    return may_be | ({False} if may_not_be else set())


def _best_plays(
    order: Order, lead: Lead, plays: Sequence[VaguePlay], twice: Choices, most: int
) -> set[tuple[int, Cards | None]]:
    """Each place that may win, with its cards, or with None where they have too many readings."""
    best: set[tuple[int, Cards | None]] = {(0, lead.cards)}
    for place, play in enumerate(plays[1:], 1):
        count = count_readings(play)
        bomb = is_bomb(order, play)
        if count > 1 and not bomb and not _may_beat(order, lead, play, lead.cards, twice):
            continue
        if count == 1 or bomb or count * len(best) <= most:
            best = _after_readings(order, lead, best, place, list(_telling_readings(order, play, twice)))
            continue
        may_win = any(_may_beat(order, lead, play, cards or lead.cards, twice) for _, cards in best)
        if weakest := _weakest_ruff(order, lead, play):
            best = {(other, cards) for other, cards in best if not (cards and beats(order, lead, weakest, cards))}
        if may_win:
            best.add((place, None))
    return best


def _after_readings(
    order: Order, lead: Lead, best: set[tuple[int, Cards | None]], place: int, answers: list[Cards]
) -> set[tuple[int, Cards | None]]:
    after: set[tuple[int, Cards | None]] = set()
    for other, cards in best:
        higher = [answer for answer in answers if beats(order, lead, answer, cards or lead.cards)]
        after.update((place, answer) for answer in higher)
        unread_may_hold = cards is None and not (answers and bomb_strength(order, answers[0]))
        if len(higher) < len(answers) or unread_may_hold:
            after.add((other, cards))
    return after


def _weakest_ruff(order: Order, lead: Lead, play: VaguePlay) -> Cards | None:
    """Any trumps at all match a throw of singles. Every reading is at least as high as these."""
    if lead.pairs or _all_trump(order, play) != {True}:
        return None
    cards = tuple(order.sorted(choices)[-1] for choices in play.cards)
    return None if bomb_strength(order, cards) else cards


class _Reach(NamedTuple):
    """The most that a play can be in one suit: its pairs, its top card, and its top card that is in a pair."""

    pairs: int
    top: int
    top_paired: int


@lru_cache(maxsize=4096)
def _reach(order: Order, play: VaguePlay, suit: str | None, twice: Choices) -> _Reach | None:
    """None if the play cannot be all of this suit. With no suit, its cards may be of any."""
    cards = [choices & cards_of_suit(order, suit) for choices in play.cards] if suit else list(play.cards)
    if not all(cards) or (suit and play.discards):
        return None
    halves = pairable(order, cards, twice)
    height = order.height.__getitem__
    return _Reach(len(halves) // 2, max(map(height, chain(*cards))), max(map(height, chain(*halves)), default=-1))


def _may_beat(order: Order, lead: Lead, play: VaguePlay, best: Cards, twice: Choices) -> bool:
    """False only if no reading of a play that is no bomb can beat the best so far."""
    if len(play.cards) != len(lead.cards) or bomb_strength(order, best):
        return False
    heights = [order.height[card] for card in best]
    if lead.suit is None:
        reach = _reach(order, play, None, twice)
        trumps = [order.height[card] for card in order.of_suit(best, TRUMP)]
        return reach is not None and reach.pairs >= lead.pairs and reach.top_paired > max(trumps, default=-1)
    best_suit = order.suit[best[0]]
    for suit in {best_suit, TRUMP}:
        reach = _reach(order, play, suit, twice)
        if reach is None or reach.pairs < lead.pairs or (suit == lead.suit and lead.kind == "throw"):
            continue
        if suit != best_suit:
            return True
        if lead.kind != "throw" and (reach.top_paired if lead.pairs else reach.top) > max(heights):
            return True
        if lead.kind == "throw" and reach.top > (min(heights) if lead.pairs else max(heights)):
            return True
    return False


def _takings_of_any_lead(order: Order, plays: Sequence[VaguePlay], twice: Choices) -> Iterator[Taking]:
    """For a lead of too many readings: each suit and each length of its largest unit is taken as possible."""
    size = len(plays[0].cards)
    bombs = {
        place: next(_telling_readings(order, play, twice)) for place, play in enumerate(plays) if is_bomb(order, play)
    }
    winning_bomb = max(bombs, key=lambda place: bomb_strength(order, bombs[place]) or (), default=None)
    for suit, pairs in _lead_shapes(order, plays[0], twice):
        if winning_bomb is not None:
            for trumps in _all_trump(order, plays[winning_bomb]):
                yield Taking(winning_bomb, pairs, size, len(bombs[winning_bomb]), trumps)
            continue
        is_unit = pairs == size // 2 and (size == 1 or size % 2 == 0)
        yield Taking(0, pairs, size, 0, suit == TRUMP)
        winning_suits = {suit} if is_unit else set()
        if suit not in (None, TRUMP):
            winning_suits.add(TRUMP)
        for place, play in enumerate(plays[1:], 1):
            for answer in winning_suits if len(play.cards) == size else ():
                reach = _reach(order, play, answer, twice)
                if reach and reach.pairs >= pairs:
                    trump_options = {answer == TRUMP} if answer else _all_trump(order, play)
                    yield from (Taking(place, pairs, size, 0, trumps) for trumps in trump_options)


def _lead_shapes(order: Order, lead: VaguePlay, twice: Choices) -> Iterator[tuple[str | None, int]]:
    """The suits that a legal lead may have, each with the pairs that may be in its largest unit."""
    size, rules = len(lead.cards), order.rules
    suits: list[str | None] = [*sorted(possible_suits(order, lead))]
    if rules.pairs == "same_rank" and len(frozenset.union(*(suits_in(order, card) for card in lead.cards))) > 1:
        suits.append(None)
    for suit in suits:
        reach = _reach(order, lead, suit, twice)
        may_throw = suit is not None and rules.may_throw(suit == TRUMP)
        for pairs in range(reach.pairs + 1 if reach else 0):
            if may_throw or 2 * pairs == size or size == 1:
                yield suit, pairs
