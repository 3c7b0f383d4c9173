"""Puts the referee's one question to the teller, for as long as the result is open."""

from replay.formats.drafts import Choice
from replay.formats.messages.assembly import Reading
from replay.formats.messages.inquiry import Inquiry
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.record.parts import Shape
from replay.referee.judge import Judgement, judge
from replay.referee.memory.answering import with_answer
from replay.referee.memory.facts import Answer, Question

_NOT_KNOWN = Choice("unknown", "not_known")
_MOST_QUESTIONS = 6


def settled(judgement: Judgement, reading: Reading, inquiry: Inquiry) -> Hand:
    for _ in range(_MOST_QUESTIONS):
        question = judgement.question
        if question is None or not _matters(question, judgement, reading):
            break
        offered = {_choice(question, answer).value: answer for answer in _answers(question, judgement)}
        choices = [*(_choice(question, answer) for answer in offered.values()), _NOT_KNOWN]
        when = trick_name(judgement.hand, question.trick or 0)
        facts = {"question": question.code, "when": when, "seat": question.seat, "card": question.card}
        is_about_a_play = question.code in ("who_won", "which_card")
        key = f"{question.code} {when} {question.seat} {question.card}" if is_about_a_play else question.code
        value = inquiry.ask(key, "open", choices, None, **facts)
        if value not in offered:
            break
        judgement = judge(with_answer(judgement.hand, question, offered[value]))
    return judgement.hand


def _matters(question: Question, judgement: Judgement, reading: Reading) -> bool:
    """Other open figures are given as ranges, and the verdict still carries the question."""
    if judgement.complete:
        return judgement.score.winner is None
    last = reading.line.items[-1:]
    ends_in_doubt = any(len(trick.winners) > 1 and trick.points_shown for trick in reading.line.tricks if trick in last)
    return question.code == "which_card" or (question.code == "who_won" and ends_in_doubt)


def _answers(question: Question, judgement: Judgement) -> tuple[Answer, ...]:
    ranges = {"table_points": judgement.ranges.defender_points, "kitty_points": judgement.ranges.kitty_points}
    span = ranges.get(question.code)
    return question.answers or (tuple(range(span.least, span.most + 1, 5)) if span else ())


def _choice(question: Question, answer: Answer) -> Choice:
    if isinstance(answer, Shape):
        shape = "bomb" if answer.bomb else ("single", "pair", "tractor")[min(answer.pairs, 2)]
        facts = {"shape": shape, "pairs": answer.pairs, "size": answer.bomb}
        return Choice(answer.model_dump_json(), "shape" if answer.trump else "not_trump", facts)
    if isinstance(answer, tuple):
        return Choice(str(answer), "seats", {"seats": answer})
    code = {"who_won": "seat", "last_trick": "side", "which_card": "card"}.get(question.code, "text")
    return Choice(str(answer), code, {code: answer})
