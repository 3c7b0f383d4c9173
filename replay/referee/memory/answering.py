"""Writes the answer to the referee's question into the record."""

from replay.record import corrections
from replay.record.hand import Hand
from replay.referee.memory.facts import Answer, Question


def with_answer(hand: Hand, question: Question, answer: Answer) -> Hand:
    """The answer need not be one of the question's likely `answers`, but must be of their kind."""
    if question.trick is None:
        return hand.changed(**{question.code: answer})
    if question.code == "who_won":
        assert isinstance(answer, int)
        return corrections.with_winner(hand, question.trick, answer)
    if question.code == "which_card":
        assert question.card is not None
        assert isinstance(answer, str)
        return corrections.with_card(
            hand, corrections.Spot(question.card, "play", question.seat, question.trick), answer
        )
    return corrections.with_gap(hand, question.trick, **{question.code: answer})
