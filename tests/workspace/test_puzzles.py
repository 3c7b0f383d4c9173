"""Puzzles from a visitor's own hands."""

import pytest

from replay.practice.generated import generated_puzzles
from replay.record.study import Quiz
from replay.workspace import practice
from replay.workspace.puzzles import Answered
from tests.viewer.studies import ending, variation
from tests.workspace.visiting import PLAYERS, reloaded, saved


def was_missed(generated):
    at = generated.puzzle.at
    (played,) = [play.cards for play in generated.hand.tricks[at.trick - 1] if play.seat == at.seat]
    return sorted(played) not in map(sorted, generated.puzzle.turns[0].answers)


GENERATED = next(each for each in generated_puzzles() if each.hand.game == "sandayi" and was_missed(each))
OWN = GENERATED.hand.changed(players=PLAYERS, tags=None, id=None)


@pytest.fixture
def searched(tab):
    hand_id = saved(tab, OWN)
    tab.puzzles.search_library()
    tab.puzzles.search.wait()
    return hand_id


def answer(tab, *given):
    id = tab.puzzles.current.id
    tab.puzzles.hear(Answered(id, tab.puzzles.attempt_at(id).number, given))
    return tab.puzzles.attempt_at(id)


def right_answers(tab):
    return [turn.answers[0] for turn in tab.puzzles.current.puzzle.turns]


def test_a_players_own_mistake_is_served_first(tab, searched):
    player = PLAYERS[GENERATED.puzzle.seat - 1]
    assert player in tab.puzzles.players(tab.puzzles.all())
    tab.puzzles.play_as(player)
    tab.puzzles.serve()
    served = tab.puzzles.current
    assert (served.place.hand, served.player, served.puzzle.was_missed) == (searched, player, True)
    assert "hand" not in tab.link() and reloaded(tab).puzzles.current.puzzle == served.puzzle
    tab.puzzles.open_hand(served)
    assert tab.open.frame["next"] == served.puzzle.at


def test_a_puzzle_goes_when_its_hand_is_corrected_or_deleted(tab, searched):
    def found():
        return [each for each in tab.puzzles.all() if each.place]

    assert found()
    tab.editor.edit(lambda hand: hand.changed(title="another title"), "correction", "")
    assert found()
    tab.editor.edit(lambda hand: hand.changed(rules={"throws": "none"}), "correction", "")
    assert not found() and tab.puzzles.of_open_hand() is None


def test_the_first_answer_stands_over_a_reload_and_in_another_tab(tab):
    tab.puzzles.serve()
    other = reloaded(tab)
    gave_up = [() for _ in right_answers(tab)]
    assert answer(tab, *gave_up).solved is False
    assert answer(other, *right_answers(other)).solved is False
    tab.puzzles.begin(tab.puzzles.current.id)
    assert answer(tab, *right_answers(tab)).solved is True


def test_next_pressed_twice_skips_nothing(tab):
    tab.puzzles.serve()
    first = tab.puzzles.puzzle_id
    tab.puzzles.serve(first)
    second = tab.puzzles.puzzle_id
    tab.puzzles.serve(first)
    assert first != second == tab.puzzles.puzzle_id


def test_a_quiz_inside_a_variation_is_listed_and_begun_without_the_title(tab):
    quiz = Quiz(at="1.2", answers=[["S4"]]).as_data()
    saved(tab, ending(title="Duck the three", variations=[variation("1.1", "1 S3 | 2 SK", quizzes=[quiz])]))
    (exercise,) = practice.own_exercises(tab, tab.visit.library.contents().rows)
    assert exercise.quizzes == 1 and "Duck" not in exercise.played
    practice.begin(tab, exercise)
    assert tab.open.frame["quizzes"][0]["answers"] == ["S4"] and "Duck" not in tab.open.heading
