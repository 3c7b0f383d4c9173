"""The card table on a phone: its fit, a seat's secrets, the keyboard and screen readers."""

import pytest
from playwright.sync_api import expect

import replay
from replay.report.export import exported_replay
from replay.wording.words import Words
from tests.browser import showing
from tests.browser.accessibility import serious_problems
from tests.browser.harness import PHONE
from tests.browser.showing import press, sees, stands_at
from tests.support import SAMPLES, sample
from tests.viewer import studies

server, open_url, show, open_file = showing.server, showing.open_url, showing.show, showing.open_file

# What an eye or a screen reader gets at each step, with the drawer open, and the counter on.
ALL_THAT_SHOWS = """(table, steps) => {
  const names = ["class", "data-card", "title", "aria-label", "max", "style", "hidden", "disabled"];
  const described = (node) => names.map((name) => node.getAttribute(name)).join();
  return Array.from({ length: steps }, () => {
    const shown = [table.textContent, ...[...table.querySelectorAll(":not(.read_more)")].map(described)];
    table.querySelector(".controls .next").click();
    return shown;
  });
}"""


@pytest.mark.parametrize("where", ["dashboard", "export"])
def test_a_seat_sees_the_same_whatever_the_other_hands_hold(show, open_file, where):
    def seen(name, viewer):
        if where == "export":
            page = open_file(exported_replay(studies.STUDIES[name](), Words("en")))
        else:
            page = show(f"table&hand={name}&trying=1")
        page.locator("select.viewer").select_option(viewer)
        press(page, "Card counter")
        around = page.locator("body").inner_text() if where == "export" else ""
        return around, page.locator(".koudi").evaluate(ALL_THAT_SHOWS, studies.STEPS_ALIKE)

    around, steps = seen("secret", "2")
    assert (around, steps) == seen("other_secret", "2")
    assert any(",SK," in part for part in steps[0])
    assert seen("secret", "0")[1] != seen("other_secret", "0")[1]


def test_a_seat_hears_of_a_revoke_when_it_shows_and_of_the_rest_on_request(open_file):
    page = open_file(exported_replay(studies.secret(), Words("en")), viewport=PHONE)
    page.locator("select.viewer").select_option("2")
    page.locator("button.next_trick").click()
    page.locator("button.previous").click()
    stands_at(page, "1.3")
    expect(page.locator(".fault, .note, .offending")).to_have_count(0)
    page.locator("button.next_trick").click(click_count=2)
    page.locator("button.previous").click()
    expect(page.locator(".fault")).to_contain_text("did not follow spades")
    page.locator("button.first").click()
    press(page, "Show comments (spoilers)")
    sees(page, "The kitty has ♦10.")
    page.locator("select.viewer").select_option("4")
    expect(page.locator(".note")).to_have_count(0)


def test_a_highlight_lights_the_copy_of_the_seat_that_is_meant(open_file):
    page = open_file(exported_replay(sample("bomb-dig"), Words("en")))
    page.locator("select.viewer").select_option("0")
    expect(page.locator(".marked")).to_have_count(4)
    expect(page.locator(".seat[data-seat='4'] .marked")).to_have_count(4)


# Steps through a whole hand, and says what is out of place.
MISFITS = """(table) => {
  const [found, tops] = [new Set(), new Set()];
  const box = (node) => node.getBoundingClientRect();
  const isWithin = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  for (let step = ""; step !== table.dataset.step; table.querySelector(".controls .next").click()) {
    step = table.dataset.step;
    tops.add(`${box(table.querySelector(".controls")).top} ${box(table).bottom}`);
    const felt = box(table.querySelector(".felt"));
    for (const row of table.querySelectorAll(".felt .suit-row, .felt .overlapped")) {
      const cards = [...row.querySelectorAll(".card")].map(box);
      const room = row.matches(".suit-row") ? box(row) : felt;
      if (!cards.every((card) => isWithin(card, room))) found.add(`step ${step}: a row is too long`);
      if (cards.some((card) => card.top >= cards[0].bottom)) found.add(`step ${step}: a row wraps`);
      const isAlone = cards.length === 1 && row.matches(".overlapped + .overlapped, :has(+ .overlapped)");
      if (isAlone) found.add(`step ${step}: a card is alone`);
    }
  }
  if (tops.size > 1) found.add("the buttons or the panel move");
  if (box(table).height > 600) found.add("too tall");
  if (document.documentElement.scrollWidth > innerWidth) found.add("too wide");
  return [...found];
}"""


