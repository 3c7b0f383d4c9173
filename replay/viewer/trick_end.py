"""What the frame that ends a trick, or stands for a gap, says about it."""

from replay.record.numbering import trick_index, trick_name
from replay.record.parts import Forgotten
from replay.record.step import Step
from replay.referee.facts import TrickResult
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick
from replay.viewer.messages import Frame
from replay.wording import verdict
from replay.wording.words import Words


def with_trick_end(frame: Frame, judgement: Judgement, trick: TrickResult | RecalledTrick, words: Words) -> Frame:
    if isinstance(trick, RecalledTrick):
        return _with_recalled_end(frame, judgement, trick, words)
    why = verdict.reason_text(judgement.order, trick, words)
    text = words("step.takes" if trick.points else "step.wins", seat=trick.winner, points=trick.points, why=why)
    return frame | {"why": why, "taken": trick.points, "text": words.sentences(frame["text"], text)}


def _with_recalled_end(frame: Frame, judgement: Judgement, trick: RecalledTrick, words: Words) -> Frame:
    told = judgement.hand.tricks[trick_index(judgement.hand, trick.number)]
    if isinstance(told, Forgotten):
        return _as_gap(frame, trick, told, words)
    why = verdict.reason_text(judgement.order, trick, words)
    taken = str(trick.point_range) if trick.points is None else trick.points
    if trick.winner is None:
        text = words("step.winner_open", either_seats=trick.possible_winners, points=trick.point_range)
    else:
        text = words("step.takes" if taken else "step.wins", seat=trick.winner, points=trick.point_range, why=why)
    name = trick_name(judgement.hand, trick.number)
    chip = str(name.place) if name.counted == "from_start" else "·"
    return frame | {"why": why, "taken": taken, "chip": chip, "text": words.sentences(frame["text"], text)}


def _as_gap(frame: Frame, trick: RecalledTrick, told: Forgotten, words: Words) -> Frame:
    texts = [
        words("step.gap_counted" if told.count else "step.gap", count=told.count),
        words("step.gap_side", side=told.last_trick) if told.last_trick else None,
        words("step.gap_total", points=trick.running_total),
    ]
    return frame | {
        "at": Step.play(trick.number, None),
        "gap": True,
        "best": None,
        "why": words("reason.forgotten"),
        "taken": 0,
        "chip": "…",
        "text": words.sentences(*texts),
    }
