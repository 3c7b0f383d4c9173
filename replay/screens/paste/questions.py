"""A half-read message or log: its next question, the answers so far, its marked text, and the hand on a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from replay.formats.drafts import Choice, Draft, Question, Stretch
from replay.referee.judge import judge
from replay.report import html
from replay.screens import inputs, ui
from replay.screens.components import draft_table
from replay.screens.front_end import front_end
from replay.wording.blocks import Block
from replay.wording.problems import problem_text
from replay.wording.words import Words
from replay.workspace.pasting import Pasted

MOST_MARKED = 20_000


def next_question(draft: Draft, pasted: Pasted, words: Words) -> None:
    question, left = draft.questions[0], len(draft.questions) - 1
    words = words.about(draft.hand.players if draft.hand else None)
    ui.blocks([Block("warning", problem_text(question.problem, words))], words)
    with ui.box(horizontal=True, gap="small", key="choices"):
        for choice in question.choices:
            # The key names the question, so a second tap can never answer the next one.
            key = f"choice {question.key} {choice.value}"
            label = ui.label(_choice_text(choice, words))
            inputs.button(label, pasted.answer, question.key, choice.value, key=key)
    hints = [words("paste.or_edit" if question.choices else "paste.edit")]
    ui.text(words.sentences(*hints, words("paste.more_questions", count=left) if left else None), "quiet")


def answers_given(questions: Sequence[Question], pasted: Pasted, words: Words) -> None:
    for place, question in enumerate(questions):
        chosen = next(choice for choice in question.choices if choice.value == pasted.answers[question.key])
        asked = problem_text(replace(question.problem, line=None), words)
        with ui.row(f"answer_{place}"):
            ui.text(f"{asked} → {_choice_text(chosen, words)}", "quiet")
            inputs.button(words("paste.change"), pasted.take_back, question.key, key=f"change {question.key}")


def _choice_text(choice: Choice, words: Words) -> str:
    return words(f"choice.{choice.code}", **choice.facts)


def marked_text(text: str, stretches: Sequence[Stretch], words: Words) -> None:
    if stretches:
        front_end().html(html.render("marked.html", pieces=list(_pieces(text[:MOST_MARKED], stretches)), words=words))


def _pieces(text: str, stretches: Sequence[Stretch]) -> Iterator[tuple[str, str | None]]:
    reached = 0
    for start, end, kind in sorted(stretches):
        if reached <= start < len(text):
            yield text[reached:start], None
            yield text[start:end], kind
            reached = end
    yield text[reached:], None


def hand_so_far(draft: Draft, words: Words) -> None:
    """While a question is open there is no verdict, so the table shows neither a result nor a fault."""
    hand = draft.hand
    if hand and hand.trump and (hand.tricks or hand.held or hand.position):
        draft_table.show(judge(hand), words.about(hand.players), with_verdict=not draft.questions)
