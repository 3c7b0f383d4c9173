"""From the front door to each job on a phone, and the way back."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_problems
from tests.browser.harness import PHONE, another_tab, go_to, port_of, press, press_tile, reload, serving, type_into
from tests.browser.playing import notice, step
from tests.browser.settling import settled
from tests.support import message

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"
NARROWEST = {"width": 320, "height": 568}


def enter_totals(page, **figures):
    for label, digits in figures.items():
        page.get_by_label(label, exact=True).tap()
        page.keyboard.type(digits)


def stands_at(page, panel, step_number):
    expect(page.get_by_role("radio", name=panel)).to_be_checked()
    expect(page.locator(".koudi")).to_have_attribute("data-step", str(step_number))


def test_totals_alone_give_a_verdict_within_ten_taps(visit):
    page = visit("", PHONE, "zh-CN", before=COUNT_TAPS, has_touch=True)
    press_tile(page, "算分")
    press(page, "南")
    enter_totals(page, 叫分="75", 闲家捡的分="65", 底牌里的分="15")
    press(page, "闲家方")
    press(page, "对子")
    expect(page.locator(".headline")).to_contain_text(f"闲家胜，共 {65 + 15 * 4} 分")
    expect(page.get_by_text("输赢：东 +1、南 -3、西 +1、北 +1。")).to_be_in_viewport(ratio=1)
    assert 0 < page.evaluate("taps") <= 10


def test_an_evening_of_shuangkou_takes_names_and_shows_totals_bank_and_level(visit):
    page = visit("", PHONE, "zh-CN", before=COUNT_TAPS, has_touch=True)
    press_tile(page, "算分")
    press(page, "双扣")
    expect(page.get_by_text("浙江")).to_be_in_viewport()
    enter_totals(page, 闲家捡的分="20", 底牌里的分="0")
    press(page, "庄家方")
    for name in ("东", "西"):
        press(page.locator(".st-key-players_placed"), name)
    expect(page.locator(".headline")).to_contain_text("双扣")
    assert page.evaluate("taps") <= 10

    for seat, name in enumerate("甲乙丙丁", 1):
        page.get_by_label(f"{seat}号位").fill(name)
    press(page, "记上，下一把")
    board = page.locator(".st-key-slot_scoreboard")
    expect(board).to_be_in_viewport(ratio=1)
    expect(board.locator("th, td")).to_have_text(["甲", "乙", "丙", "丁", "+4", "-4", "+4", "-4"])
    expect(board).to_contain_text("下一把由甲坐庄。甲、丙打 3，乙、丁打 2。")
    expect(notice(page)).to_be_in_viewport(ratio=1)
    press_tile(another_tab(page, ""), "接着打这一场")


def test_a_message_pasted_at_the_front_door_gets_its_verdict_there(visit):
    page = visit("", PHONE, "zh-CN")
    page.locator("textarea").fill(message("01"))
    expect(page.locator(".headline")).to_contain_text("85")
    expect(settled(page).locator(".headline")).to_be_in_viewport(ratio=1)
    press(page, "清空")
    expect(page.locator("textarea")).to_be_empty()
    press(page, "换回原来的文字")
    expect(page.locator("textarea")).to_have_value(message("01"))


def test_back_forward_and_reload_keep_the_screen_the_panel_and_the_step(visit):
    page = visit("", PHONE)
    press_tile(page, "See a sample hand")
    step(page, "next", 7)
    press(page, "Notes")
    step(page, "next", 2)
    go_to(page, "library")
    page.go_back()
    stands_at(settled(page), "Notes", 9)
    stands_at(reload(page), "Notes", 9)
    page.go_back()
    stands_at(settled(page), "Result", 7)
    page.go_back()
    expect(settled(page).get_by_role("button", name="Back to the hand")).to_be_visible()
    for _ in range(2):
        page.go_forward()
    stands_at(settled(page), "Notes", 9)


def test_a_restarted_server_finds_the_tab_where_it_now_is(visit):
    with serving("--no-library") as (url, _):
        page = visit("", PHONE, server=url)
        press_tile(page, "See a sample hand")
        press(page, "Notes")
        step(page, "next", 3)
        type_into(page, "Note", "not saved")
        go_to(page, "practice")
    page.wait_for_selector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])")
    with serving("--no-library", port=port_of(url)):
        page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        expect(settled(page).get_by_role("heading", name="Practise")).to_be_visible()
        page.go_back()
        stands_at(settled(page), "Notes", 3)
        expect(page.locator(".note")).to_have_text("not saved")


def test_a_seats_view_is_in_the_link_and_keeps_the_panels_behind_a_tap(visit):
    page = visit("hand=sample.pair-dig&seat=2&step=9", PHONE, "zh-CN")
    for tab in (page, another_tab(page)):
        expect(tab.locator(".seat.bottom")).to_have_attribute("data-seat", "2")
        expect(tab.locator(".headline")).to_have_count(0)
    press(page, "还是要看")
    expect(page.locator(".headline")).to_contain_text("闲家胜")


@pytest.mark.parametrize(("locale", "scheme"), [("zh-CN", "light"), ("en", "dark")])
def test_every_screen_fits_the_narrowest_phone_and_passes_axe(visit, locale, scheme):
    page = visit("", NARROWEST, locale, color_scheme=scheme)
    for screen in ("home", "calculator", "paste", "record", "practice", "library", "club", "house_rules"):
        if screen != "home":
            go_to(page, screen)
        assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= NARROWEST["width"], screen
        assert serious_problems(page, page.locator("[data-testid=stMain]")) == [], screen
