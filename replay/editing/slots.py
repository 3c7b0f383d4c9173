"""The places in a record that can be tapped, and which of its fields holds the cards of each."""

from typing import Literal, NamedTuple, Self, TypeAlias, cast, get_args

from replay.cards import Cards
from replay.editing.exchanges import with_reburied, with_shown
from replay.record.hand import Call, Hand
from replay.record.parts import Play
from replay.rules.seats import SEATS

# `kitty` is the kitty as it was dealt, `attempt` a throw that was sent back, and `gap` a trick without its cards.
# `shown` and `reburied` are the two halves of an exchange.
Kind: TypeAlias = Literal[
    "setup", "auction", "hand", "kitty", "buried", "shown", "reburied", "play", "attempt", "kept", "gap", "totals"
]
Layout: TypeAlias = Literal["held", "deal", "position"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
NO_CARDS: tuple[Cards, ...] = ((),) * len(SEATS)
_FIELD_OF_PLAY = {"play": "cards", "attempt": "attempt", "kept": "kept"}


class Slot(NamedTuple):
    """`entry` is a place in `tricks` or `exchanges`. `again` tells a seat's two plays in a faulty trick apart."""

    kind: Kind
    seat: int = 0
    entry: int = 0
    again: int = 0

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `ValueError`."""
        kind, *numbers = text.split(".")
        seat, entry, again = map(int, numbers)
        if kind not in get_args(Kind) or seat not in (0, *SEATS) or min(entry, again) < 0:
            raise ValueError(text)
        return cls(cast(Kind, kind), seat, entry, again)

    @property
    def in_trick(self) -> bool:
        return self.kind in _FIELD_OF_PLAY

    @property
    def in_exchange(self) -> bool:
        return self.kind in ("shown", "reburied")

    @property
    def is_burial(self) -> bool:
        return self.kind in ("buried", "reburied")


def last_burial(hand: Hand) -> Slot:
    """Where the kitty of the play is written."""
    return Slot("reburied", hand.exchanges[-1].seat, len(hand.exchanges) - 1) if hand.exchanges else Slot("buried")


def layout_of(hand: Hand) -> Layout:
    """The field that takes the seats' cards."""
    return "position" if hand.position else "deal" if hand.deal else "held"


def hands_of(hand: Hand) -> tuple[Cards, ...]:
    layout = hand.deal or hand.position
    return layout.hands if layout else hand.held or NO_CARDS


def with_hands(hand: Hand, hands: tuple[Cards, ...]) -> Hand:
    if layout := hand.deal or hand.position:
        return hand.changed(**{layout_of(hand): layout.changed(hands=hands)})
    return hand.changed(held=hands if any(hands) else None)


def plays_in(hand: Hand, index: int) -> tuple[Play, ...]:
    """None for a gap, or for a trick that is still to come."""
    trick = hand.tricks[index] if index < len(hand.tricks) else ()
    return trick if isinstance(trick, tuple) else ()


def place_of(plays: tuple[Play, ...], slot: Slot) -> int | None:
    """Where the slot's play stands in its trick, if it is there."""
    places = [place for place, play in enumerate(plays) if play.seat == slot.seat]
    return places[slot.again] if slot.again < len(places) else None


def played_by(hand: Hand, seat: int) -> Cards:
    plays = (play for index in range(len(hand.tricks)) for play in plays_in(hand, index))
    return tuple(card for play in plays if play.seat == seat for card in play.cards)


def cards_in(hand: Hand, slot: Slot) -> Cards:
    if slot.in_trick:
        plays = plays_in(hand, slot.entry)
        place = place_of(plays, slot)
        return () if place is None else getattr(plays[place], _FIELD_OF_PLAY[slot.kind]) or ()
    if slot.kind == "hand":
        return hands_of(hand)[slot.seat - 1]
    if slot.kind == "kitty" and hand.deal:
        return hand.deal.kitty or ()
    if slot.kind == "buried":
        return hand.buried or ()
    if slot.in_exchange and slot.entry < len(hand.exchanges):
        exchange = hand.exchanges[slot.entry]
        return exchange.cards if slot.kind == "shown" else exchange.buried or ()
    if slot.kind == "auction":
        return next((call.cards for call in reversed(hand.calls or ()) if call.seat == slot.seat), ())
    return ()


def with_cards(hand: Hand, slot: Slot, cards: Cards) -> Hand:
    """For a slot in a trick, the play must be there already, and must keep a card."""
    if slot.in_trick:
        return _with_cards_in_trick(hand, slot, cards)
    if slot.kind == "hand":
        hands = list(hands_of(hand))
        hands[slot.seat - 1] = cards
        return with_hands(hand, tuple(hands))
    if slot.kind == "kitty" and hand.deal:
        return hand.changed(deal=hand.deal.changed(kitty=cards or None))
    if slot.kind == "buried":
        return hand.changed(buried=cards or None)
    if slot.kind == "shown":
        return with_shown(hand, slot.entry, slot.seat, cards)
    if slot.kind == "reburied":
        return with_reburied(hand, slot.entry, cards)
    if slot.kind == "auction":
        return _with_call(hand, slot.seat, cards)
    raise ValueError(slot)


def _with_cards_in_trick(hand: Hand, slot: Slot, cards: Cards) -> Hand:
    plays = list(plays_in(hand, slot.entry))
    place = place_of(tuple(plays), slot)
    if place is None:
        raise ValueError(slot)
    plays[place] = plays[place].changed(**{_FIELD_OF_PLAY[slot.kind]: cards or None})
    return with_plays(hand, slot.entry, tuple(plays))


def with_plays(hand: Hand, index: int, plays: tuple[Play, ...]) -> Hand:
    """`index` may be one past the last trick."""
    return hand.changed(tricks=(*hand.tricks[:index], plays, *hand.tricks[index + 1 :]))


def _with_call(hand: Hand, seat: int, cards: Cards) -> Hand:
    """Changes the seat's latest call."""
    calls = list(hand.calls or ())
    latest = max(turn for turn, call in enumerate(calls) if call.seat == seat)
    calls[latest : latest + 1] = [Call(seat=seat, cards=cards)] if cards else []
    return hand.changed(calls=calls or None)
