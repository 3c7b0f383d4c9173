"""The evening's score sheet. In 三打一 the banker wins or loses 1 with each of the three others."""

import datetime

import pytest

from replay.workspace import evening
from replay.workspace.correction_forms import TotalsForm
from replay.workspace.places import Place
from replay.workspace.visit import Visitor
from tests.workspace import visiting
from tests.workspace.visiting import (
    HELD,
    LOST,
    PLAYERS,
    assert_totals,
    by_seat,
    club_totals,
    collide,
    decide,
    fill_in,
    go_to,
    look_at,
    reloaded,
    score,
    sheet_totals,
    stored,
)


def test_a_decision_moves_the_next_banker_and_level(tab, other_tab):
    """In 双扣 a banker who holds stays and goes up one level. One who loses passes the bank on."""
    hand_id = score(tab, 30, game="shuangkou", placings="1 3 2 4")
    assert (tab.evening.form.banker, tab.evening.form.level) == (1, "3")
    decide(look_at(other_tab, hand_id), "defenders")
    for viewer in (tab, reloaded(tab)):
        form = go_to(viewer, "calculator").evening.form
        assert (form.game, form.banker, form.level) == ("shuangkou", 2, "2")


def test_an_edit_to_one_hand_does_not_cancel_a_decision_on_another(tab, other_tab):
    first, second = score(tab, HELD), score(tab, HELD)
    look_at(tab, second)
    decide(look_at(other_tab, first), "defenders")
    visiting.write(tab, "a note on the second hand")
    assert_totals(tab, by_seat(0, 0, 0, 0))


def test_an_earlier_hands_totals_can_be_corrected(tab):
    first, _ = score(tab, HELD), score(tab, HELD, banker=2)
    fill_in(tab, TotalsForm.of(look_at(tab, first).open.hand), defender_points=LOST)
    assert_totals(tab, by_seat(-4, 4, 0, 0))


def test_placings_can_be_corrected(tab):
    """First and second together win 4 each, and first and third 2."""
    hand_id = score(tab, 30, game="shuangkou", placings="1 3 2 4")
    assert_totals(tab, by_seat(4, -4, 4, -4))
    draft = tab.editor.draft(TotalsForm.of(look_at(tab, hand_id).open.hand))
    for seat, is_out in ((3, False), (4, False), (3, True), (4, True)):
        draft.form.place(seat, is_out)
    tab.editor.apply(draft, "correction")
    assert_totals(tab, by_seat(2, -2, 2, -2))


def test_any_hand_can_be_taken_off_and_put_back_in_its_place(tab):
    ids = [score(tab, HELD, banker=seat) for seat in (1, 2, 3)]
    tab.collection.take_off(Place(tab.visit.library, ids[1], tab.evening.sheet_id))
    assert_totals(tab, by_seat(2, -2, 2, -2))
    tab.notices.undo()
    assert tab.evening.hand_ids() == ids


@pytest.mark.parametrize("second", [False, True])
@pytest.mark.parametrize(("first", "total"), [(False, 3), (True, -3)])
def test_a_choice_that_comes_too_late_is_not_called_chosen(tab, other_tab, first, second, total):
    rival = collide(tab, other_tab, score(tab, HELD))
    tab.editor.choose(rival, take_rival=first)
    other_tab.editor.choose(rival, take_rival=second)
    assert ("was not taken" in visiting.said(other_tab)) == (first != second)
    assert sheet_totals(tab)["甲"] == total


def test_two_versions_kept_as_two_hands_are_both_on_the_sheet(tab, other_tab):
    first, last = score(tab, HELD), score(tab, HELD)
    rival = collide(tab, other_tab, first)
    for viewer in (tab, tab, other_tab):
        viewer.editor.keep_both(rival)
    assert tab.evening.hand_ids() == [first, rival.id, last]
    assert_totals(tab, by_seat(3, -1, -1, -1))


def test_a_link_to_one_hand_opens_on_its_score_and_a_link_to_its_sheet_on_the_match(tab, store):
    _, second = score(tab, HELD), score(tab, LOST)
    to_hand = visiting.new_tab(store, Visitor(), {"hand": f"lib.{second}"}).open
    to_sheet = visiting.new_tab(store, Visitor(), {"hand": f"lib.{tab.evening.sheet_id}"}).open
    assert (to_hand.number, to_hand.panel) == (2, "score")
    assert (to_sheet.number, to_sheet.panel) == (1, "match")


def test_another_game_is_asked_about(tab):
    score(tab, HELD)
    score(tab, 30, game="shuangkou", placings="1 3 2 4")
    question = tab.evening.question()
    assert question.doubt == "other_game"
    tab.evening.answer(question, "same_sheet")
    assert_totals(tab, by_seat(7, -5, 3, -5))


def test_a_sheet_left_for_a_day_is_asked_about(tab, monkeypatch):
    score(tab, HELD)
    tomorrow = evening.now() + datetime.timedelta(days=1)
    monkeypatch.setattr(evening, "now", lambda: tomorrow)
    score(tab, HELD)
    assert tab.evening.question().doubt == "long_break"


def test_a_second_tab_adds_to_the_same_sheet_under_the_same_names(tab, other_tab):
    ids = [score(tab, HELD), score(other_tab, HELD, names=None), score(tab, HELD, names=None)]
    assert tab.evening.hand_ids() == other_tab.evening.hand_ids() == ids
    assert_totals(tab, by_seat(9, -3, -3, -3))


def test_another_browser_has_its_own_evening_until_it_joins(tab, store):
    first = score(tab, HELD)
    stranger = visiting.new_tab(store, Visitor())
    assert stranger.evening.hand_ids() == []
    stranger.evening.resume(tab.evening.sheet_id)
    second = score(stranger, HELD, names=None)
    assert tab.evening.hand_ids() == [first, second]
    assert stored(tab, second).players == PLAYERS


def test_starting_afresh_keeps_the_old_sheet_and_can_be_undone(tab):
    hand_id = score(tab, HELD)
    tab.evening.start_afresh(tab.evening.sheet_id)
    assert tab.evening.hand_ids() == []
    assert club_totals(tab.visit.library) == by_seat(3, -1, -1, -1)
    tab.notices.undo()
    assert tab.evening.hand_ids() == [hand_id]
