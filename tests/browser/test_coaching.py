from playwright.sync_api import expect

from tests.browser.harness import PHONE, download, press, reload, type_into
from tests.browser.playing import fold, go_to_trick, open_drawer, step
from tests.browser.settling import settled
from tests.support import koudi, sample_path

MARKUP = "</script><img src=x onerror=alert(1)><script>alert(1)</script>"


def try_card(page, card):
    """One that goes alone, so a tap plays it."""
    page.locator(f".chooser [data-card={card}]").click()
    settled(page)


def try_lead(page, card):
    """One that could begin a throw, so it waits for Play."""
    page.locator(f".chooser [data-card={card}]").click()
    press(page, "Play")


def test_a_lesson_is_written_saved_exported_and_answered_offline(visit, tmp_path):
    # In trick 9 of this hand 南 holds ♥A ♣2; in trick 8 he also had ♥J.
    page = visit("hand=sample.banker-holds")
    press(page, "Notes")
    go_to_trick(page, 8)
    step(page, "previous", 2)
    fold(page, "Sign or delete notes")
    type_into(page, "Author", MARKUP)
    type_into(page, "Note", "note " + MARKUP)
    expect(page.locator(".note")).to_have_count(2)
    settled(page).get_by_text("Make this play a quiz").click()
    page.get_by_label("Question", exact=True).fill("Which ruff?")
    press(page, "Save the quiz")
    expect(page.get_by_role("button", name="Quiz 2")).to_be_visible()

    step(page, "previous")
    press(page, "Try other cards")
    try_card(page, "HA")
    expect(page.locator(".chooser .card:not(.dimmed)")).to_have_count(1)  # 西 must follow with ♣3
    for card in ("C3", "C9"):
        try_card(page, card)
    try_lead(page, "HJ")
    step(page, "previous")
    try_lead(page, "C2")
    expect(page.locator(".koudi")).to_have_attribute("data-line", "1.0")
    press(page, "Finish with plain play")
    expect(page.locator(".off-line")).to_contain_text("as played: defenders 75")

    press(page, "Save")
    reload(page)
    expect(page.locator(".koudi")).to_have_attribute("data-line", "1.0")
    assert "hand=lib." in page.url
    press(page, "Back to the real play")
    step(page, "next")
    expect(page.locator(".note", has_text="note ")).to_contain_text(f"note {MARKUP}— {MARKUP}")
    expect(page.locator(".note")).to_have_count(2)  # beside the lesson's own

    press(page, "Share")
    exported = tmp_path / "lesson.html"
    exported.write_bytes(download(page, "Download the replay").read_bytes())
    pupil = visit(url=exported.as_uri(), viewport=PHONE, offline=True)
    open_drawer(pupil).get_by_role("button", name="Quiz 1").click()
    assert pupil.locator(".seat [data-card]").count() == 3
    pupil.locator(".chooser [data-card=C2]").click()
    pupil.get_by_role("button", name="Answer", exact=True).click()
    expect(pupil.locator(".judged")).to_have_text("✗ Not this")
    pupil.get_by_role("button", name="Try again").click()
    pupil.locator(".chooser [data-card=HJ]").click()
    pupil.get_by_role("button", name="Answer", exact=True).click()
    expect(pupil.locator(".judged")).to_have_text("✓ Right")
    pupil.locator(".controls .next").click()
    pupil.get_by_role("button", name="Show comments").click()
    expect(pupil.locator(".note", has_text="note ")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == pupil.locator("img[src=x]").count() == 0


def test_a_note_is_kept_when_the_coach_steps_on_and_never_replaces_anothers(visit):
    page = visit("hand=sample.banker-holds&step=36")
    press(page, "Notes")
    page.get_by_label("Note", exact=True).fill("my words")
    page.locator(".controls .next").dispatch_event("click")  # as a touch does, this leaves the focus where it is
    expect(page.locator(".said-now")).to_contain_text("西 plays")
    expect(settled(page).get_by_label("Note", exact=True)).to_be_empty()
    step(page, "previous")
    expect(page.locator(".note")).to_have_text(["! goodmy words"])

    page = visit("hand=sample.banker-holds&step=36")
    press(page, "Notes")
    fold(page, "Sign or delete notes")
    page.get_by_label("Note", exact=True).fill("my words")
    page.get_by_label("Author").press_sequentially("甲乙丙丁", delay=300)  # while the note is being saved
    page.get_by_label("Author").blur()
    settled(page)
    press(page, "?! dubious")
    expect(page.locator(".note")).to_contain_text(["his lowest trump", "?! dubiousmy words— 甲乙丙丁"])


def test_a_fold_opens_without_sliding_its_buttons_past_the_pointer(visit):
    page = visit("hand=sample.banker-holds&step=36")
    press(page, "Notes")
    cut_off = page.locator("details", has_text="Make this play a quiz").evaluate(
        """async (fold) => {
            const pixels = [];
            fold.querySelector("summary").click();
            while (pixels.length < 20) {
                await new Promise(requestAnimationFrame);
                if (fold.open) pixels.push(fold.scrollHeight - fold.offsetHeight);
            }
            return pixels;
        }"""
    )
    assert max(cut_off) <= 0


def test_without_scripts_an_export_still_shows_every_trick_and_note(visit, tmp_path):
    koudi("export", sample_path("pair-dig"), "-o", tmp_path / "lesson.html")
    text = visit(url=(tmp_path / "lesson.html").as_uri(), java_script_enabled=False).locator("body").inner_text()
    assert all(f"Trick {number}: " in text for number in range(1, 10))
    assert (
        text.index("Question 1")
        < text.index("北 buries 15 points")
        < text.index("Answers")
        < text.index("Both together")
    )
