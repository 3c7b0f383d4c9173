"""Writes notes, marks and quizzes on the step that the table is showing, and keeps its variations."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from replay.dashboard import board, saving, trying, ui
from replay.dashboard.desk import Desk
from replay.formats.json_record import validated
from replay.formats.typed.fields import cards_in, items_in
from replay.record.hand import Hand
from replay.record.parts import LONGEST_NAME, LONGEST_TEXT, Part, Translated
from replay.record.study import ENGINE, MARKS, Note, Quiz
from replay.referee.judge import judge
from replay.referee.lines import edited, line_at
from replay.table.frames import UNKNOWN
from replay.table.study import author_text, variation_label
from replay.wording.blocks import Block

MOST_ANSWERS_LISTED = 60


def show(desk: Desk) -> None:
    words, frame = desk.hand_words, board.frame(desk)
    line, at = line_at(desk.hand, board.path(desk)), frame["at"].removesuffix(".attempt")
    ui.text(words("coach.at", text=words("coach.whole_hand") if at == "start" else frame["text"]), "heading")
    author = desk.form.get("author") or None
    _note(desk, line, at, author)
    with st.expander(words("coach.quiz")):
        _quiz(desk, line, at, author)
    _variations(desk, line)


def _changing(desk: Desk, field: str, change: Callable[[Sequence[Any]], Sequence[Any]]) -> Callable[[Hand], Hand]:
    """An edit to the notes, quizzes or variations of the line on the table."""
    return lambda hand: edited(
        hand, board.path(desk), lambda line: line.changed(**{field: change(getattr(line, field)) or None})
    )


def _without(unwanted: Part | None, items: Sequence[Part]) -> list[Part]:
    return [item for item in items if item is not unwanted and item != unwanted]


def _reworded(desk: Desk, old: str | Translated, text: str) -> Any:
    """Editing a text in two languages leaves the other as it is."""
    return old.as_data() | {desk.language: text} if isinstance(old, Translated) else text


def _note(desk: Desk, line: Hand, at: str, author: str | None) -> None:
    """Each author has one note on a step; the form edits it."""
    words, frame = desk.hand_words, board.frame(desk)
    here = [note for note in line.notes if note.at == at]
    own = next((note for note in here if note.author == author), None)
    old = own or Note()
    key = f"{desk.seeks}_{desk.line}_{at}_{hash(old.model_dump_json())}"
    in_view = " ".join(
        [*(cards for _, cards in frame.get("plays", ())), *frame["hands"], frame.get("kitty", ""), *old.cards]
    )
    with st.form(f"note_{key}", border=False):
        signed = st.text_input(words("coach.author"), author or "", LONGEST_NAME).strip() or None
        text = st.text_area(words("coach.note"), words.prose(old.text), max_chars=LONGEST_TEXT, height=90)
        mark = st.pills(
            words("coach.mark"), MARKS, default=old.mark, format_func=lambda sign: f"{sign} {words(f'mark.{sign}')}"
        )
        choices = desk.judgement.order.sorted({*in_view.split()} - {UNKNOWN})
        cards = st.multiselect(
            words("coach.cards"), choices, list(dict.fromkeys(old.cards)), words.card, placeholder="", select_all=False
        )
        if st.form_submit_button(words("coach.save_note"), type="primary"):
            # New words under another name are a second note; they never replace someone else's.
            replaced = own if signed == old.author or text == words.prose(old.text) else None
            wording = _reworded(desk, old.text, text) if replaced else text
            fields = {"at": at, "text": wording or None, "mark": mark, "cards": cards or None, "author": signed}
            new = [(replaced or Note()).changed(**fields)] if text or mark or cards else []
            desk.form["author"] = signed
            saving.edit(desk, _changing(desk, "notes", lambda notes: [*_without(replaced, notes), *new]))
            st.rerun()
    for index, note in enumerate(here):
        told = " ".join(
            filter(None, (note.mark, words.prose(note.text), note.author and f"— {author_text(note.author, words)}"))
        )
        saving.removable(desk, told, f"note_{index}", _changing(desk, "notes", partial(_without, note)))


def _quiz(desk: Desk, line: Hand, at: str, author: str | None) -> None:
    words = desk.hand_words
    for index, quiz in enumerate(line.quizzes):
        told = f"{quiz.at} {words.prose(quiz.prompt)} → " + " / ".join(map(words.cards, quiz.answers))
        saving.removable(desk, told, f"quiz_{index}", _changing(desk, "quizzes", partial(_without, quiz)))
    decision = trying.decision_at(line, at)
    if decision is None:
        ui.text(words("coach.quiz_where"), "quiet")
        return
    played, legal = decision.played, decision.legal(MOST_ANSWERS_LISTED)
    with st.form(f"quiz_{desk.seeks}_{desk.line}_{at}_{len(line.quizzes)}", border=False):
        prompt = st.text_input(words("coach.prompt"), max_chars=LONGEST_TEXT)
        chosen = st.multiselect(
            words("coach.answers"),
            list(dict.fromkeys([played, *legal])),
            [played],
            words.cards,
            placeholder="",
            select_all=False,
        )
        typed = st.text_input(words("coach.more_answers")) if len(legal) == MOST_ANSWERS_LISTED else ""
        note = st.text_area(words("coach.explanation"), max_chars=LONGEST_TEXT, height=68)
        if st.form_submit_button(words("coach.save_quiz")):

            def added(quizzes: Sequence[Quiz]) -> list[Quiz]:
                answers = [*map(list, chosen), *map(cards_in, items_in(typed))]
                fields = {"at": at, "answers": answers} | {
                    name: text for name, text in (("prompt", prompt), ("note", note), ("author", author)) if text
                }
                return [*(quiz for quiz in quizzes if quiz.at != at or quiz.author == ENGINE), validated(Quiz, fields)]

            saving.edit(desk, _changing(desk, "quizzes", added))
            st.rerun()


def _variations(desk: Desk, line: Hand) -> None:
    words, path = desk.hand_words, board.path(desk)
    ui.blocks([Block("heading", words("coach.variations")), Block("quiet", words("coach.variation_help"))], words)
    for index, variation in enumerate(line.variations):
        told = words.labelled(
            words("word.trick", trick=variation.at.partition(".")[0]), variation_label(variation, words)
        )
        saving.removable(desk, told, f"variation_{index}", _changing(desk, "variations", partial(_without, variation)))
    if path:
        with st.container(horizontal=True):
            st.button(words("coach.finish"), on_click=trying.play_out, args=(desk,), disabled=judge(line).complete)
            st.button(words("coach.delete_variation"), on_click=trying.delete_line, args=(desk,))
