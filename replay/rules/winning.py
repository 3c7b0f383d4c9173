"""Who wins a trick, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.cards import TRUMP, Cards, without
from replay.rules.order import Order
from replay.rules.units import (
    SMALLEST_BOMB,
    Lead,
    Unit,
    bomb_strength,
    joined,
    pairs_in,
    read_lead,
    remaining,
    runs,
    singles,
)


class Taking(NamedTuple):
    """How a trick was won: by the play at index `place`, and with what counts for 抠底."""

    place: int
    pairs: int = 0  # in the lead's largest unit
    size: int = 1  # cards in the lead
    bomb: int = 0  # cards in a winning bomb
    all_trump: bool = True


def taking_of(order: Order, lead: Lead, place: int, cards: Cards) -> Taking:
    """An illegal lead multiplies as a single, whatever was played to it."""
    return Taking(
        place,
        pairs=lead.units[0].pairs if lead.units else 0,
        size=len(lead.cards) if lead.units else 1,
        bomb=len(cards) if lead.kind != "illegal" and bomb_strength(order, cards) else 0,
        all_trump=order.common_suit(cards) == TRUMP,
    )


def beats(order: Order, lead: Lead, cards: Cards, best: Cards) -> bool:
    """Whether a later play takes the trick from the best one so far."""
    if len(cards) == len(best) == len(lead.cards) == 1:
        strength = order.strength[order.suit[best[0]]]
        return strength[cards[0]] > strength[best[0]]
    if lead.kind == "illegal":
        return False
    if len(cards) >= SMALLEST_BOMB or len(best) >= SMALLEST_BOMB:
        bomb, best_bomb = bomb_strength(order, cards), bomb_strength(order, best)
        if bomb or best_bomb:
            return (bomb or (0, 0)) > (best_bomb or (0, 0))
    if len(cards) != len(lead.cards):
        return False
    if lead.kind == "pair" and not order.is_pair(cards):
        return False
    if lead.suit is None:
        return (lead.kind == "pair" or bool(_in_shape(order, lead, cards))) and _suitless_height(
            order, cards
        ) > _suitless_height(order, best)

    suit = order.common_suit(cards)
    is_ruff = suit == TRUMP != lead.suit
    if not is_ruff and (suit != lead.suit or lead.kind == "throw"):
        return False
    units = _in_shape(order, lead, cards)
    if not units:
        return False
    if suit != order.suit[best[0]]:
        return is_ruff
    best_units = _in_shape(order, lead, best)
    if order.rules.throw_compare == "every_unit":
        return all(ours.height > theirs.height for ours, theirs in zip(units, best_units, strict=True))
    if order.rules.throw_compare == "highest_card":
        return max(unit.height for unit in units) > max(unit.height for unit in best_units)
    return units[0].height > best_units[0].height


def winning_place(order: Order, plays: Sequence[Cards]) -> int:
    """The index of the best of a trick's plays."""
    lead, best = read_lead(order, plays[0]), 0
    for place in range(1, len(plays)):
        if beats(order, lead, plays[place], plays[best]):
            best = place
    return best


def winning_reason(order: Order, lead: Lead, plays: Sequence[Cards], winner: int) -> str:
    """A code for why the play at index `winner` is the best of `plays`."""
    cards = plays[winner]
    if lead.kind == "illegal":
        return "illegal_lead"
    if bomb_strength(order, cards):
        return "higher_bomb" if any(bomb_strength(order, other) for other in plays[:winner]) else "bomb"
    if winner == 0:
        heights = sorted(order.height[card] for card in cards)
        equalled = any(
            order.common_suit(other) == lead.suit == TRUMP and sorted(order.height[card] for card in other) == heights
            for other in plays[1:]
        )
        return "first_of_equals" if equalled and lead.kind == "single" else f"unbeaten_{lead.kind}"
    if lead.suit is None:
        return "holds_top_trump" if order.of_suit(cards, TRUMP) else f"higher_{lead.kind}"
    if order.suit[cards[0]] == lead.suit:
        return f"higher_{lead.kind}"
    ruffed = any(
        order.common_suit(other) == TRUMP and beats(order, lead, other, lead.cards) for other in plays[1:winner]
    )
    return "overruff" if ruffed else "ruff"


def _suitless_height(order: Order, cards: Cards) -> tuple[bool, int]:
    trumps = order.of_suit(cards, TRUMP)
    return bool(trumps), max(map(order.height.__getitem__, trumps or cards))


def _in_shape(order: Order, lead: Lead, cards: Cards) -> list[Unit]:
    """The cards as units of the lead's shapes, each as high as it can be; empty if they do not fit."""
    if not lead.pairs:
        return singles(order, cards)
    pairs = pairs_in(order, cards)
    if len(pairs) < lead.pairs:
        return []
    if lead.kind == "pair":
        return pairs
    units = _fit(order, [unit.pairs for unit in lead.units if unit.pairs], pairs)
    if units is None:
        return []
    return units + singles(order, without(cards, (card for unit in units for card in unit.cards)))


def _fit(order: Order, lengths: Sequence[int], pairs: list[Unit]) -> list[Unit] | None:
    if not lengths or lengths[0] == 1:
        return pairs[: len(lengths)]
    for run in runs(order, pairs, lengths[0]):
        rest = _fit(order, lengths[1:], remaining(pairs, run))
        if rest is not None:
            return [joined(run), *rest]
    return None
