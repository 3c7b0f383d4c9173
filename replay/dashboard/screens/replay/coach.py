"""Writes notes, marks and quizzes on the step that the table is showing, and keeps its variations."""

from functools import partial

import streamlit as st

from replay.cards import Card
from replay.library.content import content_of, digest
from replay.record.hand import Hand
from replay.record.parts import LONGEST_NAME
from replay.record.step import Step
from replay.record.study import MARKS, Note, Quiz, Variation
from replay.referee.judge import judge
from replay.referee.variations import line_at
from replay.screens import inputs, ui
from replay.screens.components import step_text
from replay.screens.front_end import Field
from replay.screens.replay import drafts
from replay.viewer.highlights import highlighted, piles
from replay.viewer.messages import KITTY
from replay.viewer.study import author_text, line_name, variation_label
from replay.wording.verdict import when
from replay.wording.words import Words
from replay.workspace.workspace import Workspace

MOST_ANSWERS_LISTED = 60
MOST_VARIATIONS_LISTED = 20


def show(workspace: Workspace) -> None:
    """Nothing above the last fold changes its height as a note is typed, so no tap misses."""
    open, coach, words = workspace.open, workspace.coach, workspace.open.words
    step = coach.step
    line = line_at(open.hand, step.path)
    scope = f"{open.place.hand}_{open.cursor.line}_{step.at}"
    placeholder = words("notes.placeholder" if open.place.library.store.place else "notes.placeholder_unsaved")
    step_text.show(workspace, "note", words("coach.note"), rows=2, placeholder=placeholder)
    mark = Field(f"mark_{scope}", coach.own_note(step).mark, partial(coach.mark, step))
    inputs.pills(
        mark,
        words("coach.mark"),
        MARKS,
        lambda sign: f"{sign} {words(f'mark.{sign}')}",
        wrap=False,
        label_visibility="collapsed",
    )
    with ui.slot("this_variation"):
        variation_buttons(workspace)
    with st.expander(words("notes.highlight")):
        _highlights(workspace, scope)
    with st.expander(words("coach.quiz")):
        _quiz(workspace, line)
    with st.expander(words("coach.variations")):
        _variations(workspace, line)
    with st.expander(words("notes.signing")):
        inputs.text(Field("author", coach.author or "", coach.sign), words("coach.author"), max_chars=LONGEST_NAME)
        for place, note in enumerate(note for note in line.notes if note.at == step.at):
            signature = note.author and f"— {author_text(note.author, words)}"
            told = (note.mark, words.prose(note.text) or words.cards(note.cards), signature)
            _removable(workspace, " ".join(filter(None, told)), note, place)


def _removable(workspace: Workspace, text: str, item: Note | Quiz | Variation, place: int) -> None:
    # A note's key leaves out its text, which changes as it is typed.
    key = digest(place, item.at, item.author) if isinstance(item, Note) else digest(place, content_of(item))
    drafts.removable(workspace, text, key, partial(workspace.coach.remove, workspace.open.path, item))


def _highlights(workspace: Workspace, scope: str) -> None:
    """One seat's cards at a time, since two decks have two of each."""
    coach, words = workspace.coach, workspace.open.words
    step = coach.step
    frame = coach.frame_at(step)
    on_show = {seat: cards for seat, cards in piles(frame).items() if cards}
    if not on_show:
        ui.text(words("notes.no_cards"), "quiet")
        return
    seat = next(each for each in (coach.lighting_seat, step.at.seat, *on_show) if each is not None and each in on_show)
    whose = inputs.attribute(coach, "lighting_seat")._replace(value=seat)
    names = {each: words("table.kitty") if each == KITTY else words.seat(each) for each in on_show}
    inputs.pills(whose, words("notes.whose"), list(on_show), names.__getitem__, required=True)

    def name(choice: tuple[Card, int]) -> str:
        card, number = choice
        return words.card(card) if number == 1 else words("notes.second_card", card=card)

    def store(chosen: list[tuple[Card, int]]) -> None:
        coach.highlight(step, seat, [card for card, _ in chosen])

    lit = [copy.card for copy in highlighted(coach.own_note(step), frame) if copy.seat == seat]
    field = Field(f"highlight_{scope}_{seat}", _numbered(lit), store)
    inputs.several_pills(field, words("coach.cards"), _numbered(on_show[seat]), name, wrap=True)


