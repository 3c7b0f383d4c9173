"""The components on a page of their own, and the exported files."""

import pytest
from playwright.sync_api import expect

import replay
from replay.report.export import exported_replay
from replay.report.sheet import verdict_sheet
from replay.wording.words import Words
from tests.browser.accessibility import serious_problems
from tests.browser.harness import BLOCK_STORAGE, DESKTOP, PATIENCE_MS, PHONE
from tests.serving import running
from tests.support import ROOT, SAMPLES, sample
from tests.viewer import studies

# As on a page that is served over plain HTTP.
REMOVE_CLIPBOARD = "delete Navigator.prototype.clipboard"


@pytest.fixture(scope="module")
def server(browser):
    script = ROOT / "tests/browser/components_page.py"
    options = ["--server.address=127.0.0.1", "--server.headless=true", "--server.fileWatcherType=none"]
    with running("-m", "streamlit", "run", script, *options, port_flag="--server.port") as server:
        yield server


@pytest.fixture
def open_url(browser):
    """A script error fails the test."""
    contexts, errors = [], []

    def opened(url, before=None, viewport=DESKTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if before:
            page.add_init_script(before)
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def show(server, open_url):
    def opened(query, **options):
        page = open_url(f"{server.url}/?show={query}", **options)
        page.get_by_text("log: ").wait_for()
        return page

    return opened


@pytest.fixture
def open_file(open_url, tmp_path):
    def opened(html, **options):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        return open_url((tmp_path / "page.html").as_uri(), offline=True, **options)

    return opened


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def stands_at(page, at, line=""):
    expect(page.locator(f".koudi[data-at='{at}'][data-line='{line}']")).to_be_visible()


def test_every_step_is_announced_at_once_and_python_hears_the_last(show):
    page = show("table")
    stands_at(page, "start")
    places = page.evaluate("""() => {
      const places = [];
      addEventListener("koudi-move", () => places.push(window.koudiPlace));
      for (const _ of [1, 2, 3]) document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      return [...places];
    }""")
    assert places == [{"line": "", "step": seat, "at": f"1.{seat}", "seeks": 0, "viewer": 0} for seat in (1, 2, 3)]
    sees(page, "cursor [] 3.")


def test_the_table_jumps_when_told_to_and_not_on_a_rerun(show):
    page = show("table")
    page.locator("button.next").click()
    press(page, "Jump")
    stands_at(page, "end")
    assert page.evaluate("koudiPlace") == {"line": "", "step": 9, "at": "end", "seeks": 1, "viewer": 0}
    page.locator("button.previous").click()
    press(page, "Rerun")
    sees(page, "log: rerun.")
    sees(page, "cursor [] 8.")
    stands_at(page, "2.4")


def test_a_throw_that_was_sent_back_is_announced_as_its_play(show):
    page = show("table&hand=failed-throw")
    page.locator(".koudi").wait_for()
    for _ in range(int(page.locator(".slider").get_attribute("max"))):
        page.keyboard.press("ArrowRight")
        if page.locator(".koudi[data-at$=attempt]").count():
            break
    assert page.evaluate("koudiPlace.at") + ".attempt" == page.locator(".koudi").get_attribute("data-at")


def test_a_play_tried_with_a_double_tap_is_heard_once_and_can_be_tried_again(show):
    page = show("table&trying=1")
    page.locator("button.next").click()
    press(page, "Try other cards")
    expect(page.locator(".trying .dimmed")).to_have_attribute("data-card", "SK")
    page.locator(".trying [data-card=SK]").click()
    page.locator(".trying .confirm").dblclick()
    sees(page, "log: tried 1.2 by 2: SK.")
    press(page, "Rerun")
    sees(page, "log: tried 1.2 by 2: SK; rerun.")
    page.locator(".trying [data-card=SK]").click()
    page.locator(".trying .confirm").click()
    sees(page, "log: tried 1.2 by 2: SK; rerun; tried 1.2 by 2: SK.")


def test_a_variation_that_was_not_sent_ahead_is_fetched(show):
    page = show("table&hand=many")
    page.locator(".branch").last.click()
    stands_at(page, "1.1", "198")
    sees(page, "number 198")
    page.locator(".branch").click()
    stands_at(page, "1.2", "198.0")
    sees(page, "cursor [198.0] 2.")
    press(page, "Back to the real play")
    stands_at(page, "start")
    page.locator(".branch").nth(150).click()
    stands_at(page, "1.1", "150")
    sees(page, "cursor [150] 1.")


def test_a_seats_view_comes_from_the_cursor_and_is_reported_without_a_pause(show):
    page = show("table&viewer=3")
    expect(page.locator(".seat.bottom")).to_have_attribute("data-seat", "3")
    page.evaluate("() => { const set = setTimeout; setTimeout = (run, wait) => set(run, wait === 300 ? 1e9 : wait) }")
    page.locator(".seat[data-seat='2'] .plate").click()
    sees(page, "seen from 2.")
    assert page.evaluate("koudiPlace.viewer") == 2
    page.locator(".seat.bottom .plate").click()
    sees(page, "seen from 0.")


def test_python_hears_whom_a_quiz_is_asking_until_it_is_answered(show):
    page = show("table&hand=quiz")
    page.locator("button.next").click()
    sees(page, "seen from 2.")
    assert page.evaluate("koudiPlace.viewer") == 0
    press(page, "Show me")
    sees(page, "seen from 0.")


def test_the_table_fetches_a_running_reviews_advice_and_shows_it_with_its_step(show):
    page = show("table&growing=1")
    page.locator("button.next").click()
    expect(page.locator(".advice")).to_contain_text("Advice on ending.")
    counts = page.locator(".koudi").evaluate("""(table) => ["next", "previous"].map((name) => {
      table.querySelector(`.controls .${name}`).click();
      return table.querySelectorAll(".advice").length;
    })""")
    assert counts == [0, 1]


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


def test_a_draft_has_no_fault_or_result_until_it_has_a_verdict(show):
    page = show("draft&hand=revoke")
    expect(page.locator(".chip.now")).to_be_visible()
    assert page.locator(".flag, .result, .next_fault:visible").count() == 0
    page.get_by_text("Verdict").click()
    expect(page.locator(".chip .flag")).to_be_visible()


def test_a_long_picture_is_made_only_when_asked_for(show):
    page = show("picture")
    press(page, "Rerun")
    sees(page, "log: rerun.")
    press(page, "Make a long picture")
    expect(page.locator("img.long-picture")).to_have_js_property("naturalWidth", 750)
    with page.expect_download() as started:
        page.locator(".save-picture").click()
    assert started.value.path().read_bytes().startswith(b"\x89PNG")


def test_text_is_copied_without_the_clipboard_api(show):
    page = show("copyable", before=REMOVE_CLIPBOARD)
    assert page.evaluate("navigator.clipboard") is None
    press(page, "Copy")
    sees(page, "Copied")
    page.get_by_label("Somewhere else").press("ControlOrMeta+v")
    expect(page.get_by_label("Somewhere else")).to_have_value("东 ♠A <b>*not bold*</b>\n  南 ♥K")


def paste_box(page):
    page.get_by_role("button", name="Save").wait_for()
    return page.locator(".frame textarea")


@pytest.mark.parametrize("before", [None, BLOCK_STORAGE], ids=["with storage", "storage blocked"])
def test_save_gets_the_text_on_the_screen(show, before):
    page = show("paste_box", before=before)
    paste_box(page).fill("first")
    sees(page, "text [first]")
    # The press comes in the same instant as the typing, and takes no focus, as on a phone.
    paste_box(page).evaluate("""(box) => {
      box.value = "first and second";
      box.dispatchEvent(new Event("input"));
      [...document.querySelectorAll("button")].find((button) => button.innerText === "Save").click();
    }""")
    sees(page, "log: saved [first and second].")
    press(page, "Upload")
    expect(paste_box(page)).to_have_value("from a file")
    press(page, "Save")
    sees(page, "saved [from a file].")
    paste_box(page).fill("typed over it")
    press(page, "Save")
    sees(page, "saved [typed over it].")


@pytest.mark.parametrize("before", [None, BLOCK_STORAGE], ids=["with storage", "storage blocked"])
def test_the_text_outlasts_another_screen(show, before):
    page = show("paste_box", before=before)
    paste_box(page).fill("not yet reported")
    page.get_by_text("Away").click()
    expect(paste_box(page)).to_have_count(0)
    page.get_by_text("Away").click()
    expect(paste_box(page)).to_have_value("not yet reported")
    sees(page, "text [not yet reported]")


def test_the_text_and_its_answers_outlast_a_reload(show):
    page = show("paste_box")
    paste_box(page).fill("南打红桃")
    sees(page, "text [南打红桃]")
    press(page, "Answer")
    page.wait_for_function("sessionStorage.getItem('koudi.pasted.state').includes('banker')")
    page.reload()
    sees(page, "text [南打红桃] answers {'banker': '2'}")
    expect(paste_box(page)).to_have_value("南打红桃")


def test_a_press_is_not_dropped_when_another_message_arrives_as_it_is_handled(show):
    page = show("overtaken")
    page.get_by_label("Name").fill("南")
    press(page, "Greet")
    sees(page, "log: hello 南.")


def test_half_an_emoji_does_not_stop_the_text(show):
    page = show("paste_box")
    paste_box(page).evaluate(r"(box) => { box.value = 'cut \ud83d'; box.dispatchEvent(new Event('input')); }")
    sees(page, "text [cut \ufffd]")


def test_an_export_asks_its_quiz_and_keeps_text_as_text(open_file):
    page = open_file(exported_replay(studies.quiz(), Words("en")), viewport=PHONE)
    expect(page.locator(".seat.bottom .name")).to_have_text("<b>南</b>")
    page.locator("button.next").click()
    expect(page.locator(".seat:not(.bottom) [data-card]")).to_have_count(0)
    page.locator(".felt [data-card=SK]").click()
    press(page, "Answer")
    expect(page.locator(".quiz.wrong")).to_contain_text("Keep the king.")
    press(page, "Try again")
    page.locator(".felt [data-card=S4]").click()
    press(page, "Answer")
    expect(page.locator(".quiz.right")).to_be_visible()
    page.locator("button.next").click()
    press(page, "Show comments (spoilers)")
    expect(page.locator(".note")).to_have_text("</script><img src=x>")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_an_export_has_every_variation_and_says_where_the_counter_ends(open_file):
    page = open_file(exported_replay(studies.many_variations(), Words("en")))
    press(page, "Card counter")
    page.locator(".branch").first.click()
    # Seat 2 is to play, holds the ♠K, and has not seen the ♠5 or the buried ♦10.
    point_cards = page.locator(".counter .row", has_text="Point cards").locator(".card")
    assert sorted(point_cards.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")) == ["D10", "S5"]
    press(page, "Back to the real play")
    page.locator(".branch").last.click()
    page.locator(".branch").click()
    stands_at(page, "1.2", "198.0")
    sees(page, "the later ones have no card counter")


@pytest.mark.parametrize("write", [exported_replay, lambda hand, words: verdict_sheet([hand], words)])
def test_a_file_makes_its_own_long_picture(open_file, write):
    page = open_file(write(sample("single-dig"), Words("zh")))
    for fold in page.locator("summary").all():
        fold.click()
    press(page, "生成长图")
    expect(page.locator("img.long-picture")).to_have_js_property("naturalWidth", 750)
