"""A dashboard on loopback, and ways to drive it."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from replay.dashboard.network import is_listening
from tests.browser.settling import settled
from tests.support import ROOT

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 900}
PATIENCE_MS = 60_000
BLOCK_STORAGE = """for (const name of ["sessionStorage", "localStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}"""


@contextmanager
def serving(*arguments, port=None):
    """Yields the dashboard's address and what the command printed."""
    if port is None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    command = [sys.executable, "-m", "replay", "serve", "--no-browser", "--port", str(port), *map(str, arguments)]
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            for _ in range(600):
                if is_listening("127.0.0.1", port):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", server.stdout
        finally:
            server.kill()


def press(within, name):
    """`within` is a page, or a part of one."""
    button, radio = (within.get_by_role(role, name=name, exact=True) for role in ("button", "radio"))
    button.or_(radio).last.click()
    settled(button.page)


def go_to(page, screen):
    """By the menu, or from the front door. `screen` is its name in a link."""
    if not page.locator(".st-key-page_home").count():
        if page.locator(f".st-key-page_{screen}").count():
            return page
        page.locator("[class*=st-key-menu_] button").click()
        settled(page)
    page.locator(f".st-key-go_{screen} button, .st-key-tile_{screen} button").click()
    return settled(page)


def press_tile(page, title):
    page.locator("[class*=st-key-tile_] button", has=page.get_by_text(title, exact=True)).click()
    settled(page)


def back_to_the_hand(page):
    page.locator(".st-key-go_home button").click()
    settled(page).locator("[class*=st-key-tile_unfinished_open] button").click()
    settled(page)


def switch_language(page):
    page.locator("[class*=st-key-menu_] button").click()
    settled(page).locator(".st-key-language button").click()
    settled(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    settled(page)  # scrolling closes an open list
    box.click()
    page.get_by_role("option", name=option).first.click()
    settled(page)


def unfold(page, title):
    page.locator("summary", has_text=title).click()
    settled(page)


def type_into(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.blur()
    settled(page)


def upload(page, path):
    go_to(page, "paste").locator("input[type=file]").set_input_files(path)
    page.wait_for_url("**hand=z.**")
    settled(page)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path()


def reload(page):
    page.reload()
    return settled(page)


def another_tab(page, query=None):
    """In the same browser; without a query, at the same address."""
    tab = page.context.new_page()
    tab.goto(page.url if query is None else f"{page.url.partition('?')[0]}?{query}")
    return settled(tab)


def port_of(url):
    return int(url.rpartition(":")[2])
