"""python -m benchmarks.dashboard: key to paint, the pages of a library of 10,000 hands, and Share at its heaviest."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

import replay
from benchmarks.common import spread
from benchmarks.sharing import heaviest_records
from replay.analysis.dealing import generated_hand
from replay.dashboard.network import LOOPBACK, free_port, is_listening
from replay.library.folder import FolderStore
from replay.library.library import Library

HANDS, PRESSES = 10_000, 60
_AT_REST = "[data-test-script-state=notRunning]"
# The timeout fires once the frame after the key has been painted.
_STOPWATCH = """() => {
  window.delays = [];
  addEventListener("keydown", (event) =>
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - event.timeStamp))), true);
}"""


def fill(folder: Path) -> None:
    hands = [
        generated_hand(game, seed).changed(players=list("甲乙丙丁"))
        for seed in range(100)
        for game in ("sandayi", "shuangkou")
    ]
    for number in range(HANDS):
        hand = hands[number % len(hands)].changed(
            id=str(number), date=f"2026-{1 + number % 12:02}-{1 + number % 28:02}"
        )
        (folder / f"{number}.json").write_text(replay.dumps(hand, format="jsonl"), encoding="utf-8")
    start = time.perf_counter()
    Library(FolderStore(folder)).contents()
    print(f"first indexing: {time.perf_counter() - start:.1f} s")


def stepping(page: Page) -> None:
    page.wait_for_selector(".st-key-slot_score")
    page.wait_for_selector(_AT_REST)
    page.evaluate(_STOPWATCH)
    for _ in range(PRESSES):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(60)
    steps = page.locator(".koudi").get_attribute("data-step")
    print(f"key to paint: {spread(page.evaluate('delays'), 'ms')}; {steps} steps for {PRESSES} presses")


def opening(page: Page) -> None:
    times: dict[str, list[float]] = {"Library": [], "Club": []}
    for _ in range(10):
        for name, last_thing in (("Library", "Import, back up and restore"), ("Club", "Count a file instead")):
            page.get_by_role("button", name="Menu").click()
            choice = page.get_by_role("button", name=name, exact=True)
            choice.hover()
            start = time.perf_counter()
            choice.click()
            page.get_by_text(last_thing).wait_for()
            page.wait_for_selector(_AT_REST)
            times[name].append(time.perf_counter() - start)
    for name, found in times.items():
        print(f"{name} page: {spread(found)}")


def sharing(page: Page, name: str) -> None:
    """From the tap on the panel until it is drawn, and from the tap on the replay's button until the file is there."""
    panel, file = [], []
    for _ in range(10):
        page.get_by_role("radio", name="Result").first.click()
        page.get_by_role("button", name="Download the replay").wait_for(state="detached")
        page.wait_for_selector(_AT_REST)
        start = time.perf_counter()
        page.get_by_role("radio", name="Share").click()
        page.get_by_text("The record, and other files").wait_for()
        page.wait_for_selector(_AT_REST)
        panel.append(time.perf_counter() - start)
        start = time.perf_counter()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the replay").click()
        download.value.path()
        file.append(time.perf_counter() - start)
    print(f"Share, {name}: {spread(panel)}; the replay's download: {spread(file)}")


@contextmanager
def dashboard(browser: Browser, library: Path, query: str) -> Iterator[Page]:
    port = free_port(LOOPBACK, None)
    command = [sys.executable, "-m", "replay", "serve", "--no-browser", "--port", str(port), "--library", str(library)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server, browser.new_page() as page:
        try:
            wait_until_listening(port)
            page.goto(f"http://{LOOPBACK}:{port}/?lang=en&{query}")
            yield page
        finally:
            server.kill()


def wait_until_listening(port: int) -> None:
    for _ in range(600):
        if is_listening(LOOPBACK, port):
            return
        time.sleep(0.1)


def main(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        with dashboard(browser, Path(folder), "hand=sample.double-finish") as page:
            stepping(page)
            opening(page)
    hand, match = heaviest_records()
    for name, record in (("200 variations", [hand]), ("500 hands", match)):
        with tempfile.TemporaryDirectory() as folder:
            replay.dump(record, Path(folder, "record.json"))
            with dashboard(browser, Path(folder), "page=library") as page:
                page.get_by_role("button", name="View").first.click()
                sharing(page, name)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking"]
        main(playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments))
