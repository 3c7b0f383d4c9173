import re

import pytest
from playwright.sync_api import expect

import replay
from tests.browser.harness import PHONE, choose, download, go_to, press, reload, type_into, unfold
from tests.browser.playing import fold, tap
from tests.browser.settling import settled
from tests.support import koudi, sample

MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>**b**"


@pytest.mark.parametrize(
    ("title", "finding"),
    [
        ("Someone forgot the kitty", "That would be right without the kitty"),
        ("does a pair dig", "they learnt different rules"),
        ("You could still follow", "a rule was broken"),
        ("five hands", "Hand 4: It was played at level"),
    ],
)
def test_a_sample_dispute_is_resolved_as_it_opens(visit, title, finding):
    page = visit("page=replay")
    page.get_by_role("combobox", name="Choose a hand").click()
    page.get_by_role("listbox").evaluate("list => list.scrollTo(0, 9999)")
    page.get_by_role("option", name=title).click()
    expect(page.get_by_text(finding)).to_be_visible()


def test_a_claim_is_added_and_the_sheet_and_picture_are_made(visit):
    page = visit("hand=sample.pair-dig")
    fold(page, "Someone disagrees?")
    type_into(page, "Says it is", "80")
    press(fold(page, "Someone disagrees?"), "Add")
    expect(page.get_by_text("if the kitty were not multiplied").first).to_be_visible()
    press(page, "Share")
    fold(page, "The record, and other files")
    assert "Wrong: the defenders have 125" in download(settled(page), "Download the verdict sheet").read_text("utf-8")
    press(page, "Make a picture of the verdict")
    with page.expect_download() as started:
        page.get_by_role("link", name="Save the picture").click()
    assert started.value.path().read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_sheet_prints_on_one_page_and_shows_markup_as_text(visit, tmp_path, language):
    replay.dump(sample("dispute-rules").changed(title=MARKUP), tmp_path / "hand.json")
    koudi("report", tmp_path / "hand.json", "-o", tmp_path / "sheet.html", "--lang", language)
    page = visit(url=(tmp_path / "sheet.html").as_uri(), offline=True)
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert re.findall(rb"/Count (\d+)", page.pdf(prefer_css_page_size=True)) == [b"1"]


def test_the_calculator_weighs_two_versions_and_carries_the_bank_forward(visit):
    page = visit("page=calculator", PHONE, "zh-CN")
    press(page, "双扣")
    press(page, "闲家方")
    page.get_by_text("记不清，或者说法不一").click()
    for label, text in (("闲家捡的分", "55"), ("底牌里的分", "10或15"), ("出完顺序", "南 北")):
        type_into(page, label, text)
    expect(page.get_by_text("只需弄清一件事：底牌里的分")).to_be_in_viewport()
    type_into(page, "底牌里的分", "15")
    press(page, "记上，下一把")
    expect(page.get_by_role("radio", name="南", exact=True)).to_be_checked()
    reload(page)
    press(page, "记分表（1 把）")
    expect(page.get_by_text("东 -4、南 +4、西 -4、北 +4")).to_be_visible()

    go_to(page, "calculator")
    expect(page.get_by_role("radio", name="南", exact=True)).to_be_checked()
    press(page, "另开一场")
    press(page, "清零")
    expect(page.get_by_role("button", name="记分表")).to_have_count(0)
    reload(page)
    expect(page.get_by_label("底牌里的分")).to_be_visible()
    expect(settled(page).get_by_role("button", name="记分表")).to_have_count(0)


def test_saved_rules_reach_the_recorder_and_a_hand_is_conceded(visit):
    page = visit("page=house_rules")
    fold(page, "Stakes")
    unfold(page, "1 each")
    press(page, "by the bid, more for a dig or a shutout")
    type_into(page, "A name for these rules", "Fridays")
    press(page, "Save these rules")
    page = visit("page=record")
    choose(page, "Use saved rules", "Fridays")
    for name in ("东", "75", "♥hearts", "Start recording", "End early", "Concede"):
        press(page, name)
    page.locator(".sheet button", has_text="东").click()
    expect(page.locator(".notices .result")).to_contain_text("东 conceded")
    press(page, "View this hand")
    expect(page.get_by_text("东 -9, 南 +3")).to_be_visible()


def test_one_trick_is_ruled_on_across_a_reload(visit):
    page = go_to(visit("", PHONE), "trick")
    press(page, "♥hearts")
    tap(page, ["card:SA", "next", "card:H4"])
    page.locator(".place").nth(1).click()
    tap(page, ["keeping", "card:S9"])
    ruling = page.locator(".ruling")
    expect(ruling).to_contain_text("Second did not follow spades")
    reload(settled(page))
    expect(ruling).to_contain_text("Second did not follow spades")
