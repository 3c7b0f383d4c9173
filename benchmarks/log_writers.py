"""A generated hand as other programs would log it. The tests use these too."""

from collections.abc import Iterator, Sequence
from typing import Any

from replay.cards import BIG_JOKER, JOKERS, SUIT_SYMBOLS, Card, points
from replay.record.hand import Hand
from replay.record.parts import Play
from replay.referee.judge import judge
from replay.rules.seats import SEATS

_BOTZONE_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


def played_tricks(hand: Hand) -> list[tuple[Play, ...]]:
    return [trick for trick in hand.tricks if isinstance(trick, tuple)]


def chat_cards(cards: Sequence[Card]) -> str:
    return "".join(
        "HJ" if card == BIG_JOKER else card if card in JOKERS else card[1:] + SUIT_SYMBOLS[card[0]] for card in cards
    )


def chat_log(hand: Hand, names: Sequence[str] = ("甲", "乙", "丙", "丁")) -> list[str]:
    """The lines of rbtying/shengji's chat pane for a whole hand with no failed throw."""
    return [f"GAME: {event}" for event in _chat_events(hand, dict(zip(SEATS, names, strict=True)))]


def _chat_events(hand: Hand, names: dict[int, str]) -> Iterator[str]:
    judgement, tricks = judge(hand), played_tricks(hand)
    assert hand.banker and hand.buried
    yield f"{names[1]} started the game"
    for call in hand.calls or ():
        yield f"{names[call.seat]} bid {chat_cards(call.cards)}"
    for trick, winner in zip(tricks, judgement.winners, strict=True):
        assert winner
        yield from (f"{names[play.seat]} played {chat_cards(play.cards)}" for play in trick)
        taken = sum(points(play.cards) for play in trick)
        if trick is tricks[-1] and points(hand.buried):
            multiplier = 2 * len(trick[0].cards)
            taken += multiplier * points(hand.buried)
            attached = f"are attached to the last trick, with a multiplier of {multiplier}"
            yield f"{points(hand.buried)} points were buried and {attached}"
        ending = f" and gets {taken} points" if taken else ", but gets no points :("
        yield f"{names[winner]} wins the trick{ending}"
    held = judgement.score.winner == "banker"
    result = "won, opposing team only collected" if held else "lost, opposing team collected"
    yield f"Landlord team {result} {judgement.score.defender_total} points"
    yield f"{names[(hand.banker + (1 if held else 0)) % len(SEATS) + 1]} will start the next game"


def botzone_log(hand: Hand, suits: str = "HDSC") -> dict[str, Any]:
    """`suits` is the judge's order. The two copies of a card share a number, which the reader does not mind."""
    judgement = judge(hand)
    assert hand.deal and hand.deal.kitty and hand.banker and hand.buried and hand.trump

    def ids(cards: Sequence[Card]) -> list[int]:
        return [
            52 + JOKERS.index(card)
            if card in JOKERS
            else 54 + 4 * _BOTZONE_RANKS.index(card[1:]) + suits.index(card[0])
            for card in cards
        ]

    banking = {"major": hand.trump[0].lower(), "banker": hand.banker - 1}
    log: list[dict[str, Any]] = []
    shown: list[int] = []

    def move(seat: int, stage: str, cards: Sequence[Card], attempt: Sequence[Card] | None = None) -> None:
        request = {"stage": stage, "global": {"banking": banking}}
        output = {"command": "request", "content": {str(seat - 1): request}, "display": {"event": {"poker": shown[:]}}}
        log.extend([{"output": output}, {str(seat - 1): {"response": ids(attempt or cards)}}])
        shown[:] = ids(cards)

    for seat in SEATS:
        move(seat, "deal", ())
    for call in hand.calls or ():
        move(call.seat, "deal", call.cards)
    move(hand.banker, "cover", hand.buried)
    for trick in played_tricks(hand):
        for play in trick:
            move(play.seat, "play", play.cards, play.attempt)
    if judgement.complete:
        winning_parity = hand.banker % 2 if judgement.score.winner == "banker" else 1 - hand.banker % 2
        scores = {str(seat - 1): int(seat % 2 == winning_parity) for seat in SEATS}
        log.append({"output": {"command": "finish", "content": scores, "display": {"event": {"poker": shown}}}})
    setup = {
        "allocation": [ids(dealt) for dealt in hand.deal.hands],
        "publiccard": ids(hand.deal.kitty),
        "level": "0" if hand.level == "10" else hand.level,
    }
    return {"log": log, "initdata": setup}
