import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import settling
from tests.browser.harness import DESKTOP, PATIENCE_MS, serving

expect.set_options(timeout=PATIENCE_MS)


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

    def open_page(query="", viewport=DESKTOP, locale="en", url=None, server=dashboard, before=None, **options):
        """`url` is for a page that is not the dashboard. `before` is a script to run ahead of every page's own."""
        context = browser.new_context(viewport=viewport, locale=locale, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: mishaps.append(error.error))
        context.on("request", watch)
        settling.watch(context)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.goto(url or f"{server}/?{query}")
        return page if url else settling.settled(page)

    yield open_page
    for context in contexts:
        context.close()
    assert mishaps == []
