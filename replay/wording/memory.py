"""What a hand from memory leaves open, in words."""

from replay.record.numbering import trick_name
from replay.record.parts import Shape
from replay.referee.judge import Judgement
from replay.referee.memory.facts import Answer, Question
from replay.wording.verdict import shape_text
from replay.wording.words import Words


def question_text(judgement: Judgement, words: Words) -> str | None:
    question = judgement.question
    if question is None:
        return None
    code: str = question.code
    if code == "table_points" and not judgement.hand.finished and judgement.outcome is None:
        code = "points_so_far"
    when = trick_name(judgement.hand, question.trick or 0)
    return words(f"question.{code}", when=when, seat=question.seat, card=question.card)


def answer_text(question: Question, answer: Answer, words: Words) -> str:
    """A label for one of the question's likely answers."""
    if isinstance(answer, Shape):
        return shape_text(answer, words) if answer.trump else words("calculator.not_trump")
    if isinstance(answer, tuple):
        return words.listed(map(words.seat, answer))
    if isinstance(answer, int):
        return words.seat(answer) if question.code == "who_won" else words("question.points", count=answer)
    return words(f"side.{answer}") if question.code == "last_trick" else words.card(answer)


def question_line(judgement: Judgement, words: Words) -> str | None:
    """The question as a verdict asks it."""
    text = question_text(judgement, words)
    return text and words("question.ask", text=text)
