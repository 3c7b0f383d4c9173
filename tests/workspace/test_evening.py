"""The evening's score sheet. In 三打一 the banker wins or loses 1 with each of the three others."""

import datetime

import pytest

from replay.library.trash import Deleted
from replay.workspace import evening
from replay.workspace.correction_forms import DetailsForm, TotalsForm
from replay.workspace.differences import difference
from replay.workspace.half_typed import half_typed, take_up
from replay.workspace.places import Place
from replay.workspace.versions import earlier_versions
from replay.workspace.visit import Visitor
from tests.workspace import visiting
from tests.workspace.visiting import (
    PLAYERS,
    by_seat,
    club_totals,
    decide,
    errors,
    fill_in,
    go_to,
    look_at,
    reloaded,
    score,
    sheet_totals,
    stored,
    type_figures,
)

HELD, LOST = 65, 80
COMPASS = ("东", "南", "西", "北")


def assert_totals(tab, expected):
    for viewer in (tab, reloaded(tab)):
        assert sheet_totals(viewer) == club_totals(viewer.visit.library) == expected


def test_a_double_tap_on_next_hand_scores_once(tab):
    hand_id = type_figures(tab, HELD)
    for _ in range(2):
        tab.calculator.next_hand(hand_id)
        tab.refresh()
    assert errors(tab) == []
    assert_totals(tab, by_seat(3, -1, -1, -1))


def test_two_hands_with_the_same_figures_both_count(tab):
    score(tab, HELD)
    score(tab, HELD)
    assert_totals(tab, by_seat(6, -2, -2, -2))


@pytest.mark.parametrize("reloads", [False, True])
def test_opening_the_verdict_and_then_next_hand_scores_once(tab, reloads):
    tab.calculator.open_verdict(type_figures(tab, HELD))
    tab = go_to(reloaded(tab) if reloads else tab, "calculator")
    tab.calculator.next_hand(tab.calculator.hand_id)
    assert_totals(tab, by_seat(3, -1, -1, -1))


@pytest.mark.parametrize(("is_another_hand", "total"), [(False, -3), (True, 0)])
def test_new_figures_after_the_verdict_correct_the_hand_unless_it_is_another(tab, is_another_hand, total):
    first = type_figures(tab, HELD)
    tab.calculator.open_verdict(first)
    type_figures(tab, LOST)
    if is_another_hand:
        tab.calculator.as_another_hand(first)
    tab.calculator.next_hand(tab.calculator.hand_id)
    assert (sheet_totals(tab)["甲"], club_totals(tab.visit.library)["甲"]) == (total, total)


def test_another_hand_keeps_its_figures_and_the_banker_chosen_for_it(tab):
    first = type_figures(tab, 30, game="shuangkou", placings="1 3 2 4")
    tab.calculator.open_verdict(first)
    form = go_to(tab, "calculator").evening.form
    form.give_bank_to(2)
    for _ in range(2):
        tab.calculator.as_another_hand(first)
        tab.refresh()
    assert (tab.evening.hand_ids(), form.banker, tab.calculator.figures.defender_points) == ([first], 2, "30")


def test_the_calculator_still_tells_of_a_decision_when_the_figures_change(tab):
    tab.calculator.open_verdict(type_figures(tab, HELD))
    decide(tab, "defenders")
    type_figures(tab, HELD - 5)
    to_score = tab.calculator.hand_to_score(tab.calculator.calculation())
    assert (to_score.decision.winner, to_score.figures.defender_points) == ("defenders", HELD - 5)


def test_a_half_typed_hand_comes_back_after_a_reload_unless_it_was_scored(tab):
    hand_id = type_figures(tab, LOST, banker=2)
    kept, again = half_typed(tab), reloaded(tab)
    take_up(again, kept)
    again.refresh()
    again.calculator.next_hand(again.calculator.hand_id)
    assert_totals(again, by_seat(1, -3, 1, 1))

    tab.calculator.next_hand(hand_id)
    again = reloaded(tab)
    for text in (kept, "not JSON"):
        take_up(again, text)
    assert again.calculator.calculation() is None


def taken_up(tab):
    kept, again = half_typed(tab), reloaded(tab)
    if kept:
        take_up(again, kept)
    return go_to(again, "calculator")


@pytest.mark.parametrize("page", ["calculator", "library"])
@pytest.mark.parametrize("is_over_kept_hand", [False, True])
def test_typed_figures_and_names_come_back_after_reloads_on_any_page(tab, page, is_over_kept_hand):
    if is_over_kept_hand:
        tab.calculator.open_verdict(type_figures(tab, HELD, names=COMPASS))
    type_figures(tab, LOST)
    again = taken_up(taken_up(go_to(tab, page)))
    again.calculator.next_hand(again.calculator.hand_id)
    assert_totals(again, by_seat(-3, 1, 1, 1))


@pytest.mark.parametrize("keeps_its_own", [False, True])
def test_each_tab_has_its_own_hand_after_a_reload(tab, other_tab, keeps_its_own):
    own, other = type_figures(tab, HELD, banker=2), type_figures(other_tab, LOST)
    if keeps_its_own:
        tab.calculator.open_verdict(own)
    other_tab.calculator.open_verdict(other)
    for again in (taken_up(tab), taken_up(other_tab)):
        again.calculator.next_hand(again.calculator.hand_id)
    assert_totals(tab, by_seat(-4, 4, 0, 0))


