"""The hand in the calculator. In 三打一 the banker wins or loses 1 with each of the three others."""

import pytest

from replay.workspace.correction_forms import TotalsForm
from replay.workspace.half_typed import half_typed, take_up
from tests.workspace.visiting import (
    COMPASS,
    HELD,
    LOST,
    PLAYERS,
    assert_totals,
    by_seat,
    club_totals,
    decide,
    errors,
    fill_in,
    go_to,
    is_offered_to_sheet,
    look_at,
    reloaded,
    score,
    sheet_totals,
    type_figures,
)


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
    assert is_offered_to_sheet(other_tab, hand_id)
    for _ in range(2):
        other_tab.evening.add_kept(hand_id)
    assert not is_offered_to_sheet(other_tab, hand_id)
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


def test_next_hand_in_both_tabs_scores_an_opened_verdict_once(tab, other_tab):
    hand_id = type_figures(tab, HELD)
    tab.calculator.open_verdict(hand_id)
    assert go_to(other_tab, "calculator").calculator.hand_id == hand_id
    other_tab.calculator.next_hand(hand_id)
    tab.calculator.next_hand(hand_id)
    assert_totals(tab, by_seat(3, -1, -1, -1))
