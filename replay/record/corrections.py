"""Changes one thing in a record and keeps everything else."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from replay.cards import Card, Cards
from replay.record.hand import Hand
from replay.record.numbering import trick_index, trick_numbers
from replay.record.step import Step
from replay.rules.seats import SEATS


class Spot(NamedTuple):
    """One written card: in a play, among the buried cards, in a starting hand, or in the dealt kitty."""

    card: Card
    kind: Literal["play", "buried", "hand", "kitty"]
    seat: int | None = None
    trick: int | None = None


def spots(hand: Hand) -> Iterator[Spot]:
    for number, trick in zip(trick_numbers(hand), hand.tricks, strict=False):
        if isinstance(trick, tuple):
            yield from (Spot(card, "play", play.seat, number) for play in trick for card in play.cards)
    yield from (Spot(card, "buried") for card in hand.last_buried or ())
    if layout := hand.deal or hand.position:
        yield from (Spot(card, "hand", seat) for seat in SEATS for card in layout.hands[seat - 1])
    yield from (Spot(card, "kitty") for card in (hand.deal and hand.deal.kitty) or ())


def with_play(hand: Hand, trick: int, place: int, seat: int, cards: Cards, attempt: Cards = ()) -> Hand:
    """Replace the play at index `place` of a trick."""
    data = hand.as_data()
    plays = data["tricks"][trick_index(hand, trick)]
    play = plays[place]
    if all(other["seat"] != seat for other in plays):
        for note in data.get("notes", ()):
            if note.get("at") == Step.play(trick, play["seat"]):
                note["at"] = Step.play(trick, seat)
    play.pop("attempt", None)
    play |= {"seat": seat, "cards": cards} | ({"attempt": attempt} if attempt else {})
    return Hand.model_validate(data)


def with_winner(hand: Hand, trick: int, seat: int | None) -> Hand:
    """Say who won a trick whose plays are told, or with None, stop saying so."""
    data = hand.as_data()
    for play in data["tricks"][trick_index(hand, trick)]:
        play.pop("won", None)
        if play["seat"] == seat:
            play["won"] = True
    return Hand.model_validate(data)


def with_gap(hand: Hand, trick: int, **changes: object) -> Hand:
    """Change fields of the forgotten stretch or missed trick that holds this trick number. None removes one."""
    tricks = list(hand.tricks)
    gap = tricks[trick_index(hand, trick)]
    assert not isinstance(gap, tuple)
    tricks[trick_index(hand, trick)] = gap.changed(**changes)
    return hand.changed(tricks=tricks)


def with_card(hand: Hand, spot: Spot, card: Card) -> Hand:
    data = hand.as_data()
    _rewrite(hand, data, spot, card)
    return Hand.model_validate(data)


def with_swap(hand: Hand, first: Spot, second: Spot, banker: int | None) -> Hand:
    """Two cards change places. If that moves played cards between seats, the starting hands follow."""
    data = hand.as_data()
    changes = [(first, second.card), (second, first.card)]
    sources = [_dealt_as(hand, spot, banker) for spot in (first, second)]
    if (first.seat or banker) != (second.seat or banker) and sources[0] and sources[1]:
        changes += [(sources[0], second.card), (sources[1], first.card)]
    for spot, card in changes:
        _rewrite(hand, data, spot, card)
    return Hand.model_validate(data)


def _dealt_as(hand: Hand, spot: Spot, banker: int | None) -> Spot | None:
    """Where a played or buried card stands in the deal or position, if its seat really had it."""
    if spot.kind not in ("play", "buried") or (hand.exchanges and hand.deal):
        return None
    if spot.kind == "buried" and hand.position:
        return spot._replace(kind="kitty")
    owner = spot.seat or banker
    places = [Spot(spot.card, "hand", owner), *([Spot(spot.card, "kitty")] if owner == banker else [])]
    written = set(spots(hand))
    return next((place for place in places if place in written), None)


def _rewrite(hand: Hand, data: dict[str, Any], spot: Spot, card: Card) -> None:
    layout = data.get("deal") or data.get("position") or {}
    if spot.kind == "play" and spot.trick:
        plays = data["tricks"][trick_index(hand, spot.trick)]
        play = next(play for play in plays if play["seat"] == spot.seat and spot.card in play["cards"])
        lists = [play["cards"], play.get("attempt") or []]
    elif spot.kind == "hand" and spot.seat:
        lists = [layout["hands"][spot.seat - 1]]
    else:
        lists = [
            (data.get("exchanges") or [data])[-1]["buried"] if spot.kind == "buried" else layout.get("kitty") or []
        ]
    for cards in lists:
        if spot.card in cards:
            cards[cards.index(spot.card)] = card