@pytest.mark.parametrize("width", [320, 390])
def test_every_sample_fits_a_phone_at_every_step(open_file, width):
    page = open_file("", viewport={"width": width, "height": 844}, reduced_motion="reduce")
    for path in SAMPLES:
        page.goto("about:blank")
        page.set_content(exported_replay(replay.load(path)[0], Words("zh")))
        page.locator("select.viewer").select_option("0")
        assert page.locator(".koudi").evaluate(MISFITS) == [], path.stem


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", 1), ("reduce", 0)])
def test_a_play_moves_unless_motion_is_reduced_and_the_winner_is_labelled(open_file, motion, moving):
    page = open_file(exported_replay(studies.ending(), Words("en")), reduced_motion=motion)
    assert page.locator("button.next").evaluate("(next) => (next.click(), document.getAnimations().length)") == moving
    page.locator("button.next_trick").click(click_count=2)
    # Seat 2, on the banker's right, takes the last trick with the ♠K.
    expect(page.locator(".spot.right:has([data-card=SK]) .winner")).to_have_text("Wins +10")


def test_a_quiz_is_answered_by_keyboard_and_the_focus_is_never_lost(open_file):
    page = open_file(exported_replay(studies.quiz(), Words("en")), viewport=PHONE)
    page.locator(".seat.top .plate").focus()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".seat.top .plate")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="spades 4").press("Space")
    expect(page.get_by_role("button", name="spades 4", pressed=True)).to_be_focused()
    page.get_by_role("button", name="Answer", exact=True).press("Enter")
    expect(page.get_by_role("status")).to_be_focused()
    expect(page.get_by_role("status")).to_contain_text("Right")


def test_a_long_note_can_be_read_to_its_end(open_file):
    long = studies.ending(notes=[{"text": "Many words. " * 100, "author": "甲"}])
    page = open_file(exported_replay(long, Words("en")), viewport={"width": 390, "height": 2000})
    expect(page.locator(".by")).not_to_be_in_viewport()
    press(page, "More ▾")
    expect(page.locator(".by")).to_be_in_viewport()


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("where", ["dashboard", "export"])
def test_axe_finds_nothing_serious(show, open_file, where, theme):
    options = {"viewport": PHONE, "color_scheme": theme, "reduced_motion": "reduce"}
    if where == "export":
        page = open_file(exported_replay(sample("bomb-dig"), Words("en")), **options)
    else:
        page = show("table&hand=bomb-dig", **options)
    within = page.locator(".koudi") if where == "dashboard" else None
    page.locator("select.viewer").select_option("0")
    found = serious_problems(page, within)
    for control in (".menu", ".drawer .to_quiz", ".give_up"):
        page.locator(control).click()
        found += serious_problems(page, within)
    if where == "export":
        page.locator("summary").click()
        found += serious_problems(page)
    assert found == []


def test_a_lessons_title_and_next_note_wait_until_the_comments_are_shown(open_file):
    page = open_file(exported_replay(studies.secret(), Words("en")), viewport=PHONE)
    stands_at(page, "start")
    expect(page).to_have_title("A hand replayed · Koudi")
    expect(page.locator(".next_note")).to_have_count(0)
    press(page, "Show comments (spoilers)")
    expect(page).to_have_title("Seat 3 keeps a spade")
    press(page, "Next note")
    stands_at(page, "1.3")
    expect(page.locator(".next_note")).to_have_count(0)
