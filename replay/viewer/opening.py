"""The frames before the first card is played: the deal, the auction and the kitty."""

from collections.abc import Iterator

from replay.cards import NO_TRUMP
from replay.record.step import Step
from replay.referee.judge import Judgement
from replay.referee.positions import Position
from replay.rules.order import order_for
from replay.rules.seats import SEATS
from replay.viewer.held import hands_at, held
from replay.viewer.messages import Frame
from replay.wording.words import Words


def opening_frames(judgement: Judgement, start: Position | None, words: Words) -> list[Frame]:
    """`start` is the position before the first lead, if the record gets that far."""
    hand = judgement.hand
    deal = _deal(judgement, start, words)
    if start and not (hand.deal or hand.bids or hand.calls):
        return [_without_auction(deal, judgement, start, words)]
    frames = [deal, *_auction(deal, judgement, words)]
    if start and judgement.contract.banker:
        contracted = deal | {"named": True, "hands": hands_at(start)}
        if not hand.position:
            frames.append(_kitty_taken(contracted, judgement, start, judgement.contract.banker, words))
        buried = buried_cards(judgement)
        text = words("step.buries", seat=judgement.contract.banker, count=len(buried.split()))
        frames.append(contracted | {"at": Step.BURIAL, "kitty": buried, "turn": start.turn, "text": text})
    return frames


def _deal(judgement: Judgement, start: Position | None, words: Words) -> Frame:
    hand, rules, contract = judgement.hand, judgement.rules, judgement.contract
    order = judgement.order if hand.position else order_for(rules, NO_TRUMP, contract.level)
    if layout := hand.deal or hand.position:
        hands = [held(order, cards) for cards in layout.hands]
    else:
        # The banker's later cards may have come from the kitty.
        proved = [start.hands[seat - 1] if start and seat != contract.banker else () for seat in SEATS]
        hands = [held(order, cards, rules.hand_size) for cards in proved]
    kitty = hand.deal.kitty_in(rules.deck) if hand.deal else ()
    return {
        "at": Step.START,
        "hands": hands,
        "points": hand.position.defender_points if hand.position else 0,
        "kitty": held(order, kitty, rules.kitty),
        "text": words("step.deal", count=rules.hand_size, kitty=rules.kitty),
    }


def _without_auction(deal: Frame, judgement: Judgement, start: Position, words: Words) -> Frame:
    if judgement.hand.position:
        text = words("step.position", seat=start.turn, points=start.defender_points)
    else:
        text = words("step.no_deal" if judgement.hand.format == 1 else "step.from_memory", seat=start.turn)
    kitty = buried_cards(judgement)
    return deal | {"hands": hands_at(start), "named": True, "kitty": kitty, "turn": start.turn, "text": text}


def _auction(deal: Frame, judgement: Judgement, words: Words) -> Iterator[Frame]:
    said: dict[int, str] = {}
    for turn, bid in enumerate(judgement.hand.bids or (), 1):
        passes = bid.bid == "pass"
        said[bid.seat] = words("word.pass") if passes else str(bid.bid)
        text = words("step.pass" if passes else "step.bid", seat=bid.seat, bid=bid.bid)
        yield deal | {"at": Step.bid(turn), "said": dict(said), "text": text}
    for turn, call in enumerate(judgement.hand.calls or (), 1):
        text = words("step.call", seat=call.seat, cards=call.cards)
        yield deal | {"at": Step.bid(turn), "plays": [(call.seat, " ".join(call.cards))], "text": text}


def _kitty_taken(contracted: Frame, judgement: Judgement, start: Position, banker: int, words: Words) -> Frame:
    hand, rules, trump = judgement.hand, judgement.rules, judgement.contract.trump
    kitty = hand.deal.kitty_in(rules.deck) if hand.deal else ()
    if hand.deal:
        with_kitty = (*hand.deal.hands[banker - 1], *kitty)
    else:
        with_kitty = (*start.hands[banker - 1], *(judgement.kitty or ()))
    hands = list(contracted["hands"])
    hands[banker - 1] = held(judgement.order, with_kitty, rules.hand_size + rules.kitty)
    return contracted | {
        "at": Step.TRUMP,
        "hands": hands,
        "kitty": "",
        "fresh": (banker, " ".join(kitty)),
        "plays": [(banker, hand.shown)] if hand.shown else [],
        "text": words("step.takes_kitty" if trump else "step.banks", seat=banker, suit=trump),
    }


def buried_cards(judgement: Judgement) -> str:
    if judgement.kitty is None:
        return held(judgement.order, (), judgement.rules.kitty)
    return held(judgement.order, judgement.kitty)
