"""The components on a page of their own, and the exported files."""

import pytest
from playwright.sync_api import expect

from replay.report.export import exported_replay
from replay.report.sheet import verdict_sheet
from replay.wording.words import Words
from tests.browser import showing
from tests.browser.harness import BLOCK_STORAGE, PHONE
from tests.browser.showing import press, sees, stands_at
from tests.support import sample
from tests.viewer import studies

server, open_url, show, open_file = showing.server, showing.open_url, showing.show, showing.open_file

# As on a page that is served over plain HTTP.
REMOVE_CLIPBOARD = "delete Navigator.prototype.clipboard"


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
    point_cards = page.locator(".counter > div", has_text="Point cards").locator(".card")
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
