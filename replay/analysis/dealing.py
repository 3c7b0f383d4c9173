"""Generates whole legal hands from a seed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from replay.analysis.policy import plain_play
from replay.cards import JOKERS, POINTS, PRINTED_SUIT, RANK_OF, RANKS, SUITS, TRUMP, Card, Cards, without
from replay.record.hand import Hand
from replay.record.parts import Play
from replay.referee.positions import positions, table_at
from replay.referee.table import Table
from replay.rules.calling import call_strength, suit_called, why_no_call
from replay.rules.options import Rules
from replay.rules.order import Order, order_for
from replay.rules.presets import rules_for
from replay.rules.seats import COMPASS, SEATS, SEATS_AFTER
from replay.rules.throws import remainders, stoppers
from replay.rules.units import read_lead

GENERATED = "generated"


def generated_hand(game: str, seed: int, overrides: Mapping[str, Any] | None = None) -> Hand:
    """Dealt, bid and played to the end by the plain policy. The same seed gives the same hand."""
    rng = Random(f"{game} {seed}")
    record, table = dealt(game, rng, overrides)
    last_burial = record.get("exchanges", [record])[-1]
    table.burier = last_burial.get("seat", table.banker)
    while not table.over:
        table.play(plain_play(table, last_burial["buried"], rng))
    tricks = [
        [{"seat": seat, "cards": cards} for seat, cards in zip(trick.seats, trick.plays, strict=True)]
        for trick in table.tricks
    ]
    return Hand.model_validate({"id": f"{GENERATED}-{game}-{seed}", "tags": [GENERATED], **record, "tricks": tricks})


def dealt(game: str, rng: Random, overrides: Mapping[str, Any] | None = None) -> tuple[dict[str, Any], Table]:
    """A record's fields up to the burial, and the table at the first lead."""
    rules = rules_for(game, overrides)
    deck = rng.sample(rules.deck, len(rules.deck))
    size = rules.hand_size
    hands, kitty = {seat: deck[(seat - 1) * size : seat * size] for seat in SEATS}, deck[4 * size :]
    level = rng.choice([rank for rank in RANKS if rank not in rules.removed_ranks]) if rules.has_level else "2"
    record: dict[str, Any] = {"game": game, "players": COMPASS, "dealer": rng.choice(SEATS)}
    record |= ({"rules": dict(overrides)} if overrides else {}) | ({"level": level} if rules.has_level else {})
    record |= (
        _bidding(rules, hands, record["dealer"], rng) if rules.auction == "bids" else _calling(rules, hands, level)
    )

    banker = record["banker"]
    named_from = hands[banker] + (kitty if rules.trump_named == "after_kitty" else [])
    order = order_for(rules, record.setdefault("trump", longest_suit(named_from)), level)
    record["deal"] = {"hands": [order.sorted(hands[seat]) for seat in SEATS], "kitty": order.sorted(kitty)}
    record["buried"] = plain_burial(order, hands[banker] + kitty)
    hands[banker] = without(hands[banker] + kitty, record["buried"])
    if rules.kitty_exchange and record.get("calls"):
        order = _exchanged(record, rules, hands, order)
    return record, Table(order, banker, hands, banker)


def longest_suit(cards: Sequence[Card]) -> str:
    return max(SUITS, key=Counter(PRINTED_SUIT[card] for card in cards).__getitem__)


def trump_strength(order: Order, cards: Sequence[Card]) -> int:
    """For their number and their height together."""
    return sum(8 + order.height[card] for card in order.of_suit(cards, TRUMP))


def plain_burial(order: Order, cards: Sequence[Card], point_cost: float = 0.2) -> Cards:
    """Low cards from short side suits. A negative `point_cost` buries point cards first."""
    lengths, copies = Counter(order.suit[card] for card in cards), Counter(cards)

    def worth(card: Card) -> float:
        keep = 100 * (order.suit[card] == TRUMP) + 10 * (RANK_OF[card] == "A") + 5 * (copies[card] > 1)
        return keep + order.height[card] / 2 + lengths[order.suit[card]] + point_cost * POINTS[card]

    return order.sorted(sorted(order.sorted(cards), key=worth)[: order.rules.kitty])


