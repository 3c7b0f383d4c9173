"""A lesson set's title and chapters."""

from functools import partial

import streamlit as st

from replay.problems import RecordError
from replay.record.lessons import Chapter, LessonSet
from replay.screens import inputs, ui
from replay.screens.components import live_text
from replay.screens.parts import listing
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.problems import problem_text
from replay.wording.words import Words
from replay.workspace.lesson_sets import TITLE
from replay.workspace.places import Place
from replay.workspace.puzzles import Served
from replay.workspace.shelf import Shelved, samples
from replay.workspace.workspace import Workspace

MOST_HANDS_OFFERED = 300


def show(workspace: Workspace, set_id: str, lesson_set: LessonSet) -> None:
    editor, words = workspace.lesson_sets, workspace.words
    live_text.show(set_id, words("lessons.title"), lesson_set.title.text, partial(editor.write, set_id, TITLE), rows=1)
    chapters = lesson_set.in_use
    with ui.slot("chapters"):
        if not chapters:
            ui.text(words("lessons.empty"), "quiet")
        for place, chapter in enumerate(chapters):
            with st.container(border=True, key=f"chapter_{chapter.id}"):
                _chapter(workspace, set_id, chapters, place)
    if fold := ui.opened_fold(words("lessons.add"), "add_chapter"):
        with fold:
            _adding(workspace, set_id)
    with ui.slot("removed_chapters"):
        _removed(workspace, set_id, lesson_set)


def _about(workspace: Workspace, chapter: Chapter, number: int) -> list[Block]:
    words = workspace.words
    try:
        hand, puzzle, _, _ = workspace.homework.material(chapter, number)
        questions = workspace.homework.questions(chapter, number)
    except RecordError as error:
        return [Block("error", problem_text(problem, words)) for problem in error.problems]
    title = Block("plain", verdict.title(hand, words))
    if puzzle is None:
        return [title, Block("quiet", words("lessons.hand", count=len(questions)))]
    kind = words("lessons.ending" if hand.position else "lessons.puzzle", count=len(questions))
    answers = " → ".join(words.cards(turn.answers[0]) for turn in puzzle.turns)
    return [title, Block("quiet", listing.dotted(kind, words("lessons.answers", text=answers)))]


def _chapter(workspace: Workspace, set_id: str, chapters: list[Chapter], place: int) -> None:
    editor, words = workspace.lesson_sets, workspace.words
    chapter, number = chapters[place], place + 1
    ui.blocks([Block("heading", words("lessons.chapter", count=number)), *_about(workspace, chapter, number)], words)
    write = partial(editor.write, set_id, chapter.id)
    live_text.show(f"{set_id}_{chapter.id}", words("lessons.words"), chapter.words.text, write, rows=2)
    with st.container(horizontal=True, gap="small"):
        for name, pair in (("up", chapters[max(0, place - 1) : number]), ("down", chapters[place : number + 1])):
            earlier, later = pair[0].id, pair[-1].id
            key, label = f"once_{name}_{earlier}_{later}", words(f"lessons.{name}")
            inputs.button(label, editor.put_before, set_id, later, earlier, key=key, disabled=earlier == later)
        inputs.button(words("lessons.open"), editor.open_hand, chapter, key=f"open_{chapter.id}")
        remove = partial(editor.set_removed, set_id, chapter.id, True)
        inputs.button(words("lessons.remove"), remove, key=f"once_remove_{number}_{chapter.id}")


def _removed(workspace: Workspace, set_id: str, lesson_set: LessonSet) -> None:
    words, removed = workspace.words, [chapter for chapter in lesson_set.chapters if chapter.removed]
    if not removed:
        return
    with st.expander(words("lessons.removed_chapters")):
        for number, chapter in enumerate(removed, 1):
            with ui.row(f"removed_{chapter.id}"):
                ui.blocks([*_about(workspace, chapter, number), Block("quiet", chapter.words.text)], words)
                put_back = partial(workspace.lesson_sets.set_removed, set_id, chapter.id, False)
                inputs.button(words("lessons.put_back"), put_back, key=f"once_put_back_{number}_{chapter.id}")


def _hands_on_offer(workspace: Workspace) -> dict[Shelved, str]:
    library, words = workspace.visit.library, workspace.words
    rows = [row for row in listing.library_contents(workspace).rows if not row.results_only][:MOST_HANDS_OFFERED]
    titles: dict[Shelved, str] = {
        Place(library, row.key): listing.dotted(listing.title(row, words), row.date) for row in rows
    }
    lone = (sample for sample in samples() if len(sample.hands) == 1 and not sample.hands[0].figures)
    return titles | {sample: verdict.title(sample.hands[0], words) for sample in lone}


def _puzzle_label(served: Served, words: Words) -> str:
    hand, puzzle = served.hand, served.puzzle
    source = verdict.title(hand, words) if served.place else words("puzzle.generated")
    return listing.dotted(words(f"game.{hand.game}"), words(f"theme.{puzzle.theme}"), served.where(words), source)


def _adding(workspace: Workspace, set_id: str) -> None:
    editor, words = workspace.lesson_sets, workspace.words
    hands = _hands_on_offer(workspace)
    hand = editor.picked_hand if editor.picked_hand in hands else next(iter(hands))
    field = inputs.attribute(editor, "picked_hand")._replace(value=hand)
    inputs.select(field, words("lessons.which_hand"), list(hands), hands.__getitem__)
    inputs.button(words("lessons.add_this_hand"), lambda: editor.add_hand(set_id, editor.picked_hand or hand))
    editor.picked_hand = hand
    puzzles = {served.id: served for served in workspace.puzzles.all()}
    if editor.picked_puzzle not in puzzles:
        editor.picked_puzzle = next(iter(puzzles))
    field = inputs.attribute(editor, "picked_puzzle")
    inputs.select(field, words("lessons.which_puzzle"), list(puzzles), lambda id: _puzzle_label(puzzles[id], words))
    inputs.button(words("lessons.add_this_puzzle"), lambda: editor.add_puzzle(set_id, puzzles[editor.picked_puzzle]))
    ui.text(words("lessons.how_to_add"), "quiet")
