"""The evening's sheet. In 三打一 at 75, a banker who holds the defenders to 60 is paid 3, and at 80 pays 3."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE, another_tab, go_to, port_of, press, reload, serving, type_into
from tests.browser.playing import (
    correct,
    decide,
    fold,
    name_players,
    score,
    sheet_has,
    standings,
    stored_hands,
    table_settings,
    type_figures,
)
from tests.browser.settling import settled


def test_a_hand_is_scored_once_after_a_double_tap_or_a_look_at_its_verdict(visit, library):
    page = visit("page=calculator", PHONE)
    name_players(page, ["A1", "A2", "A3", "A4"])
    type_figures(page, 60)
    page.get_by_role("button", name="Next hand").dblclick()
    sheet_has(settled(page), 1, "A1 +3, A2 -1, A3 -1, A4 -1")
    type_figures(page, 60)
    press(page, "Dispute it")
    go_to(reload(page), "calculator")
    press(page, "Next hand")
    sheet_has(page, 2, "A1 +6, A2 -2, A3 -2, A4 -2")
    assert sum("A1" in (found.players or ()) for found in stored_hands(library)) == 2


def test_a_decision_reaches_the_sheet_the_next_hand_and_the_club(visit):
    page = visit("page=calculator")
    press(page, "双扣 Shuangkou")
    name_players(page, ["B1", "B2", "B3", "B4"])
    type_figures(page, 20, bid=None)
    for name in ("B1", "B3"):
        press(page.locator(".st-key-players_placed"), name)
    press(page, "Next hand")
    expect(page.get_by_role("radio", name="B1", exact=True)).to_be_checked()
    expect(table_settings(page).get_by_role("radio", name="3", exact=True)).to_be_checked()
    press(page, "Score sheet (1)")
    press(page, "Result")
    fold(page, "Overrule it").get_by_label("Payments", exact=True).fill("-2 2 -2 2")
    decide(page, "the defenders")
    go_to(page, "calculator")
    for _ in range(2):
        sheet_has(page, 1, "B1 -2, B2 +2, B3 -2, B4 +2")
        expect(page.get_by_role("radio", name="B2", exact=True)).to_be_checked()
        expect(table_settings(page).get_by_role("radio", name="2", exact=True)).to_be_checked()
        reload(page)
    assert standings(page).items() >= {"B1": -2, "B2": 2, "B3": -2, "B4": 2}.items()


def test_any_hand_can_be_corrected_or_taken_off(visit):
    page = visit("page=calculator", PHONE)
    for _ in range(2):
        score(page, 60)
    press(page, "Score sheet (2)")
    press(page, "Hand 1")
    press(page, "Correct hand 1")
    correct(page, "Change the totals and placings", {"Defenders' points": "80"})
    press(page, "Totals")
    expect(page.locator(".headline")).to_have_text("东 0, 南 0, 西 0, 北 0")
    press(page, "Hand 2")
    press(page, "Take hand 2 off")
    press(page, "Delete this hand")
    expect(page.locator(".headline")).to_have_text("东 -3, 南 +1, 西 +1, 北 +1")
    expect(page.get_by_role("button", name="Delete this hand")).to_have_count(0)
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_in_viewport()
    press(page, "Undo")
    go_to(page, "calculator")
    sheet_has(page, 2, "东 0, 南 0, 西 0, 北 0")


def test_names_another_game_and_a_second_tab_never_restart_the_sheet_unasked(visit):
    page = visit("page=calculator", PHONE)
    other = another_tab(page)
    score(page, 60)
    name_players(page, ["C1", "C2", "C3", "C4"])
    score(page, 60)
    sheet_has(page, 2, "C1 +6, C2 -2, C3 -2, C4 -2")

    name_players(page, ["Cee"])
    score(page, 60)
    expect(page.get_by_text("This hand has other names than the last")).to_be_in_viewport()
    press(reload(page), "Same person: use this hand's name")
    sheet_has(page, 3, "Cee +9, C2 -3, C3 -3, C4 -3")

    score(other, 80)
    sheet_has(other, 4, "Cee +6, C2 -2, C3 -2, C4 -2")

    press(table_settings(other), "升级 Shengji")
    score(other, 60, bid=None)
    expect(other.get_by_text("This hand is of another game")).to_be_in_viewport()
    press(other, "Same sheet")
    expect(other.get_by_role("button", name="Score sheet (5)")).to_be_visible()


def test_without_a_library_the_browser_carries_the_evening_over_a_restart(visit):
    with serving("--no-library") as (url, _):
        page = visit("page=calculator", server=url)
        score(page, 60)
    with serving("--no-library", port=port_of(url)):
        sheet_has(reload(page), 1, "东 +3, 南 -1, 西 -1, 北 -1")
        score(page, 60)
    with serving("--no-library", port=port_of(url)):
        # This time the tab stays open, and finds the server again by itself.
        page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        score(settled(page), 60)
        sheet_has(page, 3, "东 +9, 南 -3, 西 -3, 北 -3")


def test_a_half_typed_hand_outlasts_a_reload_and_a_restart_and_is_then_scored(visit, tmp_path):
    with serving("--library", tmp_path) as (url, _):
        page = visit("page=calculator", PHONE, server=url)
        press(page, "南")
        type_figures(page, 80)
        expect(reload(page).get_by_label("Defenders' points")).to_have_value("80")
    page.wait_for_selector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])")
    with serving("--library", tmp_path, port=port_of(url)):
        page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        press(settled(page), "Next hand")
        sheet_has(page, 1, "东 +1, 南 -3, 西 +1, 北 +1")
        expect(reload(page).get_by_label("Defenders' points")).to_have_value("")


def test_two_tabs_that_each_keep_a_hand_score_both_after_a_reload(visit):
    page = visit("page=calculator", PHONE)
    other = another_tab(page)
    for tab, points in ((page, 25), (other, 30)):
        type_figures(tab, points)
        press(tab, "Dispute it")
    go_to(reload(page), "calculator")
    expect(page.get_by_label("Defenders' points")).to_have_value("25")
    type_into(page, "Defenders' points", "85")
    press(reload(page), "Next hand")
    sheet_has(page, 1, "东 -3, 南 +1, 西 +1, 北 +1")
    press(other, "Put it on the sheet")
    sheet_has(other, 2, "东 0, 南 0, 西 0, 北 0")


def test_rules_that_cannot_work_leave_the_calculator_usable(visit):
    page = visit("page=calculator", PHONE)
    type_figures(page, 60)
    page.locator("summary").get_by_text("House rules", exact=True).click()
    press(page, "Deck and sides")
    type_into(page, "Cards in the kitty", "5")
    expect(page.locator(".error")).to_be_visible()
    expect(page.get_by_label("Defenders' points")).to_have_value("60")
    press(page, "Back to the usual rules")
    press(page, "Next hand")
    sheet_has(page, 1, "东 +3, 南 -1, 西 -1, 北 -1")
