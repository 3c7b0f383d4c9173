import json

from playwright.sync_api import expect

from tests.browser.harness import PHONE, press, upload
from tests.browser.playing import go_to_trick
from tests.browser.settling import settled
from tests.support import record, tricks


def test_a_remembered_hand_is_drawn_as_it_is_remembered(visit):
    page = visit("hand=sample.from-memory", PHONE, "zh-CN")
    go_to_trick(page, 1)
    expect(page.locator(".spot").get_by_role("img", name="小梅花")).to_have_count(3)
    expect(page.locator(".seat[data-seat='1'] .card:not(.back)")).to_have_count(11)
    go_to_trick(page, 4)
    expect(page.locator(".middle .gap")).to_contain_text("记不清")
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= PHONE["width"]


def test_every_panel_opens_and_the_question_can_be_answered(visit, tmp_path):
    told = [{"forgotten": True}, *tricks("1 ?2 | 2 ?2 | 3 Ox | 4 Ox")]
    hand = record("sandayi", finished=True, table_points=50, kitty_points=15) | {"tricks": told}
    (tmp_path / "hand.json").write_text(json.dumps(hand))
    page = visit()
    upload(page, tmp_path / "hand.json")
    page.locator("button.last").click()
    expect(settled(page).locator(".score b")).to_have_text("50–80")
    for panel in ("Result", "Notes", "Share", "Engine"):
        press(page, panel)
    expect(page.get_by_text("Not analysed, as the cards were not recorded")).to_be_visible(timeout=180_000)
    press(page, "Result")
    press(page, "♥2")
    expect(page.get_by_text("The defenders win with 80.").first).to_be_visible()