def _bidding(rules: Rules, hands: Mapping[int, Sequence[Card]], dealer: int, rng: Random) -> dict[str, Any]:
    """The seat with the best trumps ends up as banker, sometimes over another's bid."""

    def strength(seat: int) -> int:
        return trump_strength(order_for(rules, longest_suit(hands[seat])), hands[seat])

    rival, banker = sorted(SEATS, key=strength)[2:]
    turns = (dealer, *SEATS_AFTER[dealer])
    place = rng.randrange(min(len(rules.bids), 5))
    spoken: dict[int, int | str] = dict.fromkeys(turns, "pass")
    spoken[banker] = rules.bids[place]
    last_word = []
    if place and turns.index(rival) < turns.index(banker):
        spoken[rival] = rules.bids[place - 1]
        last_word = [(rival, "pass")]
    bids = [{"seat": seat, "bid": bid} for seat, bid in (*spoken.items(), *last_word)]
    return {"bids": bids, "banker": banker, "bid": rules.bids[place]}


def _calling(rules: Rules, hands: Mapping[int, Sequence[Card]], level: str) -> dict[str, Any]:
    """The strongest call wins. Where the kitty can be exchanged, the weakest banks, and the others come later."""
    calls = _possible_calls(rules, hands, level)
    if not calls:
        return {"calls": [], "banker": SEATS[0]}
    _, banker, cards = calls[0] if rules.kitty_exchange else calls[-1]
    trump = suit_called(rules, cards)
    return {"calls": [{"seat": banker, "cards": cards}], "banker": banker} | ({"trump": trump} if trump else {})


def _possible_calls(
    rules: Rules, hands: Mapping[int, Sequence[Card]], level: str
) -> list[tuple[tuple[int, int], int, Cards]]:
    """The strength, seat and cards of each, weakest first."""
    calls = []
    for seat, hand in hands.items():
        jokers = tuple(card for card in hand if card in JOKERS)
        naming = tuple(card for card in hand if card == longest_suit(hand) + level)
        ways = [jokers] if rules.auction == "joker_call" else [naming, *((joker, *naming) for joker in jokers)]
        allowed = [cards for cards in ways if cards and not why_no_call(rules, level, cards)]
        calls += [(call_strength(rules, cards), seat, cards) for cards in allowed[:1]]
    return sorted(calls)


def _exchanged(record: dict[str, Any], rules: Rules, hands: dict[int, list[Card]], order: Order) -> Order:
    """Whoever can overcall takes the kitty. Changes the record and the hands, and returns the last call's order."""
    standing, kitty = record["calls"][-1], record["buried"]
    for strength, seat, cards in _possible_calls(rules, hands, order.level):
        if (
            seat == standing["seat"]
            or strength <= call_strength(rules, standing["cards"])
            or without(cards, hands[seat])
        ):
            continue
        order = order_for(rules, suit_called(rules, cards) or order.trump, order.level)
        taken = [*hands[seat], *kitty]
        kitty = plain_burial(order, taken)
        hands[seat] = without(taken, kitty)
        standing = {"seat": seat, "cards": cards, "buried": kitty}
        record["exchanges"] = [*record.get("exchanges", ()), standing]
        record["trump"] = order.trump
    return order


def as_it_stands(table: Table, cards: Cards) -> Play:
    """For the seat in turn, with all four hands known. A throw that can be stopped is sent back."""
    seat, lead = table.waiting[0], None if table.lead else read_lead(table.order, cards)
    if lead and lead.kind == "throw" and (found := stoppers(table.order, lead, table.others(seat))):
        return Play(seat=seat, cards=remainders(table.order, lead, found)[0].cards, attempt=cards)
    return Play(seat=seat, cards=cards)


def with_play(hand: Hand, cards: Cards) -> Hand:
    table = table_at(positions(hand)[-1])
    play = as_it_stands(table, cards)
    if not table.lead:
        return hand.changed(tricks=(*hand.tricks, (play,)))
    *earlier, open_trick = hand.tricks
    assert isinstance(open_trick, tuple)
    return hand.changed(tricks=(*earlier, (*open_trick, play)))


def with_a_slip(hand: Hand, rng: Random) -> Hand:
    """Two of one seat's single cards change places, which usually breaks a rule."""
    data, seat = hand.as_data(), rng.choice(SEATS)
    plays = [play for trick in data["tricks"] for play in trick if play["seat"] == seat and len(play["cards"]) == 1]
    if len(plays) > 1:
        first, second = rng.sample(plays, 2)
        first["cards"], second["cards"] = second["cards"], first["cards"]
    return Hand.model_validate(data)
