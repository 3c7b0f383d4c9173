"""Calls made with cards (亮主): which are allowed, how strong each is, and what it names."""

from replay.cards import BIG_JOKER, JOKERS, LITTLE_JOKER, PRINTED_SUIT, RANK_OF, SUITS, Cards
from replay.rules.options import Rules

_JOKER_OF_COLOUR = {"S": LITTLE_JOKER, "C": LITTLE_JOKER, "H": BIG_JOKER, "D": BIG_JOKER}


def naming_cards(cards: Cards) -> Cards:
    """A call's cards, less any joker that only goes with level cards."""
    return tuple(card for card in cards if card not in JOKERS) or cards


def suit_called(rules: Rules, cards: Cards) -> str | None:
    """None where calls do not name trump."""
    return PRINTED_SUIT[naming_cards(cards)[0]] if rules.auction == "level_call" else None


def why_no_call(rules: Rules, level: str, cards: Cards) -> str | None:
    """A code for why these cards cannot call, or None if they can."""
    if rules.auction == "joker_call":
        return None if all(card in JOKERS for card in cards) else "joker_call"
    naming = naming_cards(cards)
    if len(set(naming)) > 1:
        return "level_call"
    if naming[0] in JOKERS:
        return None if len(naming) == 2 and rules.no_trump else "level_call"
    jokers = [card for card in cards if card in JOKERS]
    if RANK_OF[naming[0]] != level or (jokers and rules.call_joker == "none"):
        return "level_call"
    if rules.call_joker != "none" and len(jokers) != 1:
        return "needs_joker"
    if rules.call_joker == "same_colour" and jokers != [_JOKER_OF_COLOUR[PRINTED_SUIT[naming[0]]]]:
        return "joker_colour"
    return None


def call_strength(rules: Rules, cards: Cards) -> tuple[int, int]:
    """For cards that can call, a key that is higher for the stronger call."""
    if rules.auction == "joker_call":
        return len(cards), cards.count(BIG_JOKER)
    naming = naming_cards(cards)
    if naming[0] in JOKERS:
        return 2, len(SUITS) + 1 + JOKERS.index(naming[0])
    suit = PRINTED_SUIT[naming[0]]
    is_ranked = len(naming) == 2 and suit in rules.call_suits
    return len(naming), len(SUITS) - rules.call_suits.index(suit) if is_ranked else 0


def may_call_again(rules: Rules, standing: Cards, cards: Cards) -> bool:
    """Whether the standing caller may follow his own call with this one."""
    return rules.own_call == "any" or (
        len(naming_cards(standing)) == 1 and naming_cards(cards) == naming_cards(standing) * 2
    )
