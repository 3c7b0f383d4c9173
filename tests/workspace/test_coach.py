"""Notes and quizzes."""

import pytest

from replay.record.parts import Play
from replay.record.step import Step
from replay.workspace.coach import StepInLine
from tests.support import hand
from tests.workspace.visiting import reloaded, saved, stored, write

QUIZ = {"at": "1.2", "answers": [["S3"]], "prompt": {"zh": "出哪张？", "en": "Which card?"}, "note": "The lowest."}
ENDING = hand("sandayi", "1 SA | 2 S3 | 3 S4 | 4 S6", hands="SA D3|S3 SK|S4 D4|S6 D6", quizzes=[QUIZ])
QUIZZED, OTHER = StepInLine((), Step("1.2")), StepInLine((), Step("1.1"))


@pytest.fixture
def hand_id(tab):
    return saved(tab, ENDING)


def test_a_quiz_opens_filled_in_and_saving_it_again_changes_nothing(tab, hand_id):
    draft = tab.coach.quiz_draft(QUIZZED)
    assert (draft.form.prompt, draft.form.explanation, draft.form.answers) == ("Which card?", "The lowest.", [("S3",)])
    tab.coach.save_quiz(draft)
    assert stored(tab, hand_id).quizzes == ENDING.quizzes


def test_an_edited_quiz_keeps_the_rest_of_its_text(tab, hand_id):
    write(tab, "What now?", "1.2", "prompt")
    tab.coach.save_quiz(tab.coach.quiz_draft(QUIZZED))
    (quiz,) = stored(tab, hand_id).quizzes
    assert (quiz.prompt.en, quiz.prompt.zh, quiz.note) == ("What now?", "出哪张？", "The lowest.")


def test_a_half_written_quiz_survives_a_step_and_another_tabs_edit(tab, other_tab, hand_id):
    write(tab, "What should", "1.1", "prompt")
    tab.open.seek_to(QUIZZED.at)
    other_tab.collection.open_hand(hand_id)
    write(other_tab, "a note")
    tab.refresh()
    assert list(tab.coach.unsaved_quizzes()) == [OTHER]
    tab.coach.save_quiz(tab.coach.quiz_draft(OTHER))
    assert [quiz.prompt for quiz in stored(tab, hand_id).quizzes if quiz.at == OTHER.at] == ["What should"]
    assert [note.text for note in stored(tab, hand_id).notes] == ["a note"]


def test_typing_goes_to_the_step_that_it_was_typed_on(tab, hand_id):
    typing = write(tab, "Cash", "1.1")
    tab.open.seek_to(QUIZZED.at)
    tab.coach.hear(typing._replace(text="Cash the ace."))
    assert reloaded(tab).coach.texts("note") == {OTHER: "Cash the ace."}


def test_one_undo_takes_back_a_whole_stretch_of_typing(tab, hand_id):
    typing = write(tab, "C")
    for text in ("Cash", "Cash the ace."):
        tab.coach.hear(typing._replace(text=text))
    tab.editor.undo(tab.editor.last_edit().last.id)
    assert stored(tab, hand_id).notes == ()


def test_two_authors_write_on_one_step_at_once(tab, other_tab, hand_id):
    other_tab.collection.open_hand(hand_id)
    for writer, name in ((tab, "甲"), (other_tab, "乙")):
        writer.coach.sign(name)
    write(tab, "one view")
    write(other_tab, "another view")
    assert {note.author: note.text for note in stored(tab, hand_id).notes} == {"甲": "one view", "乙": "another view"}


def test_a_note_takes_the_name_that_is_signed_after_it(tab, hand_id):
    write(tab, "mine")
    tab.coach.mark(OTHER, "?")
    tab.coach.sign("甲")
    assert [note.author for note in stored(tab, hand_id).notes] == ["甲", "甲"]


def test_a_removed_quiz_can_be_put_back(tab, hand_id):
    tab.coach.remove((), ENDING.quizzes[0])
    assert stored(tab, hand_id).quizzes == ()
    tab.notices.undo()
    assert stored(tab, hand_id).quizzes == ENDING.quizzes


def first_cards(hand):
    return [line.plays[0].cards[0] for line in hand.variations]


def test_two_tabs_each_add_a_variation_and_each_stands_on_its_own(tab, other_tab, hand_id):
    other_tab.collection.open_hand(hand_id)
    for _ in range(2):
        tab.variations.make_plays((), OTHER.at, [Play(seat=1, cards=("D3",))])
        other_tab.variations.make_plays((), QUIZZED.at, [Play(seat=2, cards=("SK",))])
    assert first_cards(stored(tab, hand_id)) == ["D3", "SK"]
    assert (tab.open.path, other_tab.open.path) == ((0,), (1,))


def test_a_note_stays_with_its_variation_when_another_tab_deletes_an_earlier_one(tab, other_tab, hand_id):
    tab.variations.make_plays((), OTHER.at, [Play(seat=1, cards=("D3",))])
    other_tab.collection.open_hand(hand_id)
    other_tab.variations.make_plays((), QUIZZED.at, [Play(seat=2, cards=("SK",))])
    for _ in range(2):
        tab.variations.delete((0,))
    other_tab.coach.mark(other_tab.coach.step, "?")
    (line,) = stored(tab, hand_id).variations
    assert (line.plays[0].cards, [note.mark for note in line.notes]) == (("SK",), ["?"])
