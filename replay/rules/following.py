"""A follower's duties."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from replay.cards import Card, Cards, without
from replay.rules.order import Order
from replay.rules.units import Lead, Unit, bomb_strength, joined, longest_run, pairs_in, remaining, runs


class Breach(NamedTuple):
    """The first duty broken, and the cards in hand that prove it."""

    code: str
    proof: Cards


def breach_of(order: Order, lead: Lead, cards: Cards, hand: Sequence[Card], held: int = 0) -> Breach | None:
    """Check a follow against the hand that it came from.

    `hand` may be only the cards known to be there, with `held` the least number that it had. A breach found in part
    of a hand is proved, unless `may_be_excused` says otherwise.
    """
    size, led = len(cards), len(lead.cards)
    if size == led and ((size == 1 and order.suit[cards[0]] == lead.suit) or not order.holds(hand, lead.suit)):
        return None  # most plays: a single card of the suit, or any cards from a hand that has none
    if size > 3 and bomb_strength(order, cards):
        return _bomb_breach(order, lead, cards, hand, held)
    if size != led and (size > led or size < max(held, len(hand))):
        return Breach("wrong_card_count", () if size > led else tuple(without(hand, cards)))
    if not lead.units:
        return None

    from_pool = order.of_suit(cards, lead.suit)
    owes_pairs = lead.pairs and order.rules.follow != "suit_only"
    if len(from_pool) == led and (not owes_pairs or (led == 2 and order.is_pair(cards))):
        return None
    pool = order.of_suit(hand, lead.suit)
    if len(from_pool) == len(pool):
        return None
    if len(from_pool) < size:
        return Breach("must_follow_suit", tuple(without(pool, cards)))

    played_pairs = pairs_in(order, from_pool)
    if len(played_pairs) >= lead.pairs and not lead.tractors:
        return None
    held_pairs = pairs_in(order, pool)
    if lead.tractors:
        owed = tractors_owed(order, lead.tractors, held_pairs)
        if _lengths(tractors_owed(order, lead.tractors, played_pairs)) < _lengths(owed):
            return Breach("must_follow_tractor", _cards_of(owed))
    drawn = _pairs_drawn(order, lead, pool, held_pairs)
    if len(played_pairs) < min(lead.pairs, len(drawn)):
        return Breach("must_follow_pair", _cards_of([pair for pair in drawn if without(pair.cards, cards)]))
    return None


def spares_tractors(order: Order, lead: Lead) -> bool:
    """Whether a follower may keep his tractors whole on this lead, if he has enough other cards."""
    return order.rules.protect_tractors and not lead.tractors


def _pairs_drawn(order: Order, lead: Lead, pool: Sequence[Card], pairs: list[Unit]) -> list[Unit]:
    """Those of the pool's pairs that the lead calls for."""
    if not spares_tractors(order, lead):
        return pairs
    loose = _outside_tractors(order, pairs, pairs)
    other_cards = len(pool) - 2 * (len(pairs) - len(loose))
    return loose if other_cards >= len(lead.cards) else pairs


def _outside_tractors(order: Order, pairs: Sequence[Unit], among: Sequence[Unit]) -> list[Unit]:
    linked = {pair.height for run in runs(order, among, 2) for pair in run}
    return [pair for pair in pairs if pair.height not in linked]


def may_be_excused(
    order: Order,
    lead: Lead,
    breach: Breach,
    cards: Cards,
    known: Sequence[Card],
    possible: Callable[[], Sequence[Card]],
) -> bool:
    """Whether the pair that was owed may lie in a protected tractor, given every `possible` card of that hand."""
    if breach.code != "must_follow_pair" or not spares_tractors(order, lead):
        return False
    pool, widest = order.of_suit(known, lead.suit), order.of_suit(possible(), lead.suit)
    if len(widest) <= len(pool):
        return False
    surely_loose = _outside_tractors(order, pairs_in(order, pool), pairs_in(order, widest))
    return len(pairs_in(order, order.of_suit(cards, lead.suit))) >= min(lead.pairs, len(surely_loose))


def _bomb_breach(order: Order, lead: Lead, bomb: Cards, hand: Sequence[Card], held: int) -> Breach | None:
    if order.rules.bombs == "any_time" or not lead.units:
        return None
    pool, from_pool = order.of_suit(hand, lead.suit), order.of_suit(bomb, lead.suit)
    owed = min(len(lead.cards), len(pool))
    # A hand that is all one bomb has no other way to follow.
    forced = bomb_strength(order, hand) and len(bomb) == min(len(lead.cards), max(held, len(hand)))
    if not pool or (len(from_pool) == owed and (len(bomb) == owed or forced)):
        return None
    return Breach("bomb_not_allowed", tuple(pool))


def tractors_owed(order: Order, led: Sequence[int], pairs: Sequence[Unit]) -> list[Unit]:
    """The best answer that these pairs can give to tractors of the led lengths; the lowest among equals."""
    if not led or len(pairs) < 2:
        return []
    wanted, *rest = sorted(led, reverse=True)
    length = longest_run(order, pairs, wanted)
    if length < (wanted if order.rules.follow == "pairs_and_full_tractors" else 2):
        return tractors_owed(order, rest, pairs)
    if wanted - length > 1:
        rest.append(wanted - length)
    best: list[Unit] = []
    for run in reversed(list(runs(order, pairs, length))):
        answer = [joined(run), *tractors_owed(order, rest, remaining(pairs, run))]
        best = max(best, answer, key=_lengths)
        if _lengths(best[1:]) == sorted(rest, reverse=True):
            break
    return best


def pairs_owed(order: Order, lead: Lead, pool: Sequence[Card]) -> int:
    if order.rules.follow == "suit_only" or not lead.pairs:
        return 0
    return min(lead.pairs, len(_pairs_drawn(order, lead, pool, pairs_in(order, pool))))


def simple_follow(order: Order, lead: Lead, hand: Sequence[Card], cost: Callable[[Card], float]) -> Cards:
    """A legal follow that gives up the cards of least `cost`."""
    size = min(len(lead.cards), len(hand))
    pool = order.of_suit(hand, lead.suit)
    chosen: list[Card] = []
    if len(pool) <= size:
        chosen, pool = pool, without(hand, pool)
    elif owed := pairs_owed(order, lead, pool):
        chosen += _cards_of(tractors_owed(order, lead.tractors, pairs_in(order, pool)))
        drawn = _pairs_drawn(order, lead, pool, pairs_in(order, without(pool, chosen)))
        spare = sorted(drawn, key=lambda pair: sum(map(cost, pair.cards)))
        chosen += _cards_of(spare[: owed - len(chosen) // 2])
        pool = without(pool, chosen)
    fillers = sorted(pool, key=cost)
    needed = size - len(chosen)
    play = (*chosen, *fillers[:needed])
    if bomb_strength(order, play) and breach_of(order, lead, play, hand):
        # The cheapest cards happen to make a forbidden bomb; one card of another rank unmakes it.
        play = next(other for card in fillers[needed:] if not bomb_strength(order, other := (*play[:-1], card)))
    return play


def _lengths(units: Sequence[Unit]) -> list[int]:
    return [unit.pairs for unit in units]


def _cards_of(units: Sequence[Unit]) -> Cards:
    return tuple(card for unit in units for card in unit.cards)