def test_a_kept_hand_whose_tab_was_closed_can_be_put_on_the_sheet(tab, other_tab):
    hand_id = type_figures(tab, HELD)
    tab.calculator.open_verdict(hand_id)
    assert look_at(other_tab, hand_id).calculator.can_score_open_hand
    for _ in range(2):
        other_tab.calculator.score_kept(hand_id)
    assert not other_tab.calculator.can_score_open_hand
    assert_totals(other_tab, by_seat(3, -1, -1, -1))


def test_a_reload_does_not_put_a_kept_hands_old_figures_over_a_correction(tab, other_tab):
    hand_id = type_figures(tab, HELD)
    tab.calculator.open_verdict(hand_id)
    go_to(tab, "calculator")
    fill_in(other_tab, TotalsForm.of(look_at(other_tab, hand_id).open.hand), defender_points=LOST)
    assert taken_up(tab).calculator.figures.defender_points == str(LOST)


def test_a_half_typed_hand_does_not_undo_what_the_sheet_has_learnt_since(tab, other_tab):
    type_figures(tab, LOST, names=None)
    kept = half_typed(tab)
    score(other_tab, HELD)
    again = reloaded(tab)
    take_up(again, kept)
    assert (again.evening.form.players, again.calculator.figures.defender_points) == (PLAYERS, str(LOST))


def test_a_decision_made_before_next_hand_counts(tab):
    tab.calculator.open_verdict(type_figures(tab, HELD))
    decide(tab, "defenders")
    go_to(tab, "calculator").calculator.next_hand(tab.calculator.hand_id)
    assert_totals(tab, by_seat(-3, 1, 1, 1))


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
    fill_in(tab, TotalsForm.of(look_at(tab, hand_id).open.hand), placings="甲 乙 丙 丁")
    assert_totals(tab, by_seat(2, -2, 2, -2))


def test_any_hand_can_be_taken_off_and_put_back_in_its_place(tab):
    ids = [score(tab, HELD, banker=seat) for seat in (1, 2, 3)]
    tab.collection.take_off(Place(tab.visit.library, ids[1], tab.evening.sheet_id))
    assert_totals(tab, by_seat(2, -2, 2, -2))
    tab.notices.undo()
    assert tab.evening.hand_ids() == ids


def test_naming_the_players_carries_their_totals_over(tab):
    score(tab, HELD, names=COMPASS)
    score(tab, HELD, names=PLAYERS)
    assert tab.evening.question() is None
    assert_totals(tab, by_seat(6, -2, -2, -2))


def test_a_change_of_letter_case_is_the_same_player(tab):
    score(tab, HELD, names=("player a", *PLAYERS[1:]))
    score(tab, HELD, names=("Player A", *PLAYERS[1:]))
    assert_totals(tab, {"Player A": 6, "乙": -2, "丙": -2, "丁": -2})


@pytest.mark.parametrize(
    ("answer", "on_sheet", "in_club"),
    [
        ("same_people", {"老甲": 6}, {"老甲": 6}),
        ("same_sheet", {"甲": 3, "老甲": 3}, {"甲": 3, "老甲": 3}),
        ("new_sheet", {"老甲": 3}, {"甲": 3, "老甲": 3}),
    ],
)
def test_another_name_is_asked_about(tab, answer, on_sheet, in_club):
    score(tab, HELD)
    score(tab, HELD, names=("老甲", *PLAYERS[1:]))
    tab = reloaded(tab)
    question = tab.evening.question()
    assert (question.doubt, question.names) == ("other_players", [("甲", "老甲")])
    assert sheet_totals(tab) == by_seat(3, -1, -1, -1)
    for _ in range(2):
        tab.evening.answer(question, answer)
    assert {name: total for name, total in sheet_totals(tab).items() if "甲" in name} == on_sheet
    assert {name: total for name, total in club_totals(tab.visit.library).items() if "甲" in name} == in_club


def test_hands_scored_while_a_question_waits_follow_in_order(tab):
    names = ("老甲", *PLAYERS[1:])
    ids = [score(tab, HELD), score(tab, HELD, names=names), score(tab, LOST, names=names)]
    tab.evening.answer(tab.evening.question(), "same_people")
    assert tab.evening.hand_ids() == ids


def test_players_who_change_seats_keep_their_totals(tab):
    score(tab, HELD)
    score(tab, HELD, names=PLAYERS[::-1])
    assert_totals(tab, by_seat(2, -2, -2, 2))


def test_respelling_a_name_in_one_hand_does_not_split_the_sheet(tab):
    first, _ = score(tab, HELD), score(tab, HELD)
    draft = tab.editor.draft(DetailsForm.of(look_at(tab, first).open.hand, tab.words))
    draft.form.names[0] = "老甲"
    tab.editor.apply_details(draft)
    score(tab, HELD, names=None)
    assert_totals(tab, {"老甲": 9, "乙": -3, "丙": -3, "丁": -3})


