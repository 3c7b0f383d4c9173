"""Writes notes, marks and quizzes on the step that the table is showing, and keeps its variations."""

from collections.abc import Callable, Sequence

import streamlit as st

from replay.dashboard import board, saving, trying, ui
from replay.dashboard.desk import Desk
from replay.dashboard.panels.note_editor import NoteEditor
from replay.formats.json.records import validated
from replay.formats.typed.fields import cards_in, items_in
from replay.record.hand import Hand
from replay.record.parts import LONGEST_TEXT, Part
from replay.record.study import ENGINE, Quiz
from replay.referee.judge import judge
from replay.referee.variations import line_at
from replay.viewer.study import author_text, variation_label
from replay.wording.blocks import Block
from replay.wording.verdict import when

MOST_ANSWERS_LISTED = 60


def show(desk: Desk) -> None:
    words, frame = desk.hand_words, board.frame(desk)
    line, at = line_at(desk.hand, board.path(desk)), frame["at"].removesuffix(".attempt")
    ui.text(words("coach.at", text=words("coach.whole_hand") if at == "start" else frame["text"]), "heading")
    NoteEditor(desk, at).show()
    for index, note in enumerate(note for note in line.notes if note.at == at):
        told = " ".join(
            filter(None, (note.mark, words.prose(note.text), note.author and f"— {author_text(note.author, words)}"))
        )
        saving.removable(desk, told, f"note_{index}", _removing(desk, "notes", note))
    with st.expander(words("coach.quiz")):
        _quiz(desk, line, at)
    _variations(desk, line)


def _removing(desk: Desk, field: str, unwanted: Part) -> Callable[[Hand], Hand]:
    return trying.changing(board.path(desk), field, lambda items: [item for item in items if item != unwanted])


def _quiz(desk: Desk, line: Hand, at: str) -> None:
    words, path = desk.hand_words, board.path(desk)
    for index, quiz in enumerate(line.quizzes):
        trick, _, seat = quiz.at.partition(".")
        place = f"{when(line, int(trick), words)} {words.seat(int(seat))}" if trick.isdigit() and seat != "0" else ""
        told = words.labelled(place, f"{words.prose(quiz.prompt)} → " + " / ".join(map(words.cards, quiz.answers)))
        saving.removable(desk, told, f"quiz_{index}", _removing(desk, "quizzes", quiz))
    decision = trying.decision_at(line, at)
    if decision is None:
        ui.text(words("coach.quiz_where"), "quiet")
        return
    faulted = any((note.mark or "").startswith("?") for note in line.notes if note.at == at)
    form = f"quiz_{desk.seeks}_{desk.line}_{at}_{len(line.quizzes)}_{faulted}"

    def added(quizzes: Sequence[Quiz]) -> list[Quiz]:
        given = {name: st.session_state.get(f"{form}_{name}") or "" for name in ("answers", "typed", "prompt", "note")}
        answers = [*map(list, given.pop("answers")), *map(cards_in, items_in(given.pop("typed")))]
        texts = {name: text for name, text in (given | {"author": trying.author(desk)}).items() if text}
        others = [quiz for quiz in quizzes if quiz.at != at or quiz.author == ENGINE]
        return [*others, validated(Quiz, {"at": at, "answers": answers} | texts)]

    played, legal = decision.played, decision.legal(MOST_ANSWERS_LISTED)
    with st.form(form, border=False):
        st.text_input(words("coach.prompt"), max_chars=LONGEST_TEXT, key=f"{form}_prompt")
        st.multiselect(
            words("coach.answers"),
            list(dict.fromkeys([played, *legal])),
            [] if faulted else [played],
            words.cards,
            key=f"{form}_answers",
            placeholder="",
            select_all=False,
        )
        if len(legal) == MOST_ANSWERS_LISTED:
            st.text_input(words("coach.more_answers"), key=f"{form}_typed")
        st.text_area(words("coach.explanation"), max_chars=LONGEST_TEXT, height=68, key=f"{form}_note")
        st.form_submit_button(
            words("coach.save_quiz"), on_click=saving.edit, args=(desk, trying.changing(path, "quizzes", added))
        )


def _variations(desk: Desk, line: Hand) -> None:
    words, path = desk.hand_words, board.path(desk)
    ui.blocks([Block("heading", words("coach.variations")), Block("quiet", words("coach.variation_help"))], words)
    for index, variation in enumerate(line.variations):
        told = words.labelled(when(line, _trick_of(variation.at), words), variation_label(variation, words))
        saving.removable(desk, told, f"variation_{index}", _removing(desk, "variations", variation))
    if path:
        with st.container(horizontal=True):
            st.button(words("coach.finish"), on_click=trying.play_out, args=(desk,), disabled=judge(line).complete)
            st.button(words("coach.delete_variation"), on_click=trying.delete_line, args=(desk,))


def _trick_of(step: str) -> int:
    """0 for a step before play."""
    trick = step.partition(".")[0]
    return int(trick) if trick.isdigit() else 0
