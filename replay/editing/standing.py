"""What the referee says of the hand so far, in a sentence, with the taps that lead to what it is about."""

from dataclasses import replace
from typing import Literal, NamedTuple

from replay.editing.questions import Answer, last_trick_answer
from replay.editing.slots import Slot, hands_of
from replay.editing.taps import question_name
from replay.editing.work import Work
from replay.problems import Problem
from replay.record.corrections import Spot
from replay.referee.surplus_cards import surpluses
from replay.wording import verdict
from replay.wording.memory import answer_text, question_text
from replay.wording.problems import problem_text, spot_text, surplus_text
from replay.wording.words import Words

Tone = Literal["plain", "fault", "refused"]


class Standing(NamedTuple):
    """`detail` is read only by those who tap the sentence."""

    text: str
    tone: Tone = "plain"
    detail: str = ""
    answers: tuple[Answer, ...] = ()


def cards_wanting(work: Work) -> int:
    """How many more a deal needs, or an ending that is not yet in play."""
    hand = work.hand
    if not (hand.deal or (hand.position and not hand.tricks)):
        return 0
    return sum(max(0, work.hand_size - len(cards)) for cards in hands_of(hand))


def standing(work: Work, words: Words) -> Standing:
    judgement, hand = work.judgement, work.hand
    if work.lacking and not judgement.contract.void:
        return Standing(words(f"problem.choose_{work.lacking[0]}"))
    if judgement.errors and (surplus := _surplus(work, words)):
        return surplus
    if wanting := cards_wanting(work):
        return Standing(words("editor.cards_wanting", count=wanting))
    if judgement.errors:
        texts = [plain_problem(error, words) for error in judgement.errors]
        return Standing(texts[0], "fault", words.sentences(*texts[1:]), _way_to(work.slot_at_fault(), words))
    if hand.position and not hand.tricks:
        return Standing(words("editor.ending_ready", seat=hand.position.leader, count=hand.position.defender_points))
    if not (hand.tricks or judgement.violations or judgement.complete):
        return Standing(words("editor.nothing_played"))
    result = verdict.results(judgement, words)[-1]
    if judgement.violations:
        first = judgement.violations[0]
        place = work.slot_at(first.trick, first.seat) if first.trick else None
        return Standing(verdict.located_violation(first, words), "fault", result, _way_to(place, words))
    said = _with_question(work, result, words)
    if work.may_have_ended:
        text = words.sentences(said.text, words("editor.say_if_ended"))
        return said._replace(text=text, answers=(last_trick_answer(words), *said.answers))
    return said


def plain_problem(problem: Problem, words: Words) -> str:
    """Someone who taps never sees the record's field names."""
    return problem_text(replace(problem, path=None), words)


def _way_to(slot: Slot | None, words: Words, label: str = "keys.mend") -> tuple[Answer, ...]:
    return (Answer(tap=f"page:{slot}", label=words(label)),) if slot else ()


def _surplus(work: Work, words: Words) -> Standing | None:
    """Each answer picks one copy of the card, ready to be changed."""
    for surplus in surpluses(work.hand, work.rules)[:1]:
        answers = tuple(
            Answer(tap=f"show:{_slot_of(work, spot)}:{spot.card}", label=spot_text(spot, work.hand, words))
            for spot in dict.fromkeys(surplus.copies)
        )
        detail = words.sentences(surplus_text(surplus, work.hand, words), words("editor.which_copy"))
        return Standing(words("editor.surplus", card=surplus.card), "fault", detail, answers)
    return None


def _slot_of(work: Work, spot: Spot) -> Slot:
    return work.slot_at(spot.trick, spot.seat) if spot.trick else Slot(spot.kind, spot.seat or 0)


def _with_question(work: Work, result: str, words: Words) -> Standing:
    question, asked = work.judgement.question, question_text(work.judgement, words)
    if question is None or asked is None:
        return Standing(result)
    answers = tuple(
        Answer(tap=f"answer:{question_name(work)}:{place}", label=answer_text(question, answer, words))
        for place, answer in enumerate(question.answers)
    )
    about = work.slot_at(question.trick, question.seat) if question.trick else Slot("totals")
    return Standing(result, "plain", asked, answers or _way_to(about, words, "editor.go_there"))