def test_undo_takes_a_new_name_off_the_whole_sheet_and_never_off_one_hand(tab):
    first, second = score(tab, HELD), score(tab, HELD)
    draft = tab.editor.draft(DetailsForm.of(look_at(tab, first).open.hand, tab.words))
    draft.form.names[0] = "老甲"
    tab.editor.apply_details(draft)
    assert look_at(tab, second).editor.last_edit() is None
    tab = reloaded(look_at(tab, first))
    tab.editor.undo(tab.editor.last_edit().last.id)
    assert_totals(tab, by_seat(6, -2, -2, -2))


def give_names(tab, hand_id, *names):
    draft = tab.editor.draft(DetailsForm.of(look_at(tab, hand_id).open.hand, tab.words))
    draft.form.names[: len(names)] = names
    tab.editor.apply_details(draft)


@pytest.mark.parametrize("hands_before", [1, 2])
def test_undo_takes_a_new_name_off_the_hands_scored_since(tab, other_tab, hands_before):
    ids = [score(tab, HELD) for _ in range(hands_before)]
    give_names(tab, ids[0], "老甲")
    for _ in range(3 - hands_before):
        score(other_tab, HELD, names=None)
    tab.notices.undo()
    score(other_tab, HELD, names=None)
    assert_totals(tab, by_seat(12, -4, -4, -4))


def test_undo_leaves_a_name_to_the_player_who_had_it_already(tab):
    first, _ = score(tab, HELD), score(tab, HELD, names=("戊", *PLAYERS[1:]))
    tab.evening.answer(tab.evening.question(), "same_sheet")
    give_names(tab, first, "戊")
    tab.notices.undo()
    assert_totals(tab, {"甲": 3, "戊": 3, "乙": -2, "丙": -2, "丁": -2})


@pytest.mark.parametrize("in_calculator", [False, True])
def test_a_hand_comes_back_from_the_trash_under_the_sheets_new_names(tab, in_calculator):
    first, second = score(tab, HELD, names=COMPASS), score(tab, HELD, names=COMPASS)
    tab.collection.delete(Place(tab.visit.library, second))
    if not in_calculator:
        give_names(tab, first, *PLAYERS)
    score(tab, HELD)
    tab.collection.put_back(Deleted(second))
    assert_totals(tab, by_seat(9, -3, -3, -3))


def test_a_damaged_hand_in_the_trash_does_not_hold_up_the_sheet(tab, tmp_path):
    _, second = score(tab, HELD, names=COMPASS), score(tab, HELD, names=COMPASS)
    (tmp_path / "library" / f"{second}.json").write_text("{")
    tab.collection.delete(Place(tab.visit.library, second))
    score(tab, HELD)
    assert_totals(tab, by_seat(6, -2, -2, -2))


def test_swapping_two_names_changes_one_hand_and_says_so(tab):
    first, _ = score(tab, HELD), score(tab, HELD)
    give_names(tab, first, "乙", "甲")
    assert "in this hand only" in visiting.said(tab)
    assert_totals(tab, by_seat(2, 2, -2, -2))


def test_correct_refuses_one_name_for_two_seats(tab):
    give_names(tab, score(tab, HELD), "乙")
    assert "乙" in errors(tab)[0]
    assert_totals(tab, by_seat(3, -1, -1, -1))


def collide(tab, other_tab, hand_id):
    """The banker holds in the current version, and loses in the other."""
    for viewer, points in ((look_at(tab, hand_id), HELD - 5), (look_at(other_tab, hand_id), LOST)):
        fill_in(viewer, TotalsForm.of(viewer.open.hand), defender_points=points)
    ((rival, _),) = tab.editor.rivals()
    return rival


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


def test_an_earlier_version_shows_its_figures_and_comes_back_under_the_sheets_names(tab):
    first = score(tab, HELD, names=("东", "南", "西", "北"))
    look_at(tab, first).editor.edit(lambda hand: hand.changed(figures={"defender_points": LOST}), "correction")
    score(tab, HELD)
    earliest = earlier_versions(tab.visit.library.hands.history(first))[-1].hand
    assert difference(earliest, stored(tab, first), tab.words).first.endswith(f"Defenders' points: {HELD}")
    look_at(tab, first).editor.go_back_to(earliest)
    assert_totals(tab, by_seat(6, -2, -2, -2))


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


def test_next_hand_in_both_tabs_scores_an_opened_verdict_once(tab, other_tab):
    hand_id = type_figures(tab, HELD)
    tab.calculator.open_verdict(hand_id)
    assert go_to(other_tab, "calculator").calculator.hand_id == hand_id
    other_tab.calculator.next_hand(hand_id)
    tab.calculator.next_hand(hand_id)
    assert_totals(tab, by_seat(3, -1, -1, -1))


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


def test_two_seats_with_one_name_are_refused_and_the_figures_stay(tab):
    score(tab, HELD, names=("甲", "甲", "丙", "丁"))
    assert "甲" in errors(tab)[0]
    assert (tab.evening.hand_ids(), tab.calculator.figures.defender_points) == ([], str(HELD))
