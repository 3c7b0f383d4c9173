"""Which card of the record a told card is. A bare rank or "a small one" takes its suit from the verb and the lead."""

from collections import Counter
from collections.abc import Sequence

from replay.cards import ANY_CARD, DISCARD, JOKERS, NO_TRUMP, POINTS, SMALL_CARD, SUITS, TRUMP, Card, Cards
from replay.formats.messages.events import ToldPlay
from replay.formats.messages.piles import Told
from replay.rules.order import Order
from replay.rules.vague import sure_suit, trick_choices


def cards_meant(order: Order, cards: Sequence[Told], usual_suit: str | None = None) -> Cards:
    """`usual_suit` is that of a card whose suit was not told."""
    copies = Counter((card.suit, card.rank) for card in cards)
    meant = [_card(order, card, usual_suit, copies[card.suit, card.rank]) for card in cards]
    for card, count in Counter(meant).items():
        is_every_copy = card.startswith(ANY_CARD) and card != ANY_CARD and count == len(SUITS) * order.rules.decks
        if is_every_copy:  # 四个2, in one deck
            every_suit = [suit + card[1:] for suit in SUITS] * order.rules.decks
            meant = [*every_suit, *(other for other in meant if other != card)]
    return tuple(meant)


def _card(order: Order, card: Told, usual_suit: str | None, copies: int) -> Card:
    if card.rank in JOKERS:
        return card.rank
    suit = card.suit or usual_suit
    if card.rank is None:
        suit = TRUMP if suit == order.trump else suit
        return (suit or "") + (SMALL_CARD if card.small else ANY_CARD)
    if suit in SUITS and card.suit:
        return suit + card.rank
    # A 2 that is always a trump has four suits to come from; only 主2 names one.
    is_always_trump = card.suit is None and card.rank in order.trump_ranks
    printed = order.trump if suit == TRUMP else suit
    if printed in (None, DISCARD, NO_TRUMP) or is_always_trump or copies > order.rules.decks:
        return ANY_CARD + card.rank
    return f"{printed}{card.rank}"


def points_told(card: Card) -> int:
    """The points that a card is known to be worth: some king is worth 10, and some club nothing."""
    return POINTS.get(SUITS[0] + card[1:], 0) if card not in JOKERS else 0


def led_suit(order: Order, lead: Cards) -> str | None:
    return sure_suit(order, trick_choices(order, [lead])[0])


def lead_meant(order: Order, told: ToldPlay, followers_play: int) -> Cards:
    """A lead with no number, like 调主, has as many cards as its followers play."""
    usual_suit = TRUMP if told.says("draws") else None
    cards = told.pile.cards or (told.pile.fill or Told(),) * followers_play
    return cards_meant(order, cards, usual_suit)


def follow_meant(order: Order, told: ToldPlay, lead: Cards) -> Cards:
    """Made up to the size of the lead with cards as vague as need be."""
    led = led_suit(order, lead)
    cannot_follow = told.says("withheld") or led in told.voids or "" in told.voids
    cannot_ruff = led == TRUMP or TRUMP in told.voids
    if told.says("ruffs"):
        suit: str | None = TRUMP
    elif told.says("discards") or (cannot_follow and cannot_ruff):
        suit = DISCARD
    else:
        suit = None if cannot_follow else led
    # Only a verb, a rank or "small" says that a card was of the suit led.
    says_which_suit = told.says("follows", "discards", "ruffs", "small") or cannot_follow
    named = [card if card.suit or card.rank or says_which_suit else card._replace(suit="") for card in told.pile.cards]
    cards = cards_meant(order, [card for card in named if card.suit != ""], suit)
    cards += tuple(SMALL_CARD if card.small else ANY_CARD for card in named if card.suit == "")
    missing = len(lead) - len(cards)
    if told.pile.cards and not told.pile.fill:
        return cards + (ANY_CARD,) * missing
    fill = told.pile.fill or Told()
    if fill.suit is None and not says_which_suit:
        return cards + (SMALL_CARD if fill.small and led != TRUMP else ANY_CARD,) * missing
    return cards + cards_meant(order, [fill] * missing, suit)
