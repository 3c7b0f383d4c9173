"""A hand's whole screen on a phone: what is said of a step is seen with its cards, and a seat sees no more."""

import pytest
from playwright.sync_api import expect

from replay.formats.links import packed
from tests.browser.harness import PHONE, press
from tests.browser.playing import step
from tests.browser.settling import settled
from tests.support import hand, sample
from tests.viewer import studies


def are_seen_together(page, *selectors):
    above_the_tabs = page.locator("[class*=st-key-panel-]").bounding_box()["y"]
    for selector in selectors:
        part = page.locator(selector).first
        expect(part).to_be_in_viewport(ratio=0.99)
        box = part.bounding_box()
        assert box["y"] + box["height"] <= above_the_tabs, selector


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("hand=sample.revoke&step=27", ".koudi .fault"),
        ("hand=sample.banker-holds&step=36&panel=coach", ".koudi .note"),
        ("hand=sample.match&n=2&step=999", ".koudi .result"),
    ],
)
def test_the_cards_the_buttons_and_what_is_said_share_the_screen(visit, query, said):
    are_seen_together(visit(query, PHONE, "zh-CN"), ".felt", ".controls", said)


def test_the_engines_advice_is_seen_with_the_play_that_it_is_about(visit):
    # By throwing the ♠K on the banker's ♠A, seat 4 gives away the 10 points that would have made 75.
    tricks = ("1 SA | 2 S4 | 3 S6 | 4 SK", "1 C3 | 2 CA | 3 C4 | 4 S3")
    gift = hand("sandayi", *tricks, hands="SA C3 | S4 CA | S6 C4 | SK S3", buried="D3 D4 D6 D7", points=65)
    page = visit(f"hand=z.{packed([gift])}&panel=review", PHONE, "zh-CN")
    page.get_by_role("button", name="看这一手").click(timeout=180_000)
    expect(settled(page).locator(".advice")).to_contain_text("改出 ♠3")
    are_seen_together(page, ".felt", ".controls", ".advice")


def test_a_note_is_written_with_the_trick_in_sight_above_the_keyboard(visit):
    page = visit("hand=sample.bomb-dig&step=12&panel=coach", PHONE)
    box = page.get_by_label("Note", exact=True)
    box.click()
    page.set_viewport_size(PHONE | {"height": 500})  # what a keyboard leaves
    page.keyboard.type("why this?")
    settled(page)
    are_seen_together(page, ".spot [data-card]", ".seat.bottom", "label textarea")


def test_a_seats_whole_page_is_the_same_whatever_the_other_hands_hold(visit):
    def seen(study, title):
        page = visit(f"hand=z.{packed([study().changed(title=title)])}&seat=2", PHONE)
        found = []
        for panel in ("Result", "Engine", "Notes", "Edit", "Share"):
            press(page, panel)
            found.append(page.locator("body").aria_snapshot())
            step(page, "next", 1 if len(found) < studies.STEPS_ALIKE else 0)
        return found

    first = seen(studies.secret, "seat 3 revokes")
    assert first == seen(studies.other_secret, "nobody revokes")
    assert "spades K" in first[0]


@pytest.mark.parametrize(("width", "height"), [(390, 660), (320, 568)])
def test_a_short_screen_still_has_the_cards_the_buttons_and_the_question(visit, width, height):
    lead = sample("bomb-dig").tricks[0][0]
    quizzed = sample("bomb-dig").changed(quizzes=[{"at": f"1.{lead.seat}", "answers": [lead.cards]}])
    page = visit(f"hand=z.{packed([quizzed])}", {"width": width, "height": height}, "zh-CN")
    page.locator(".ways .to_quiz").click()
    settled(page).locator("[data-testid=stMain]").evaluate("(main) => main.scrollTo(0, 0)")
    are_seen_together(page, ".felt", ".controls", ".quiz p > b", ".quiz .confirm")


def test_an_ending_is_played_in_the_engine_panel_with_one_tap_for_each_card(visit):
    ending = hand("sandayi", hands="SA C3 | S4 CA | S6 C4 | SK S3", buried="D3 D4 D6 D7", points=65)
    page = visit(f"hand=z.{packed([ending])}&panel=review", PHONE, "zh-CN")
    for card in (".seat.bottom [data-card=SA]", ".seat.right [data-card=S4]", ".trying [data-card=S6]"):
        page.locator(card).click()
        settled(page)
    expect(page.locator(".advice")).to_contain_text("最好出 ♠3", timeout=180_000)
    expect(page.locator(".koudi")).not_to_contain_text("实战")
