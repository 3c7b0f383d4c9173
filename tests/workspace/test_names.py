"""The players' names on a sheet. In 三打一 the banker wins or loses 1 with each of the three others."""

import pytest

from replay.library.trash import Deleted
from replay.record.hand import Hand
from replay.workspace.correction_forms import DetailsForm
from replay.workspace.differences import difference
from replay.workspace.places import Place
from replay.workspace.versions import earlier_versions
from tests.workspace import visiting
from tests.workspace.visiting import (
    COMPASS,
    HELD,
    LOST,
    PLAYERS,
    assert_totals,
    by_seat,
    club_totals,
    collide,
    errors,
    look_at,
    reloaded,
    score,
    sheet_totals,
    stored,
)


def give_names(tab, hand_id, *names):
    draft = tab.editor.draft(DetailsForm.of(look_at(tab, hand_id).open.hand, tab.words))
    draft.form.names[: len(names)] = names
    tab.editor.apply_details(draft)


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
        ("new_names", {"老甲": 6}, {"老甲": 6}),
        ("sheets_names", {"甲": 6}, {"甲": 6}),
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
    tab.evening.answer(tab.evening.question(), "new_names")
    assert tab.evening.hand_ids() == ids


def test_players_who_change_seats_keep_their_totals(tab):
    score(tab, HELD)
    score(tab, HELD, names=PLAYERS[::-1])
    assert_totals(tab, by_seat(2, -2, -2, 2))


def test_respelling_a_name_in_one_hand_does_not_split_the_sheet(tab):
    first, _ = score(tab, HELD), score(tab, HELD)
    give_names(tab, first, "老甲")
    score(tab, HELD, names=None)
    assert_totals(tab, {"老甲": 9, "乙": -3, "丙": -3, "丁": -3})


def test_undo_takes_a_new_name_off_the_whole_sheet_and_never_off_one_hand(tab):
    first, second = score(tab, HELD), score(tab, HELD)
    give_names(tab, first, "老甲")
    assert look_at(tab, second).editor.last_edit() is None
    tab = reloaded(look_at(tab, first))
    tab.editor.undo(tab.editor.last_edit().last.id)
    assert_totals(tab, by_seat(6, -2, -2, -2))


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


def test_a_second_version_kept_as_another_hand_takes_a_name_given_meanwhile(tab, other_tab):
    first, _ = score(tab, HELD), score(tab, HELD)
    rival = collide(tab, other_tab, first)
    give_names(tab, first, "老甲")
    other_tab.editor.keep_both(rival)
    assert_totals(tab, by_seat(3, -1, -1, -1, names=("老甲", *PLAYERS[1:])))


def test_a_hand_kept_before_a_rename_can_join_under_the_sheets_name(tab, other_tab):
    first, kept = score(tab, HELD), visiting.type_figures(tab, HELD)
    tab.calculator.open_verdict(kept)
    give_names(other_tab, first, "老甲")
    tab.evening.add_kept(kept)
    tab.evening.answer(tab.evening.question(), "sheets_names")
    score(tab, HELD, names=None)
    assert_totals(tab, by_seat(9, -3, -3, -3, names=("老甲", *PLAYERS[1:])))


def test_a_new_name_reaches_a_sheet_that_the_open_hand_has_joined_since(tab):
    score(tab, HELD)
    second = visiting.type_figures(tab, HELD)
    tab.calculator.open_verdict(second)
    tab.calculator.next_hand(second)
    draft = tab.editor.draft(DetailsForm.of(visiting.go_to(tab, "replay").open.hand, tab.words))
    draft.form.names[0] = "老甲"
    tab.editor.apply_details(draft)
    assert_totals(tab, by_seat(6, -2, -2, -2, names=("老甲", *PLAYERS[1:])))


def test_the_sheets_name_also_goes_to_the_hands_that_wait_behind(tab):
    mistyped = ("申", *PLAYERS[1:])
    score(tab, HELD), score(tab, HELD, names=mistyped), score(tab, HELD, names=mistyped)
    tab.evening.answer(tab.evening.question(), "sheets_names")
    score(tab, HELD, names=None)
    assert_totals(tab, by_seat(12, -4, -4, -4))


@pytest.mark.parametrize("comes_first", [False, True])
def test_a_hand_without_names_counts_for_the_sheets_players(tab, comes_first):
    figures = {"defender_points": HELD, "kitty_points": 0, "last_trick": "banker"}
    unnamed = visiting.saved(tab, Hand(game="sandayi", banker=1, bid=75, figures=figures))
    if comes_first:
        tab.evening.add_kept(unnamed)
    score(tab, HELD)
    tab.evening.add_kept(unnamed)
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


def test_an_earlier_version_shows_its_figures_and_comes_back_under_the_sheets_names(tab):
    first = score(tab, HELD, names=("东", "南", "西", "北"))
    look_at(tab, first).editor.edit(lambda hand: hand.changed(figures={"defender_points": LOST}), "correction")
    score(tab, HELD)
    earliest = earlier_versions(tab.visit.library.hands.history(first))[-1].hand
    assert difference(earliest, stored(tab, first), tab.words).first.endswith(f"Defenders' points: {HELD}")
    look_at(tab, first).editor.go_back_to(earliest)
    assert_totals(tab, by_seat(6, -2, -2, -2))


def test_two_seats_with_one_name_are_refused_and_the_figures_stay(tab):
    score(tab, HELD, names=("甲", "甲", "丙", "丁"))
    assert "甲" in errors(tab)[0]
    assert (tab.evening.hand_ids(), tab.calculator.figures.defender_points) == ([], str(HELD))
