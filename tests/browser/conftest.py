import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import DESKTOP, serving, settled

expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        names = (os.environ.get("KOUDI_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            give_up = pytest.fail if os.environ.get("KOUDI_REQUIRE_BROWSER") else pytest.skip
            give_up("no Chromium on PATH or in KOUDI_CHROMIUM")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(scope="package")
def library(tmp_path_factory):
    return tmp_path_factory.mktemp("library")


@pytest.fixture(scope="package")
def dashboard(browser, library):
    with serving("--library", library) as (url, _):
        yield url


@pytest.fixture
def visit(browser, dashboard):
    """Opens a page as a new visitor. A script error or a request that leaves the machine fails the test."""
    contexts, mishaps = [], []

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1", "file:", "blob:", "data:")):
            mishaps.append(request.url)

    def open_page(query="", viewport=DESKTOP, locale="en", url=None, **options):
        contexts.append(browser.new_context(viewport=viewport, locale=locale, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: mishaps.append(error))
        page.on("request", watch)
        page.goto(url or f"{dashboard}/?{query}")
        if url is None:
            page.wait_for_selector(".st-key-navigation" if "page=" in query else ".koudi")
            settled(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert mishaps == []