def _numbered(cards: list[Card]) -> list[tuple[Card, int]]:
    """Two cards that are alike are numbers 1 and 2."""
    return [(card, cards[: place + 1].count(card)) for place, card in enumerate(cards)]


def _place_text(line: Hand, at: Step, words: Words) -> str:
    return f"{when(line, at.trick, words)} {words.seat(at.seat)}" if at.seat else ""


def _quiz(workspace: Workspace, line: Hand) -> None:
    coach, words = workspace.coach, workspace.open.words
    step = coach.step
    with ui.slot("quizzes"):
        for place, quiz in enumerate(line.quizzes):
            told = f"{words.prose(quiz.prompt)} → " + " / ".join(map(words.cards, quiz.answers))
            _removable(workspace, words.labelled(_place_text(line, quiz.at, words), told), quiz, place)
        _unsaved_elsewhere(workspace, line)
    choice = coach.choice(step)
    if choice is None:
        ui.text(words("coach.quiz_where"), "quiet")
        return
    draft, legal = coach.quiz_draft(step), choice.legal(MOST_ANSWERS_LISTED)
    step_text.show(workspace, "prompt", words("coach.prompt"), rows=1)
    with ui.slot("answers"):
        offered = list(dict.fromkeys([choice.played, *legal, *draft.as_filled.answers]))
        inputs.multiselect(drafts.field(draft, "answers"), words("coach.answers"), offered, words.cards)
        if len(legal) == MOST_ANSWERS_LISTED:
            inputs.text(drafts.field(draft, "more_answers"), words("coach.more_answers"))
    step_text.show(workspace, "explanation", words("coach.explanation"), rows=2)
    inputs.button(words("coach.save_quiz"), coach.save_quiz, draft, key="save_quiz")


def _unsaved_elsewhere(workspace: Workspace, line: Hand) -> None:
    open, words = workspace.open, workspace.open.words
    for step in workspace.coach.unsaved_quizzes():
        if step != workspace.coach.step:
            name = line_name(step.path)
            with ui.row(f"unsaved_{name}_{step.at}"):
                ui.text(words.labelled(_place_text(line, step.at, words), words("edit.quiz_unsaved")), "warning")
                inputs.button(words("score.show"), open.seek_to, step.at, name, key=f"unsaved_{name}_{step.at}")


def variation_buttons(workspace: Workspace) -> None:
    """For the variation on the table, if there is one."""
    open, words, variations = workspace.open, workspace.open.words, workspace.variations
    path = open.path
    if not path:
        return
    with st.container(horizontal=True):
        if best := workspace.reviews.best_finish():
            inputs.button(words("coach.finish_best"), variations.finish_with, path, best, key="finish_line")
        elif not judge(line_at(open.hand, path)).complete:
            inputs.button(words("coach.finish_plainly"), variations.play_out, path, key="finish_line")
        inputs.button(words("coach.delete_variation"), variations.delete, path, key=f"once_delete_line_{path}")


def _variations(workspace: Workspace, line: Hand) -> None:
    words = workspace.open.words
    ui.text(words("notes.variation_help"), "quiet")
    listed = list(enumerate(line.variations))
    if len(listed) > MOST_VARIATIONS_LISTED:
        trick = workspace.coach.step.at.trick
        listed = sorted(listed, key=lambda pair: abs(pair[1].at.trick - trick))[:MOST_VARIATIONS_LISTED]
        ui.text(words("edit.nearest_variations", count=len(listed), total=len(line.variations)), "quiet")
    for place, variation in listed:
        told = words.labelled(when(line, variation.at.trick, words), variation_label(variation, words))
        _removable(workspace, told, variation, place)
