"""python -m benchmarks.dashboard: key to paint on the table, and opening the pages of a library of 10,000 hands."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import replay
from benchmarks.common import spread
from replay.analysis.dealing import generated_hand
from replay.dashboard.network import LOOPBACK, free_port
from replay.library.folder import FolderStore
from replay.library.library import Library

HANDS, PRESSES = 10_000, 60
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
    page.wait_for_selector(".js-plotly-plot")
    page.evaluate(_STOPWATCH)
    for _ in range(PRESSES):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(60)
    steps = page.locator(".koudi").get_attribute("data-step")
    print(f"key to paint: {spread(page.evaluate('delays'), 'ms')}; {steps} steps for {PRESSES} presses")


def opening(page: Page) -> None:
    times: dict[str, list[float]] = {"Library": [], "Club": []}
    for _ in range(10):
        for name, last_thing in (("Library", "Back up the library"), ("Club", "Partnerships")):
            start = time.perf_counter()
            page.get_by_role("radio", name=name).click()
            page.get_by_text(last_thing).wait_for()
            page.wait_for_selector("[data-test-script-state=notRunning]")
            times[name].append(time.perf_counter() - start)
    for name, found in times.items():
        print(f"{name} page: {spread(found)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as library, sync_playwright() as playwright:
        port = free_port(LOOPBACK, None)
        command = [sys.executable, "-m", "replay", "serve", "--no-browser", "--port", str(port), "--library", library]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                fill(Path(library))
                tab = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
                ).new_page()
                tab.goto(f"http://{LOOPBACK}:{port}/?hand=sample.double-finish&lang=en")
                stepping(tab)
                opening(tab)
            finally:
                server.kill()
