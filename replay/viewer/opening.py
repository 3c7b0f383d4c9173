"""The frames before the first card is played: the deal, the auction and the kitty."""

from collections.abc import Iterator

from replay.cards import NO_TRUMP, without
from replay.record.step import Step
from replay.referee.burials import Burial, burials, held_after_each, last_to_bury
from replay.referee.judge import Judgement
from replay.referee.positions import Position
from replay.rules.calling import suit_called
from replay.rules.options import Rules
from replay.rules.order import order_for
from replay.rules.seats import SEATS
from replay.viewer.held import hands_at, held
from replay.viewer.messages import Frame
from replay.wording.words import Words


def opening_frames(judgement: Judgement, start: Position | None, words: Words) -> list[Frame]:
    """`start` is the position before the first lead, if the record gets that far."""
    hand = judgement.hand
    deal = _deal(judgement, start, words)
    if start and not (hand.deal or hand.bids or hand.calls or hand.exchanges):
        return [_without_auction(deal, judgement, start, words)]
    frames = [deal, *_auction(deal, judgement, words)]
    if start and judgement.contract.banker and hand.exchanges:
        frames += _with_exchanges(deal, judgement, start, judgement.contract.banker, words)
    elif start and judgement.contract.banker:
        contracted = deal | {"named": True, "hands": hands_at(start)}
        if not hand.position:
            frames.append(_kitty_taken(contracted, judgement, start, judgement.contract.banker, words))
        buried = buried_cards(judgement)
        text = words("step.buries", seat=judgement.contract.banker, count=len(buried.split()))
        frames.append(
            contracted
            | {
                "at": Step.BURIAL,
                "kitty": buried,
                "burier": judgement.contract.banker,
                "turn": start.turn,
                "text": text,
            }
        )
    return frames


def _deal(judgement: Judgement, start: Position | None, words: Words) -> Frame:
    hand, rules, contract = judgement.hand, judgement.rules, judgement.contract
    order = judgement.order if hand.position else order_for(rules, NO_TRUMP, contract.level)
    if layout := hand.deal or hand.position:
        hands = [held(order, cards) for cards in layout.hands]
    else:
        # A seat's later cards may have come from the kitty.
        takers = [contract.banker, *(exchange.seat for exchange in hand.exchanges)]
        proved = [start.hands[seat - 1] if start and seat not in takers else () for seat in SEATS]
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
        text = words("step.from_memory" if judgement.hand.from_memory else "step.no_deal", seat=start.turn)
    deal = deal | {"kitty": buried_cards(judgement), "burier": burier_of(judgement)}
    return deal | {"hands": hands_at(start), "named": True, "turn": start.turn, "text": text}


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


def _with_exchanges(deal: Frame, judgement: Judgement, start: Position, banker: int, words: Words) -> Iterator[Frame]:
    """The banker's burial, then a step for each exchange. Trump is settled only by the last."""
    hand, rules = judgement.hand, judgement.rules
    order = order_for(rules, NO_TRUMP, judgement.contract.level)
    buried, hands = burials(hand, rules, banker), list(deal["hands"])
    if not hand.position:
        taken = (*hand.deal.hands[banker - 1], *(buried[0].taken or ())) if hand.deal else ()
        hands[banker - 1] = held(order, taken, rules.hand_size + rules.kitty)
        fresh = (banker, " ".join(buried[0].taken or ()))
        text = words("step.banks", seat=banker)
        yield deal | {"at": Step.TRUMP, "hands": list(hands), "kitty": "", "fresh": fresh, "text": text}
    for burial, after in zip(buried, held_after_each(hand, rules, banker), strict=True):
        seat = burial.seat
        if not hand.position:
            hands[seat - 1] = held(order, after.least[seat], rules.hand_size)
        kitty = held(order, burial.buried or (), burial.count_buried)
        frame = deal | {"hands": list(hands), "kitty": kitty, "burier": seat}
        if burial is buried[-1]:
            frame |= {"named": True, "hands": hands_at(start), "kitty": buried_cards(judgement), "turn": start.turn}
        yield _exchange(burial, frame, rules, words) if burial.turn else _burial(burial, frame, words)


def _burial(burial: Burial, frame: Frame, words: Words) -> Frame:
    return frame | {"at": Step.BURIAL, "text": words("step.buries", seat=burial.seat, count=burial.count_buried)}


def _exchange(burial: Burial, frame: Frame, rules: Rules, words: Words) -> Frame:
    seat, suit = burial.seat, suit_called(rules, burial.shown)
    sentences = [words("step.exchanges", seat=seat, cards=burial.shown, count=burial.count_buried)]
    sentences += [words("step.names", suit=suit)] if suit and rules.kitty_exchange else []
    return frame | {
        "at": Step.exchange(burial.turn),
        "fresh": (seat, " ".join(without(burial.taken or (), burial.buried or ()))),
        "text": words.sentences(*sentences),
    }


def burier_of(judgement: Judgement) -> int:
    return last_to_bury(judgement.hand, judgement.contract.banker or SEATS[0])


def buried_cards(judgement: Judgement) -> str:
    if judgement.kitty is None:
        return held(judgement.order, (), judgement.rules.kitty)
    return held(judgement.order, judgement.kitty)
