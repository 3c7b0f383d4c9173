"""The verdict sheet on a small phone and on paper."""

import re

import pytest

from replay.locales import LANGUAGES
from replay.report.sheet import verdict_sheet
from replay.wording.words import Words
from tests.browser.accessibility import serious_problems
from tests.support import sample

pytestmark = pytest.mark.browser


@pytest.fixture(params=LANGUAGES)
def sheet(request, browser):
    """A two-deck dispute with an incident and a decision, at 320 px."""
    decision = {"winner": "banker", "reason": "北 looked at the kitty"}
    hand = sample("dispute-rules").changed(decision=decision, incidents=[{"seat": 4, "text": "turned a card over"}])
    page = browser.new_page(viewport={"width": 320, "height": 640})
    page.set_content(verdict_sheet([hand], Words(request.param)))
    yield page
    page.close()


def test_the_ledger_fits_a_small_phone_and_the_sheet_one_page(sheet):
    assert sheet.locator(".scrolls").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    kitty_rows = sheet.locator(".pile b").evaluate_all("(cards) => cards.map((card) => card.offsetTop)")
    assert len(kitty_rows) == 8 and len(set(kitty_rows)) == 1
    assert len(re.findall(rb"/Type /Page\b", sheet.pdf(prefer_css_page_size=True))) == 1


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_sheet_can_be_read_in_either_theme(sheet, theme):
    sheet.emulate_media(color_scheme=theme)
    # axe takes an unpainted page to be white.
    sheet.evaluate("document.body.style.background = 'Canvas'")
    assert serious_problems(sheet) == []
