"""The editor, by finger and by keyboard."""

from playwright.sync_api import expect

from tests.browser.accessibility import serious_problems
from tests.browser.harness import PHONE, press, press_tile, reload
from tests.browser.playing import heard, in_editor

COUNT_KEYS = "window.keysPressed = 0; addEventListener('keydown', () => keysPressed++, true);"
TOP_BAR, BOTTOM_BAR = 44, 52


def choose(page, question, answer):
    page.get_by_role("group", name=question).get_by_role("button", name=answer, exact=True).click()
    heard(page)


def tap_cards(page, cards):
    for card in cards.split():
        page.locator(f'.pad [data-card="{card}"]').click()


def placed(page):
    """The cards of each slot on show."""
    return page.locator(".slot").evaluate_all(
        "slots => slots.map(slot => [...slot.querySelectorAll('.card')].map(card => card.dataset.card).join(' '))"
    )


def test_a_three_card_ending_is_built_on_a_phone_without_the_keyboard(visit):
    page = visit(viewport=PHONE, locale="zh-CN", has_touch=True, before=COUNT_KEYS)
    press_tile(page, "练习")
    press_tile(page, "摆残局")
    for question, answer in (("庄家", "东"), ("主牌", "♥红桃"), ("叫分", "75"), ("每家几张", "3"), ("谁先出", "南")):
        choose(page, question, answer)
    choose(page, "闲家已得", "0 分 ▾")
    in_editor(page, "40")
    assert serious_problems(page, page.locator(".editor")) == []
    in_editor(page, "下一步：摆牌")
    tap_cards(page, "HA SA S3 SK SQ D3 CA C4 C3 DA D6 D4")
    assert placed(heard(page)) == ["HA SA S3", "D3 SK SQ", "CA C4 C3", "DA D6 D4"]
    box = page.locator(".editor").bounding_box()
    assert box["y"] >= TOP_BAR and box["y"] + box["height"] <= PHONE["height"] - BOTTOM_BAR
    assert serious_problems(page, page.locator(".editor")) == []
    in_editor(page, "摆好了")

    expect(page.locator(".score")).to_contain_text("40")
    page.locator("button[data-card=SK]").click()
    press(page, "出牌")
    expect(page.locator(".koudi")).to_contain_text("变化")
    assert page.evaluate("keysPressed") == 0


def test_taps_that_the_server_never_got_outlast_a_reload(visit):
    page = visit("page=replay&hand=sample.from-memory&panel=correct", viewport=PHONE)
    page.locator(".slot").nth(2).click()
    heard(page).evaluate("() => { WebSocket.prototype.send = () => {}; }")
    tap_cards(page, "T? ?")
    expect(page.locator(".queued")).to_have_count(2)
    for _ in range(2):
        assert placed(heard(reload(page)))[2] == "T? ?"
    assert serious_problems(page, page.locator(".editor")) == []


def test_a_card_is_corrected_by_keyboard_in_the_dark_at_320_pixels(visit):
    narrow = {"width": 320, "height": 640}
    page = visit("page=replay&hand=sample.pair-dig&panel=correct", viewport=narrow, color_scheme="dark")
    page.get_by_role("button", name="Trick 1", exact=True).press("Enter")
    heard(page).locator(".placed [data-card=C6]").press("Enter")
    heard(page).locator(".pad [data-card=C3]").press("Enter")
    expect(heard(page).locator(".standing")).to_contain_text("one ♣3 too many")
    page.locator(".standing").press("Enter")
    expect(page.locator(".sheet .answers button").first).to_be_focused()
    assert serious_problems(page, page.locator(".editor")) == []
    page.keyboard.press("Escape")
    expect(page.locator(".standing")).to_be_focused()
    page.locator(".actions .undo").press("Enter")
    assert placed(heard(page))[1] == "C6"


def test_a_deal_is_entered_and_then_recorded(visit):
    page = visit("page=record", viewport=PHONE)
    for name in ("东", "75", "♥hearts", "Enter the deal first"):
        press(page, name)
    tap_cards(page, "HA")
    in_editor(page, "Deal the rest")
    in_editor(page, "Record the play")
    expect(page.locator(".recorder .pad [data-card=HA]")).to_contain_class("held")
    tap_cards(page, "HA")
    assert serious_problems(heard(page), page.locator(".recorder")) == []


def test_the_main_buttons_and_a_question_are_in_sight_on_a_short_phone(visit):
    short = {"width": 320, "height": 568}
    page = visit("page=replay&hand=sample.single-dig&panel=correct", viewport=short)
    box = page.locator(".actions .finish").bounding_box()
    assert box["y"] + box["height"] <= short["height"] - BOTTOM_BAR + 1
    in_editor(page, "Set-up")
    page.get_by_role("button", name="As remembered").click()
    expect(page.locator(".sheet .answers button")).to_be_in_viewport(ratio=1)

    page = visit("page=record", viewport=short)
    for name in ("东", "75", "♥hearts", "Start recording"):
        press(page, name)
    for key in (".actions .done", ".actions .undo", ".pad [data-card=D3]"):
        expect(page.locator(key)).to_be_in_viewport(ratio=1)
