"""What the release of format 1 left behind still opens.

It wrote the files in released/: 甲 made 75 twice on the calculator, then 乙's hand was tapped in to the second lead.
"""

import json
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from replay.formats.links import packed
from tests.browser.harness import PHONE, back_to_the_hand, go_to, reload, serving
from tests.browser.playing import heard, sheet_has, standings, stored_hands, tap
from tests.browser.settling import settled
from tests.support import sample

RELEASED = Path(__file__).with_name("released")
TOTALS = "甲 +6, 乙 -2, 丙 -2, 丁 -2"


def as_left(url):
    """The browser's storage, with an evening that was played a moment ago."""
    kept = json.loads((RELEASED / "storage.json").read_text("utf-8"))
    kept["koudi.evening"]["at"] = time.time() * 1000
    items = [{"name": name, "value": json.dumps(value)} for name, value in kept.items()]
    return {"origins": [{"origin": url, "localStorage": items}]}


@pytest.mark.parametrize("stores", [True, False])
def test_a_half_tapped_draft_and_an_evening_go_on(visit, tmp_path, stores):
    library = shutil.copytree(RELEASED / "library", tmp_path / "library")
    with serving(*(["--library", library] if stores else ["--no-library"])) as (url, _):
        page = visit("page=record", PHONE, server=url, storage_state=as_left(url))
        expect(page.locator(".latest")).to_contain_text("Trick 1 to 乙 (nobody beat it), 15 points")
        tap(page, ["done", "card:C3", "card:C4", "card:C10"])
        heard(page)
        expect(reload(page).locator(".latest")).to_contain_text("Trick 2 to 乙 (nobody beat it), 10 points")
        go_to(page, "calculator")
        sheet_has(page, 2, TOTALS)
        assert standings(page) == {"甲": 6, "乙": -2, "丙": -2, "丁": -2}
        if stores:
            assert len(stored_hands(library)) == 3
            page.goto(f"{url}/?page=replay&hand=lib.1287a9d4e5908d073968&lang=en&step=0")
            expect(page.locator(".st-key-slot_score")).to_contain_text("The banker wins")
            expect(page.get_by_text("In the library; changes are saved")).to_be_visible()


def test_old_links_open_where_they_pointed(visit, dashboard):
    page = visit("page=replay&hand=sample.match&n=2&lang=zh&step=7")
    expect(page.get_by_role("radio", name="第2把")).to_be_checked()
    expect(page.locator(".koudi")).to_have_attribute("data-step", "7")

    def follow(query):
        page.goto(f"{dashboard}/?{query}")
        settled(page)

    follow(f"hand=z.{packed([sample('pair-dig').changed(title='from a link')])}&step=39&line=0&page=paste&lang=en")
    expect(page.get_by_role("heading", name="Go over a hand")).to_be_visible()
    back_to_the_hand(page)
    expect(page.locator(".koudi[data-line='0'][data-step='39']")).to_be_visible()
    expect(page.get_by_role("combobox", name="Choose a hand")).to_have_value("from a link")

    follow("hand=unsaved&n=x&step=-1&line=9&page=nowhere")
    expect(page.get_by_text("The hand in this link cannot be opened")).to_be_visible()
    expect(page.get_by_role("button", name="Settle a score")).to_be_visible()
