"""A game so far, as its player has seen it."""

from typing import NamedTuple

from replay.practice.course import Course, Kind
from replay.practice.game import Game, Move
from replay.record.step import Step
from replay.referee.judge import Judgement
from replay.referee.positions import positions
from replay.rules.seats import SEATS
from replay.viewer.counter import counter
from replay.viewer.frames import FrameMaker
from replay.viewer.held import held
from replay.viewer.messages import Frame
from replay.viewer.one_seat import seen_by
from replay.wording import verdict
from replay.wording.words import Words


class Story(NamedTuple):
    """`since` is the frame of the player's last move, or the one at which the game began."""

    frames: list[Frame]
    since: int


def story_of(game: Game, course: Course, judgement: Judgement, words: Words) -> Story:
    maker, replayed = FrameMaker(judgement, words, with_counter=False), Course(game.start)
    if replayed.table:
        frames = maker.whole_hand()
        first = Step.play(len(replayed.table.tricks) + 1, replayed.table.turn)
        since = next(step for step, frame in enumerate(frames) if frame.get("next") == first)
    else:
        frames, since = _opening(game, replayed, words)
        if course.table:
            frames += maker.after(frames[-1], positions(judgement.hand))
        elif course.due is None:
            frames.append(frames[-1] | {"at": Step.END, "text": "", "result": verdict.headline(judgement, words)})
    if course.table and course.due:
        frames[-1]["counter"] = counter(judgement, course.table, words)
    own = [step for step, frame in enumerate(frames) if frame["at"].seat == game.seat and step > since]
    if own:
        since = own[-1] - frames[own[-1] - 1]["at"].is_attempt
    return Story([seen_by(game.seat, frame) for frame in frames], since)


def _opening(game: Game, course: Course, words: Words) -> Story:
    """It makes the moves before the play on `course`."""
    rules = course.rules
    dealt = words("step.deal", count=rules.hand_size, kitty=rules.kitty)
    frames, since = [_frame(course, Step.START, words.sentences(dealt, _news(course, None, words)), {}, words)], 0
    passed: dict[int, str] = {}
    for move in game.moves:
        if course.table or course.due is None:
            break
        kind, was_auction = course.due.kind, course.hand.banker is None
        course.make(move)
        if kind in ("call", "exchange"):
            passed = {} if move.cards else passed | {move.seat: words("word.pass")}
        text = _move_text(kind, move, course, words)
        news = _news(course, kind, words) if was_auction or kind == "trump" else None
        frames.append(_frame(course, Step.bid(len(frames)), words.sentences(text, news), passed, words))
        since = len(frames) - 1 if move.seat == game.seat else since
    return Story(frames, since)


def _move_text(kind: Kind, move: Move, course: Course, words: Words) -> str:
    if kind == "bury":
        return words("step.buries", seat=move.seat, count=len(move.cards))
    if kind == "trump":
        return words("play.names", seat=move.seat, suit=move.trump)
    if move.bid is not None:
        return words("step.bid", seat=move.seat, bid=move.bid)
    if not move.cards:
        return words("step.pass", seat=move.seat)
    if kind == "call":
        return words("step.call", seat=move.seat, cards=move.cards)
    return words("step.exchanges", seat=move.seat, cards=move.cards, count=course.rules.kitty)


def _news(course: Course, last: Kind | None, words: Words) -> str | None:
    """Who has the bank, once the auction is over."""
    banker = course.hand.banker
    if banker is None or (last == "trump" and course.rules.trump_named == "after_kitty"):
        return None
    return words("step.banks" if course.taken else "play.wins_bank", seat=banker)


def _frame(course: Course, at: Step, text: str, passed: dict[int, str], words: Words) -> Frame:
    hand, order = course.hand, course.order
    frame: Frame = {
        "at": at,
        "hands": [held(order, course.hands[seat]) for seat in SEATS],
        "points": 0,
        "text": text,
        "named": hand.banker is not None,
        "turn": course.due.seat if course.due else None,
        "kitty": held(order, course.kitty),
    }
    if hand.last_buried is not None:
        frame["burier"] = hand.exchanges[-1].seat if hand.exchanges else hand.banker or 0
    if course.taken and course.due:
        frame["fresh"] = (course.due.seat, " ".join(course.taken))
    if course.due and course.due.kind not in ("bid", "call", "exchange"):
        return frame
    said = {bid.seat: words("word.pass") if bid.bid == "pass" else str(bid.bid) for bid in hand.bids or ()} | passed
    if said:
        frame["said"] = said
    if call := course.standing_call:
        frame["plays"] = [(call.seat, " ".join(call.cards))]
    return frame
