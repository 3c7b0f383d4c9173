"""What one tap in the editor does to a hand, and to the place that is being edited."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from pydantic import ValidationError

from replay.cards import ALL_CARDS, ANY_CARD, VAGUE_CARDS, Card
from replay.editing import facts, placing, tricks
from replay.editing.exchanges import with_shown
from replay.editing.random_deal import with_the_rest_dealt
from replay.editing.slots import Slot, cards_in, hands_of, place_of, plays_in
from replay.editing.work import Work
from replay.problems import RecordError, refusal
from replay.referee.facts import Remark
from replay.referee.memory.answering import with_answer
from replay.rules.seats import SEATS, SEATS_AFTER
from replay.validation import problems_from


def after_tap(work: Work, tap: str, rng: Random) -> Work:
    """A tap is an action and its details, as in `card:SA` or `set:trump:H`. Raises `RecordError` if it is impossible.

    A record that the referee calls impossible is no reason to refuse, since the next tap may mend it.
    """
    action, *details = tap.split(":")
    work = replace(work, remark=None).steadied() if work.remark else work.steadied()
    try:
        after = _dealt(work, rng) if action == "deal" else _ACTIONS[action](work, *details)
    except RecordError:
        raise
    except ValidationError as error:
        raise RecordError(problems_from(error)) from None
    except (ValueError, LookupError, TypeError):
        raise refusal("bad_value", text=tap[:60]) from None
    if action not in ("pick", "show", "page") and after.pointer.picked:
        after = after.pointing(picked=None)
    return after.steadied()


def _page(work: Work, slot: str) -> Work:
    """A picked card stays picked, so that it can be moved to another trick."""
    return work.pointing(at=Slot.parse(slot))


def _at(work: Work, slot: str) -> Work:
    target = Slot.parse(slot)
    if target.kind == "play" and target.entry == len(work.hand.tricks) and work.due_to_lead(target.entry) is None:
        work = work.pointing(leader=target.seat or None)
    work = work.pointing(at=target).steadied()
    picked = work.pointer.picked
    return placing.moved(work, *picked, work.at) if picked and picked[0] != work.at else work


def _show(work: Work, slot: str, card: Card) -> Work:
    target = Slot.parse(slot)
    return work.pointing(at=target, picked=(target, card))


def _pick(work: Work, slot: str, card: Card) -> Work:
    """A second tap on the card takes it out, and one on a card of another slot swaps the two."""
    target, picked = Slot.parse(slot), work.pointer.picked
    if card not in cards_in(work.hand, target):
        return work
    if picked == (target, card):
        return _out(work).pointing(picked=None)
    if picked and picked[0] != target:
        return placing.swapped(work, picked, (target, card)).pointing(at=target, picked=None)
    return _show(work, slot, card)


def _out(work: Work) -> Work:
    picked = work.pointer.picked
    return placing.take_out(work, *picked) if picked else work


def _card(work: Work, card: Card) -> Work:
    if card not in ALL_CARDS and card not in VAGUE_CARDS:
        raise ValueError(card)
    if picked := work.pointer.picked:
        return placing.replaced(work, *picked, card).pointing(at=picked[0])
    after = placing.put(work, work.at, card)
    return _moved_on(after) if _has_just_filled(after, card) else after


def _has_just_filled(work: Work, card: Card) -> bool:
    at, rules = work.at, work.rules
    cards = cards_in(work.hand, at)
    if at.kind == "hand":
        return len(cards) == work.hand_size
    if at.kind != "play":
        return False
    plays = plays_in(work.hand, at.entry)
    if place_of(plays, at):
        return len(cards) == len(plays[0].cards) and (card == ANY_CARD or ANY_CARD not in cards)
    singles_only = rules.pairs == rules.throws == rules.bombs == "none"
    return singles_only or bool(plays[0].attempt and rules.failed_throw == "lowest_card")


def _moved_on(work: Work) -> Work:
    """Only to a place that still wants cards, so that a correction stays in sight."""
    if work.at.kind == "hand":
        wanting = [seat for seat in SEATS_AFTER[work.at.seat] if len(hands_of(work.hand)[seat - 1]) < work.hand_size]
        return work.pointing(at=Slot("hand", wanting[0])) if wanting else work
    following = _following(work)
    wants_cards = following.kind == "play" and set(cards_in(work.hand, following)) <= {ANY_CARD}
    return work.pointing(at=following) if wants_cards else work


def _following(work: Work) -> Slot:
    hand, at = work.hand, work.at
    if at.kind == "setup":
        return work.start_of(len(hand.tricks) - 1) if hand.tricks else Slot("hand", SEATS[0])
    if at.kind in ("hand", "auction") and at.seat != SEATS[-1]:
        return at._replace(seat=at.seat + 1)
    if at.kind == "auction":
        return at._replace(seat=SEATS[0])
    if at.kind in ("hand", "kitty"):
        return Slot("buried")
    if at.kind == "shown" and at.entry < len(hand.exchanges):
        return at._replace(kind="reburied")
    if at.is_burial or at.in_exchange:
        following = at.entry + 1 if at.in_exchange else 0
        return Slot("shown", entry=following) if following < len(hand.exchanges) else work.start_of(0)
    if at.kind in ("attempt", "kept"):
        return at._replace(kind="play")
    if at.kind == "play" and (leader := work.leader_of(at.entry)):
        turns = work.round_of(at.entry, leader)
        if at.seat in turns[:-1]:
            return Slot("play", turns[turns.index(at.seat) + 1], at.entry)
    is_last = at.entry + 1 >= len(hand.tricks)
    if at.kind == "totals" or at.entry == len(hand.tricks) or (is_last and work.judgement.complete):
        return Slot("totals")
    return work.start_of(at.entry + 1)


def _next(work: Work) -> Work:
    if work.at.kind == "setup" and work.lacking:
        raise refusal(f"choose_{work.lacking[0]}")
    return work.pointing(at=_following(work))


def _answer(work: Work, asked: str, place: str) -> Work:
    """It names the question, so that a second tap cannot answer the next one."""
    question = work.judgement.question
    if question is None or asked != question_name(work):
        return work
    return work.having(with_answer(work.hand, question, question.answers[int(place)]))


def question_name(work: Work) -> str:
    question = work.judgement.question
    return "/".join(map(str, question[:-1])) if question else ""


def _dealt(work: Work, rng: Random) -> Work:
    if work.lacking:
        raise refusal(f"choose_{work.lacking[0]}")
    if work.hand.exchanges:
        raise refusal("no_deal_found")
    dealt = work.having(with_the_rest_dealt(work.hand, work.hand_size, rng))
    return replace(dealt, remark=Remark("dealt", {})).pointing(at=Slot("hand", SEATS[0]))


def _without_exchange(work: Work, entry: str, seat: str) -> Work:
    """It names the seat, so that a second tap cannot take the next exchange out."""
    index, exchanges = int(entry), work.hand.exchanges
    if index >= len(exchanges) or exchanges[index].seat != _seat(seat):
        return work
    return work.having(with_shown(work.hand, index, exchanges[index].seat, ()))


def _seat(text: str) -> int:
    return SEATS[SEATS.index(int(text))]


def _in_trick(action: Callable[..., Work]) -> Callable[..., Work]:
    """A tap that comes late may find another page open."""
    return lambda work, *details: action(work, *details) if work.at.in_trick or work.at.kind == "gap" else work


_ACTIONS: dict[str, Callable[..., Work]] = {
    "page": _page,
    "at": _at,
    "next": _next,
    "card": _card,
    "pick": _pick,
    "show": _show,
    "out": _out,
    "drop": lambda work: work,
    "set": facts.with_fact,
    "answer": _answer,
    "remove_exchange": _without_exchange,
    "insert": _in_trick(tricks.inserted),
    "become": _in_trick(tricks.turned_into),
    "remove_trick": _in_trick(tricks.removed),
    "remove_play": _in_trick(lambda work: placing.without_play(work, work.at)),
    "leader": _in_trick(lambda work, seat: tricks.led_by(work, _seat(seat))),
    "won": _in_trick(lambda work, seat: tricks.won_by(work, None if seat == facts.UNSAID else _seat(seat))),
    "played_by": _in_trick(lambda work, seat: tricks.played_by_another(work, _seat(seat))),
    "earlier": _in_trick(tricks.played_earlier),
    "sent_back": _in_trick(tricks.sent_back),
}
