"""Puts the referee's one question to the teller, for as long as the result is open."""

from collections.abc import Sequence

from replay.formats.drafts import Choice
from replay.formats.messages.assembly import Reading
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.whole_total import (
    question_about_the_dig,
    with_kitty_counted_once,
    with_unmet_total_as_claim,
)
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.record.parts import Forgotten, Shape
from replay.referee.judge import Judgement, judge
from replay.referee.memory.answering import with_answer
from replay.referee.memory.facts import Answer, Question, Span

_NOT_KNOWN = Choice("unknown", "not_known")
_MOST_QUESTIONS = 6


def settled(judgement: Judgement, reading: Reading, inquiry: Inquiry) -> Hand:
    for _ in range(_MOST_QUESTIONS):
        if inquiry.open:
            break
        question = question_about_the_dig(judgement, reading) or judgement.question
        if question is None:
            break
        offered = {_choice(question, answer).value: answer for answer in _answers(question, judgement)}
        # An answer still counts once an edit has settled the winner without it.
        if not _matters(question, judgement, reading) and inquiry.answer_to(_key(question, judgement)) not in offered:
            break
        choices = [*(_choice(question, answer) for answer in offered.values()), _NOT_KNOWN]
        value = _ask(question, choices, judgement, inquiry)
        if value not in offered:
            break
        judgement = judge(with_answer(judgement.hand, question, offered[value]))
        judgement = with_kitty_counted_once(judgement, reading, inquiry)
    return judgement.hand if inquiry.open else with_unmet_total_as_claim(judgement, reading)


def _key(question: Question, judgement: Judgement) -> str:
    if question.code in ("who_won", "which_card"):
        when = trick_name(judgement.hand, question.trick or 0)
        return f"{question.code} {when} {question.seat} {question.card}"
    if span := _range_asked_about(question, judgement):
        # The answer includes the points that were told, so it must not outlast a correction of them.
        return f"{question.code} from {span.least}"
    return question.code


def _ask(question: Question, choices: Sequence[Choice], judgement: Judgement, inquiry: Inquiry) -> str | None:
    key = _key(question, judgement)
    running = _running_totals(judgement.hand)
    if question.code == "table_points" and running:
        return inquiry.ask(key, "total_after", choices, count=running[-1])
    when = trick_name(judgement.hand, question.trick or 0)
    return inquiry.ask(key, "open", choices, question=question.code, when=when, seat=question.seat, card=question.card)


def _running_totals(hand: Hand) -> list[int]:
    gaps = (entry for entry in hand.tricks if isinstance(entry, Forgotten))
    return [gap.defender_points for gap in gaps if gap.defender_points is not None]


def _matters(question: Question, judgement: Judgement, reading: Reading) -> bool:
    """Other open figures are given as ranges, and the verdict still carries the question."""
    if judgement.complete:
        return judgement.score.winner is None
    last = reading.line.items[-1:]
    ends_in_doubt = any(len(trick.winners) > 1 and trick.points_shown for trick in reading.line.tricks if trick in last)
    return question.code == "which_card" or (question.code == "who_won" and ends_in_doubt)


def _range_asked_about(question: Question, judgement: Judgement) -> Span | None:
    ranges = {"table_points": judgement.ranges.defender_points, "kitty_points": judgement.ranges.kitty_points}
    return ranges.get(question.code)


def _answers(question: Question, judgement: Judgement) -> tuple[Answer, ...]:
    span = _range_asked_about(question, judgement)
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
