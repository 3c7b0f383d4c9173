"""Names the facts of a record that cannot all be true."""

from collections.abc import Sequence
from typing import Any

from replay.cards import ANY_CARD, RANK_OF, SMALL_CARD, Card, is_named
from replay.problems import RecordError, refusal
from replay.referee.memory.outline import Outline
from replay.referee.memory.slots import KITTY, Holding, Slot, holdings_of
from replay.rules.order import Order
from replay.rules.vague import Choices, cards_of_suit, choices_for, suits_in


def _at(outline: Outline, slot: Slot, code: str, **facts: Any) -> RecordError:
    if slot.stretch is not None:
        return refusal(code, trick=outline.stretches[slot.stretch].number, seat=slot.seat, **facts)
    return refusal(code, path="buried" if slot.seat == KITTY else "tricks", **facts)


def _at_holding(outline: Outline, holding: Holding, code: str, **facts: Any) -> RecordError:
    for index, stretch in enumerate(outline.stretches):
        for play in stretch.plays:
            stated = {index: play.attempt, index + 1: play.kept}
            if play.seat == holding.seat and stated.get(holding.since) == holding.cards:
                return refusal(code, trick=stretch.number, seat=holding.seat, **facts)
    hand = outline.hand
    path = "held" if hand.held else "position" if hand.position else "deal" if hand.deal else "calls"
    return refusal(code, path=path, seat=holding.seat, **facts)


def no_such_card(outline: Outline, order: Order, slot: Slot) -> RecordError:
    if not choices_for(order, slot.told):
        return _at(outline, slot, "not_in_deck", card=slot.told)
    return _at(outline, slot, "none_so_small" if slot.told.endswith(SMALL_CARD) else "card_ruled_out", card=slot.told)


def card_ruled_out(outline: Outline, slot: Slot) -> RecordError:
    if slot.stretch is None and slot.seat != KITTY:
        return refusal("hand_ruled_out", seat=slot.seat, path="tricks")
    return _at(outline, slot, "card_ruled_out", card=slot.told)


def held_twice(outline: Outline, card: Card, holding: Holding, holders: Sequence[Holding]) -> RecordError:
    decks = outline.rules.decks
    if others := [other.seat for other in holders if other.seat != holding.seat]:
        return _at_holding(outline, holding, "held_by_another", card=card, holder_seat=others[0], due=decks)
    return _at_holding(outline, holding, "too_many_copies" if holders else "not_in_deck", card=card, due=decks)


def copy_taken(outline: Outline, slot: Slot, holders: Sequence[Holding]) -> RecordError:
    """A named card for which no copy is left."""
    card, decks = slot.told, outline.rules.decks
    if others := [holding.seat for holding in holders if holding.seat != slot.seat]:
        return _at(outline, slot, "held_by_another", card=card, holder_seat=others[0], due=decks)
    if slot.stretch is not None and any(holding.since > slot.stretch for holding in holders):
        return _at(outline, slot, "played_but_kept", card=card, due=decks)
    return _at(outline, slot, "too_many_copies", card=card, due=decks)


def never_played(outline: Outline, card: Card, holding: Holding) -> RecordError:
    return _at_holding(outline, holding, "never_played", card=card)


def too_few_cards(
    outline: Outline, order: Order, slot: Slot, rivals: Sequence[Slot], homeless: Sequence[tuple[Card, Holding | None]]
) -> RecordError:
    """`slot` and its `rivals` need one more card than they can have, so that some others have no slot at all."""
    if fault := _not_in_a_whole_hand(outline, order):
        return fault
    if slot.told != ANY_CARD:
        return _too_many_of_a_kind(outline, order, slot, rivals)
    card, holding = homeless[0]
    if holding is None:
        return refusal("card_nowhere", path="tricks", card=card)
    return never_played(outline, card, holding)


def _played(outline: Outline, seat: int) -> list[tuple[int, Card]]:
    return [
        (stretch.number, card)
        for stretch in outline.stretches
        for play in stretch.plays
        if play.seat == seat
        for card in play.cards
    ]


def _not_in_a_whole_hand(outline: Outline, order: Order) -> RecordError | None:
    """The first card of a kind that a seat plays more often than its whole hand has it."""
    for holding in holdings_of(outline):
        if holding.since or holding.or_in or len(holding.cards) < outline.sizes[holding.seat]:
            continue
        played: list[Choices] = []
        for number, told in _played(outline, holding.seat):
            choices = choices_for(order, told)
            played.append(choices)
            if sum(earlier <= choices for earlier in played) > sum(card in choices for card in holding.cards):
                code = "not_held" if is_named(told) else "not_held_so_often"
                return refusal(code, trick=number, seat=holding.seat, card=told)
    return None


def _too_many_of_a_kind(outline: Outline, order: Order, slot: Slot, rivals: Sequence[Slot]) -> RecordError:
    choices = choices_for(order, slot.told)
    told = [card for seat in outline.sizes for _, card in _played(outline, seat)] + list(outline.hand.last_buried or ())
    if len(suits := suits_in(order, choices)) == 1:
        suit_cards = cards_of_suit(order, min(suits))
        count = sum(choices_for(order, card) <= suit_cards for card in told)
        if count > (due := len(suit_cards) * order.rules.decks):
            return _at(outline, slot, "too_many_of_suit", suit=min(suits), count=count, due=due)
    ranks = {RANK_OF[card] for card in choices}
    count = sum(choices_for(order, card) <= choices for card in told)
    if len(ranks) == 1 and count > (due := len(choices) * order.rules.decks):
        return _at(outline, slot, "too_many_of_rank", rank=min(ranks), count=count, due=due)
    kinds = tuple(dict.fromkeys(other.told for other in (slot, *rivals)))
    return _at(outline, slot, "too_few_left", cards=kinds, count=len(rivals) + 1, due=len(rivals))
