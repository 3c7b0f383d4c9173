"""Writing a note on a phone."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE, press, unfold
from tests.browser.settling import settled

KEYBOARD_UP = {"width": 390, "height": 500}
TABS_HEIGHT = 52


def test_the_trick_and_the_box_stay_in_sight_with_the_keyboard_up_and_the_next_tap_lands(visit):
    page = visit("hand=sample.bomb-dig&step=11", PHONE)
    press(page, "Notes")
    box, mark = page.get_by_label("Note", exact=True), page.get_by_role("radio", name="! good", exact=True)
    for part in (page.locator(".felt"), page.locator(".controls"), box):
        expect(part).to_be_in_viewport(ratio=1)

    box.click()
    page.set_viewport_size(KEYBOARD_UP)
    expect(page.locator(".controls")).to_be_hidden()
    settled(page)
    before = mark.bounding_box()
    page.keyboard.type("my words")
    settled(page)
    assert mark.bounding_box() == before
    expect(page.locator(".middle")).to_be_in_viewport(ratio=1)
    place = box.bounding_box()
    assert place["y"] + place["height"] <= KEYBOARD_UP["height"] - TABS_HEIGHT

    mark.click(delay=150)
    expect(page.locator(".note")).to_have_text("! goodmy words")
    expect(page.locator(".controls")).to_be_visible()


def test_a_coach_lights_the_copy_of_the_seat_that_he_picks(visit):
    # After 西 leads one ♣A to trick 2, 南 holds the other.
    page = visit("hand=sample.bomb-dig&step=8", PHONE)
    press(page, "Notes")
    unfold(page, "Highlight cards")
    page.get_by_role("radio", name="南", exact=True).click()
    settled(page).get_by_label("Cards to highlight").get_by_text("♣A", exact=True).click()
    expect(page.locator(".seat[data-seat='2'] .marked")).to_have_attribute("data-card", "CA")
    expect(page.locator(".marked")).to_have_count(1)
