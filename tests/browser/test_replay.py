import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, choose, download, press, reload, switch_language, upload
from tests.browser.playing import fold, go_to_trick
from tests.browser.settling import settled
from tests.support import record, sample


@pytest.mark.parametrize(("name", "result"), [("pair-dig", "闲家胜，共 125 分"), ("double-finish", "双扣获胜")])
def test_every_key_press_steps_to_the_end_on_a_phone(visit, name, result):
    page, hand = visit(f"hand=sample.{name}", PHONE, "zh-CN"), sample(name)
    # The auction, taking the kitty, burying, the plays, and the dig.
    steps = len(hand.bids or hand.calls) + 2 + sum(map(len, hand.tricks)) + 1
    for step in range(steps):
        page.keyboard.press("ArrowRight")
        if step == 10:
            page.wait_for_timeout(330)  # go on pressing while the dashboard reruns
    expect(page.locator(".koudi")).to_have_attribute("data-step", str(steps))
    expect(page.locator(".caption .result")).to_contain_text(result)
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("name", ["double-finish", "bomb-dig", "shengji"])
def test_the_step_buttons_stay_under_the_thumb(visit, name):
    places = (
        visit(f"hand=sample.{name}", PHONE, "zh-CN")
        .locator(".controls .next")
        .evaluate("(next) => Array.from({ length: 110 }, () => (next.click(), next.getBoundingClientRect().top))")
    )
    assert len(set(places)) == 1


def test_the_url_keeps_the_hand_and_step(visit):
    page = visit("page=replay")
    choose(page, "Choose a hand", "A pair digs")
    go_to_trick(page, 3)
    at = settled(page).locator(".koudi").get_attribute("data-at")
    reload(page)
    expect(page.locator(".koudi")).to_have_attribute("data-at", at)
    assert at.startswith("3.")
    press(page, "Share")
    fold(page, "The record, and other files")
    assert "15 × 4" in download(page, "Download the ledger").read_text("utf-8-sig")


def test_a_step_made_as_the_language_changes_is_kept(visit):
    page = visit("hand=sample.pair-dig")
    page.locator(".controls .last").evaluate(
        """async (last) => {
            last.click();
            document.querySelector("[class*=st-key-menu_] button").click();
            await new Promise((done) => setTimeout(done, 280));  // the table reports its step at 300 ms
            document.querySelector(".st-key-language button").click();
        }"""
    )
    expect(settled(page).locator(".caption .result")).to_contain_text("闲家胜")
    expect(settled(page).locator(".koudi")).to_have_attribute("data-at", "end")


def test_a_violation_lights_up_its_cards_and_proof(visit):
    page = visit("hand=sample.revoke")
    press(page, "⚠ Next violation")
    expect(page.locator(".spot .offending")).to_have_count(1)
    expect(page.locator(".seat .proof")).to_have_count(1)
    expect(page.locator(".caption .fault")).to_contain_text("did not follow")


def test_a_seats_view_shows_only_its_own_cards(visit):
    page = visit("hand=sample.pair-dig")
    page.locator("select.viewer").select_option("2")
    shown = page.locator(".felt [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert sorted(shown) == sorted(sample("pair-dig").deal.hands[1])


def test_an_invalid_upload_replays_to_its_fault_and_survives_a_reload(visit, tmp_path):
    path = tmp_path / "hand.json"
    path.write_text(json.dumps(record("sandayi", "1 SA | 2 S5 | 3 S4 | 4 S6", "1 SK | 2 SA")))
    page = visit()
    upload(page, path)
    reload(page)
    page.locator(".controls .last").click()
    expect(page.locator(".caption .fault")).to_have_text(re.compile("trick 2, seat 2: One ♠A too many"))
    switch_language(page)
    expect(page.locator(".caption .fault")).to_contain_text("♠A 多了一张")
