"""Fixtures that show a component on a page of its own, or an exported file."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PATIENCE_MS
from tests.serving import running
from tests.support import ROOT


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
