"""Follows the kitty from the banker through each exchange (炒地皮), to the cards with which play begins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeGuard

from replay.cards import Card, Cards, all_named, is_named, without
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.numbering import trick_numbers
from replay.rules.options import Rules
from replay.rules.seats import SEATS


class Burial(NamedTuple):
    """`turn` is 0 for the banker's own, and then counts the exchanges. Cards that are not recorded are None."""

    turn: int
    seat: int
    shown: Cards
    taken: Cards | None
    buried: Cards | None
    count_taken: int

    @property
    def count_buried(self) -> int:
        return self.count_taken if self.buried is None else len(self.buried)


class _GoneRound(NamedTuple):
    """Cards that a seat had before a burial that nobody saw. They are in the kitty, or with one of these seats."""

    cards: list[Card]
    seats: set[int]


class Held(NamedTuple):
    """By seat: the cards that it surely has, and all that it can have."""

    least: dict[int, list[Card]]
    most: dict[int, list[Card]]
    gone_round: Sequence[_GoneRound] = ()


def burials(hand: Hand, rules: Rules, banker: int) -> list[Burial]:
    dealt_kitty = hand.deal.kitty_in(rules.deck) if hand.deal else None
    found = [Burial(0, banker, (), dealt_kitty, hand.buried, rules.kitty)]
    for turn, exchange in enumerate(hand.exchanges, 1):
        before = found[-1]
        found.append(Burial(turn, exchange.seat, exchange.cards, before.buried, exchange.buried, before.count_buried))
    return found


def miscounted_burials(hand: Hand, rules: Rules, banker: int) -> list[Burial]:
    if not hand.exchanges and (hand.buried is None or len(hand.buried) == rules.kitty):
        return []  # most hands
    return [burial for burial in burials(hand, rules, banker) if burial.count_buried != burial.count_taken]


def last_to_bury(hand: Hand, banker: int) -> int:
    """The one seat that knows the kitty."""
    return hand.exchanges[-1].seat if hand.exchanges else banker


def held_after_each(hand: Hand, rules: Rules, banker: int) -> Iterator[Held]:
    """After each burial. Raises `RecordError` for a card that a seat showed or buried and cannot have had."""
    least, most, _ = _as_dealt(hand, rules)
    may_be_buried: Sequence[Card] = rules.deck
    gone_round: list[_GoneRound] = []
    for burial in burials(hand, rules, banker):
        seat, taken, buried = burial.seat, burial.taken, burial.buried
        path = f"exchanges[{burial.turn}]" if burial.turn else "buried"
        elsewhere = [card for other in SEATS if other != seat for card in least[other]]
        known_taken = _named(taken)
        _check_held(burial.shown, most[seat], without(rules.deck, [*elsewhere, *known_taken]), path, seat)
        for cards, seats in gone_round:
            if seat not in seats:
                _check_held(burial.shown, rules.deck, without(rules.deck, cards), path, seat)
            seats.add(seat)

        surely = [*least[seat], *without(burial.shown, least[seat]), *known_taken]
        possibly = [*most[seat], *(taken if _is_known(taken) else may_be_buried)]
        _check_held(_named(buried), possibly, without(rules.deck, elsewhere), path, seat)

        may_be_buried = possibly
        if not _is_known(buried):
            gone_round.append(_GoneRound(surely, {seat}))
        least = least | {seat: without(surely, buried) if _is_known(buried) else []}
        most = most | {seat: list((Counter(possibly) & Counter(rules.deck)).elements())}
        most[seat] = without(most[seat], _named(buried))
        yield Held(least, most, gone_round)


def held_at_start(hand: Hand, rules: Rules, banker: int) -> Held:
    *_, last = held_after_each(hand, rules, banker)
    return last


def check_exchanges(hand: Hand, rules: Rules, banker: int) -> None:
    """Raises `RecordError` for a card that is shown, buried or played where it cannot have got to."""
    for cards, seats in held_at_start(hand, rules, banker).gone_round:
        spare = without(rules.deck, cards)
        for number, trick in zip(trick_numbers(hand), hand.tricks, strict=False):
            for play in trick if isinstance(trick, tuple) else ():
                played = () if play.seat in seats else _named(play.cards)
                if missing := [card for card in without(played, spare) if card in cards]:
                    raise refusal("not_held", trick=number, seat=play.seat, card=missing[0])
                spare = without(spare, played)


def _as_dealt(hand: Hand, rules: Rules) -> Held:
    if hand.deal:
        hands = {seat: list(cards) for seat, cards in zip(SEATS, hand.deal.hands, strict=True)}
        return Held(hands, hands)
    called: dict[int, list[Card]] = {seat: [] for seat in SEATS}
    for call in hand.calls or ():
        called[call.seat] += without(call.cards, called[call.seat])
    return Held(called, {seat: list(rules.deck) for seat in SEATS})


def _named(cards: Cards | None) -> Cards:
    return tuple(filter(is_named, cards or ()))


def _is_known(cards: Cards | None) -> TypeGuard[Cards]:
    return cards is not None and all_named(cards)


def _check_held(cards: Cards, possible: Sequence[Card], spare: Sequence[Card], path: str, seat: int) -> None:
    if missing := without(cards, possible) or without(cards, spare):
        raise refusal("not_held", path=path, seat=seat, card=missing[0])
