"""Whatever is on the screen when a button is pressed is what counts."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import BLOCK_STORAGE, PHONE, go_to, press, reload, switch_language
from tests.browser.playing import (
    fold,
    notice,
    row,
    sheet_has,
    step,
    stored_hands,
    type_figures,
)
from tests.browser.settling import settled

TYPED_HAND = "game: sandayi\nid: {}\nbanker: 1\nbid: 75\ntrump: H\n1. SA | S5 | S3 | S4"


def touch(button):
    """As on an iPhone, where a tap on a button leaves the focus in the box."""
    for event in ("pointerdown", "pointerup", "click"):
        button.dispatch_event(event)
    settled(button.page)


def test_typing_straight_after_a_step_belongs_to_the_new_step(visit):
    page = visit("hand=sample.revoke&step=10")
    press(page, "Notes")
    for text in ("on the eleventh step", "on the twelfth step"):
        page.locator(".controls .next").click()
        page.get_by_label("Note", exact=True).press_sequentially(text, delay=40)  # across the table's report
    reload(settled(page))
    expect(page.locator(".note")).to_have_text("on the twelfth step")
    step(page, "previous")
    expect(page.locator(".note")).to_have_text("on the eleventh step")


def test_a_half_written_quiz_survives_a_step_and_a_saved_one_opens_filled_in(visit):
    page = visit("hand=sample.banker-holds&step=36")
    press(page, "Notes")
    quiz = fold(page, "Make this play a quiz")
    question, explanation = quiz.get_by_label("Question", exact=True), quiz.get_by_label("Shown after the answer")
    question.fill("Which")
    step(page, "previous")
    expect(question).to_be_empty()
    expect(quiz).to_contain_text("a quiz is half written")
    step(page, "next")
    expect(question).to_have_value("Which")
    explanation.fill("The lowest will do.")
    touch(quiz.get_by_role("button", name="Save the quiz"))

    press(reload(page), "Notes")
    fold(page, "Make this play a quiz")
    expect(explanation).to_have_value("The lowest will do.")
    question.fill("Which ruff?")
    press(quiz, "Save the quiz")
    expect(row(page, "Which ruff?")).to_have_count(1)
    expect(explanation).to_have_value("The lowest will do.")


@pytest.mark.parametrize("before", [None, BLOCK_STORAGE], ids=["with storage", "storage blocked"])
def test_save_stores_the_pasted_text_that_is_on_the_screen(visit, library, before):
    page, id = visit("page=paste", PHONE, before=before), f"pasted-{bool(before)}"
    page.locator("textarea").fill(TYPED_HAND.format(id))
    save = settled(page).get_by_role("button", name="Save", exact=True)
    page.locator("textarea").fill(TYPED_HAND.format(id).replace("S4", "SK"))
    touch(save)
    expect(page.locator("textarea")).not_to_be_focused()  # so the keyboard does not cover the notice
    expect(notice(page)).to_contain_text("Saved to the library.")
    assert [found.tricks[0][3].cards for found in stored_hands(library) if found.id == id] == [("SK",)]


def test_a_form_takes_the_text_that_still_has_the_focus(visit):
    page = visit("hand=sample.pair-dig", PHONE)
    press(page, "Edit")
    form = fold(page, "Title, date, tags and names")
    form.get_by_label("Title", exact=True).fill("Typed last")
    touch(form.get_by_role("button", name="Apply"))
    picker = page.get_by_role("combobox", name="Choose a hand")
    expect(picker).to_have_value("Typed last")
    switch_language(page)
    expect(page.get_by_role("combobox", name="换一把牌")).to_have_value(re.compile("对子抠底"))

    switch_language(page)
    go_to(page, "calculator")
    type_figures(page, 60)
    page.get_by_label("Defenders' points", exact=True).fill("80")
    touch(page.get_by_role("button", name="Next hand"))
    sheet_has(page, 1, "东 -3, 南 +1, 西 +1, 北 +1")
