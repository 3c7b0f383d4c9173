"""Choosing a table's rules on a phone, sending them, and playing by them."""

from playwright.sync_api import expect

import replay
from replay.formats.links import packed
from tests.browser.harness import PHONE, go_to, press, reload, type_into
from tests.browser.playing import step
from tests.browser.settling import settled
from tests.support import ROOT


def test_answers_set_rules_that_a_link_takes_to_another_phone(visit):
    page = visit("page=house_rules", PHONE)
    press(page, "升级 Shengji")
    press(page, "Level 5")
    own = "Levels that must be played (必打): 5, 10, K"
    expect(reload(page).get_by_text(own)).to_be_visible()

    link = page.locator(".copyable textarea").input_value()
    other = settled(visit(url=link, viewport=PHONE))
    expect(other.get_by_text(own)).to_be_visible()
    press(other, "Make a picture of these rules")
    expect(other.locator("img[src^='data:image'], img[src^='blob:']")).to_be_visible()

    go_to(other, "calculator").get_by_role("radio", name="4", exact=True).first.click()
    type_into(settled(other), "Defenders' points", "20")
    type_into(other, "Kitty points", "0")
    press(other, "the banker's side")
    expect(other.get_by_text("Level 5 must be played").first).to_be_visible()

    press(page, "Reset")
    expect(page.get_by_text("These are the usual rules.")).to_be_visible()


def test_only_the_exchanger_sees_the_new_kitty(visit):
    link = packed(replay.load(ROOT / "tests/frozen/house-rules.json"))
    for seat, sees in ((1, [True, False]), (2, [False, True])):
        page = visit(f"hand=z.{link}&step=3&seat={seat}", PHONE)
        for is_seen in sees:
            expect(page.locator(".kitty [data-card]")).to_have_count(8 if is_seen else 0)
            step(page, "next")
