"""The passcode and the visitor's cookie, in a real browser."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import LAN, SERVE, running

SERVE_THE_STAND_IN = f"""
from replay.cli import main
from replay.dashboard import server
server.SCRIPT = {str(Path(__file__).with_name("lan_page.py"))!r}
main()
"""


@pytest.fixture(scope="module")
def server():
    with running("-c", SERVE_THE_STAND_IN, "serve", "--no-browser", "--no-library", *LAN) as server:
        yield server


@pytest.fixture
def new_browser(browser):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(browser.new_context(locale="en"))


def opened(context, url):
    page = context.new_page()
    page.goto(url)
    return page


def visitor_on(page):
    return page.get_by_text(re.compile("^visitor ")).inner_text().removeprefix("visitor ")


def test_a_browser_is_known_from_its_first_page_on_in_every_tab(server, new_browser):
    link, phone = f"{server.url}/?key={server.key}", new_browser()
    page = opened(phone, link)
    visitor = visitor_on(page)
    assert re.fullmatch("[0-9a-f]{32}", visitor)
    page.reload()
    assert visitor_on(page) == visitor
    assert visitor_on(opened(phone, link)) == visitor
    assert visitor_on(opened(new_browser(), link)) != visitor


def test_a_guest_can_download_and_a_stranger_with_the_files_address_cannot(server, new_browser):
    guest = opened(new_browser(), f"{server.url}/?key={server.key}")
    with guest.expect_download() as started:
        guest.get_by_role("button", name="Download").click()
    assert started.value.path().read_text("utf-8") == "东 ♠A"
    stranger = opened(new_browser(), server.url)
    expect(stranger.get_by_text("locked")).to_be_visible()
    assert stranger.goto(started.value.url).status == 403


def test_a_guest_can_upload(server, new_browser):
    guest = opened(new_browser(), f"{server.url}/?key={server.key}")
    guest.locator("input[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"SA"})
    expect(guest.get_by_text("received SA")).to_be_visible()


def test_a_guest_may_open_another_tab_without_the_passcode(server, new_browser):
    phone = new_browser()
    visitor = visitor_on(opened(phone, f"{server.url}/?key={server.key}"))
    assert visitor_on(opened(phone, server.url)) == visitor


def test_the_link_admits_a_browser_that_refuses_cookies(server, browser, tmp_path):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text('{"profile": {"default_content_setting_values": {"cookies": 2}}}')
    session = browser.new_browser_cdp_session()
    chromium = session.send("SystemInfo.getInfo")["commandLine"].split(" --")[0]
    with browser.browser_type.launch_persistent_context(tmp_path, executable_path=chromium) as phone:
        assert visitor_on(opened(phone, f"{server.url}/?key={server.key}")) == "None"


def test_the_real_dashboard_offers_a_stranger_nothing(new_browser):
    with running(*SERVE, *LAN) as server:
        controls = "[data-testid=stMain] button:visible"
        guest = opened(new_browser(), f"{server.url}/?key={server.key}")
        expect(guest.locator(controls).first).to_be_visible()
        for query in ("", "?key=wrong&page=library"):
            stranger = opened(new_browser(), f"{server.url}/{query}")
            expect(stranger.get_by_text("Scan the QR code")).to_be_visible()
            stranger.wait_for_selector("[data-test-script-state=notRunning]")
            assert stranger.locator(controls).count() == 0
