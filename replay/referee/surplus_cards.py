"""Finds a card that was entered once too often, and the cards that it may stand for."""

from typing import NamedTuple

from replay.cards import Card, Cards, is_named, without
from replay.record.corrections import Spot, spots
from replay.record.hand import Hand
from replay.rules.options import Rules


class Surplus(NamedTuple):
    card: Card
    copies: tuple[Spot, ...]
    missing: Cards


def surpluses(hand: Hand, rules: Rules) -> list[Surplus]:
    """The starting hands are counted first, since the plays are then measured against them."""
    written = [spot for spot in spots(hand) if is_named(spot.card)]
    at_start = ("hand", "kitty", "buried") if hand.position else ("hand", "kitty")
    for kinds in (at_start, ("play", "buried")):
        group = [spot for spot in written if spot.kind in kinds]
        cards = [spot.card for spot in group]
        supply = (
            [spot.card for spot in written if spot.kind in at_start]
            if hand.position and "play" in kinds
            else rules.deck
        )
        if extra := dict.fromkeys(without(cards, rules.deck)):
            missing = tuple(without(supply, cards))
            return [Surplus(card, tuple(spot for spot in group if spot.card == card), missing) for card in extra]
    return []
