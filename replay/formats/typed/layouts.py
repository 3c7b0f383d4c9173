"""The lines that list a seat's cards: a deal, an ending, or only what is known."""

from collections.abc import Mapping, Sequence
from typing import Any

from replay.cards import Card, Cards, is_named, without
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.referee.auction import judge_auction
from replay.rules.presets import rules_for
from replay.rules.seats import SEATS

Listed = Mapping[int, Sequence[Card] | None]


def by_seat(listed: Listed) -> list[Sequence[Card]]:
    return [listed.get(seat) or [] for seat in SEATS]


def is_whole_layout(hands: Listed, start: Mapping[str, Any]) -> bool:
    """Four hands are a deal, and a leader makes them an ending. Fewer are cards that the seats held."""
    return bool(start) or len(hands) == len(SEATS)


def whole_layout(hands: Listed, start: Mapping[str, Any], dealt_kitty: Sequence[Card] | None) -> dict[str, Any]:
    if lacking := [seat for seat in SEATS if seat not in hands]:
        raise RecordError(Problem("needs_hand", seat=seat, path="deal") for seat in lacking)
    if start and dealt_kitty is not None:
        raise refusal("deal_and_position", path="dealt_kitty")
    if start:
        return {"position": {"hands": by_seat(hands), **start}}
    return {"deal": {"hands": by_seat(hands)} | ({} if dealt_kitty is None else {"kitty": dealt_kitty})}


def with_held(hand: Hand, hands: Listed, dealt_kitty: Sequence[Card] | None, warnings: list[Problem]) -> Hand:
    """`held` is what a seat had after the burial, but a banker may list what he was dealt, or that with the kitty."""
    rules = rules_for(hand.game, hand.rules)
    banker = judge_auction(hand, rules, []).banker
    held = [list(cards) for cards in hand.held or by_seat({})]
    for seat, cards in hands.items():
        if held[seat - 1]:
            raise refusal("repeated_field", path="hand", seat=seat, text="held")
        held[seat - 1] = list(cards or ())
    if banker is None:
        if dealt_kitty:
            raise refusal("needs_banker", path="dealt_kitty")
        return hand.changed(held=held)

    listed, buried = held[banker - 1], hand.buried or ()
    if dealt_kitty or (banker in hands and len(listed) == rules.hand_size + rules.kitty):
        if len(listed) <= rules.hand_size:
            listed += dealt_kitty or ()
        held[banker - 1] = _after_the_burial(listed, hand.buried, rules.hand_size + rules.kitty, banker)
    elif banker in hands and (both := [card for card in buried if card in listed]):
        if without([*listed, *filter(is_named, buried)], rules.deck):
            held[banker - 1] = without(listed, buried)  # the deck has no more copies, so this is the hand as dealt
        else:
            warnings.append(Problem("held_and_buried", {"cards": both}, path="hand", seat=banker))
    return hand.changed(held=held)


def _after_the_burial(cards: list[Card], buried: Cards | None, all_of_them: int, banker: int) -> list[Card]:
    if not buried or not all(map(is_named, buried)):
        raise refusal("held_needs_burial", path="hand", seat=banker)
    if len(cards) == all_of_them and (strays := without(buried, cards)):
        raise refusal("not_held", path="buried", seat=banker, card=strays[0])
    return without(cards, buried)
