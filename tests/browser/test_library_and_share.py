"""Library, Club, Rules and Share on a narrow phone."""

import re

import pytest
from playwright.sync_api import expect

from replay.library.folder import FolderStore
from replay.library.library import Library
from tests.browser.harness import download, press, reload, serving, type_into, unfold
from tests.browser.settling import settled
from tests.library.building import match_of, scored

NARROW = {"width": 320, "height": 700}
LONG_NAME = "Averylongnamewithnospaceinit"


@pytest.fixture(scope="module")
def phone_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    hands = scored(1), scored(2, players=["甲", "乙", "丙", LONG_NAME])
    Library(FolderStore(folder)).add(match_of(*hands, title="周五"))
    with serving("--library", folder) as (url, _):
        yield url


@pytest.fixture
def phone(visit, phone_server):
    return lambda query: visit(query, viewport=NARROW, locale="zh", server=phone_server)


def test_a_found_hand_opens_at_a_tap_and_is_shared_without_names_after_a_reload(phone):
    page = phone("page=library")
    type_into(page, "搜玩家、标题或标签", LONG_NAME.upper())
    found = page.get_by_text("找到的是第2把").bounding_box()
    page.mouse.click(found["x"] + 5, found["y"] + 5)
    page.wait_for_url("**n=2**")
    press(settled(page), "分享")
    expect(page.locator(".copyable textarea")).to_have_value(re.compile("甲"))
    page.get_by_text("隐去姓名").click()
    settled(page)
    press(reload(page), "分享")
    expect(page.locator(".copyable textarea")).to_have_value(re.compile("^[^甲]*玩家5[^甲]*$"))
    sheet = download(page, "下载记分表，可打印 · 无姓名").read_text("utf-8")
    assert [name in sheet for name in ("玩家5", "甲", LONG_NAME)] == [True, False, False]


def test_the_clubs_tables_fit(phone):
    page = phone("page=club")
    for title in ("坐庄和叫分", "抠底和扣底"):
        unfold(page, title)
    expect(page.locator("table")).to_have_count(5)
    assert page.locator("table").evaluate_all("all => all.filter(one => one.getBoundingClientRect().right > 320)") == []


def test_a_rule_stays_open_while_it_is_changed(phone):
    page = phone("page=house_rules")
    page.locator("summary").get_by_text("抠底", exact=True).click()
    line = settled(page).locator("summary", has=page.get_by_text("抠底倍数", exact=True))
    line.click()
    for choice in ("不翻倍", "一律×2"):
        press(page, choice)
        expect(line).to_contain_text(f"{choice} 改过")
    line.click()
    expect(page.get_by_text("默认：单张×2")).to_be_hidden()
