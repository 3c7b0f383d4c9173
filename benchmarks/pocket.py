"""The pocket referee in headless Chromium: what it downloads, how soon it starts, and how soon it answers a tap.

python -m benchmarks.pocket SITE, where SITE is a folder that `koudi pocket` has written. Linux or macOS.
"""

import gzip
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Locator, Page, Playwright, sync_playwright

import replay
from replay.dashboard.network import LOOPBACK, free_port, is_listening
from replay.locales import phrase
from replay.resources import shipped

ROUNDS = 5
_RUNS_FOR_SECONDS = 0.01
# Each figure ends with the frame that shows it.
_WATCH = """(() => {
  window.times = { taps: [] };
  const painted = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
  let tapped = 0;
  for (const type of ["click", "input"]) addEventListener(type, (event) => { tapped = event.timeStamp; }, true);
  new MutationObserver(() => {
    if (document.querySelector("main button")) painted((now) => { times.first ??= now; });
    if (document.body?.dataset.unanswered !== "0") return;
    painted((now) => { times.started ??= now; });
    const since = tapped;
    if (since) painted((now) => times.taps.push(now - since));
    tapped = 0;
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-unanswered"] });
})()"""
_UNTIL = """async ([name, count]) => {
  const found = () => name === "taps" ? times.taps[count] : times[name];
  while (found() === undefined) await new Promise((done) => setTimeout(done, 20));
  return found();
}"""


@contextmanager
def hosted(site: Path) -> Iterator[str]:
    port = free_port(LOOPBACK, None)
    command = [sys.executable, "-m", "http.server", "--bind", LOOPBACK, "--directory", str(site), str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not is_listening(LOOPBACK, port):
                time.sleep(0.1)
            yield f"http://{LOOPBACK}:{port}/"
        finally:
            server.kill()


@contextmanager
def slowed(group: int, times: int) -> Iterator[None]:
    """Chromium's own throttle leaves workers alone, so all its processes are stopped for part of the time."""
    done = threading.Event()

    def stop_and_go() -> None:
        begun = went_on = time.perf_counter()
        running = 0.0
        while times > 1 and not done.wait(_RUNS_FOR_SECONDS):
            with suppress(ProcessLookupError):
                running += time.perf_counter() - went_on
                os.killpg(group, signal.SIGSTOP)
                time.sleep(max(0, begun + running * times - time.perf_counter()))
                os.killpg(group, signal.SIGCONT)
                went_on = time.perf_counter()

    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def phone(playwright: Playwright, profile: str, slowness: int) -> Iterator[Page]:
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), viewport={"width": 390, "height": 844}, locale="en"
    )
    context.add_init_script(_WATCH)
    context.grant_permissions(["clipboard-write"])
    context.set_default_timeout(300_000)
    assert context.browser is not None
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    time.sleep(2)  # the browser's own start is not the site's
    with slowed(os.getpgid(processes[0]["id"]), slowness):
        yield context.pages[0]
    context.close()


def start(page: Page, url: str) -> tuple[float, float]:
    """Seconds until the first screen, and until Python's first answer."""
    page.goto(url)
    first, started = (page.evaluate(_UNTIL, [name, 0]) / 1000 for name in ("first", "started"))
    page.get_by_text(phrase("offline.ready", "en")).wait_for()
    return first, started


class Tapping:
    """Milliseconds from each tap to its answer, by what is being done."""

    def __init__(self, page: Page, slowness: int) -> None:
        self.page = page
        self._seconds_to_paste = 1.5 * slowness  # a long press, and the menu
        self.times: dict[str, list[float]] = defaultdict(list)

    def tap(self, doing: str, control: Locator, text: str | None = None) -> None:
        before = self.page.evaluate("times.taps.length")
        if text is None:
            control.click()
        else:
            control.fill(text)
        self.times[doing].append(self.page.evaluate(_UNTIL, ["taps", before]))

    def paste(self, doing: str, box: Locator, text: str) -> None:
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        box.select_text()
        box.focus()
        time.sleep(self._seconds_to_paste)
        before = self.page.evaluate("times.taps.length")
        self.page.keyboard.press("ControlOrMeta+V")
        self.times[doing].append(self.page.evaluate(_UNTIL, ["taps", before]))

    def press(self, doing: str, *names: str) -> None:
        for name in names:
            button, radio = (self.page.get_by_role(role, name=name, exact=True) for role in ("button", "radio"))
            self.tap(doing, button.or_(radio).last)

    def go_to(self, job: str) -> None:
        if self.page.locator(".st-key-go_home").count():
            self.press("turning to a page", "Home")
        self.tap("turning to a page", self.page.locator(f".st-key-tile_{job} button"))

    def cards(self, doing: str, cards: tuple[str, ...]) -> None:
        for card in cards:
            self.tap(doing, self.page.locator(f".pad [data-card='{card}']"))


def an_evening(tapping: Tapping) -> None:
    page = tapping.page
    tapping.go_to("calculator")
    for points in range(30, 90, 5):
        for label, figure in (("Bid", 75), ("Defenders' points", points), ("Kitty points", 10)):
            tapping.tap("a figure in the calculator", page.get_by_label(label, exact=True), str(figure))
        tapping.press("the last figure, and the verdict", "the defenders")
        tapping.press("Next hand", "Next hand")

    (hand,) = replay.load(next(shipped("sample_games").glob("*bomb-dig.json")))
    tapping.go_to("trick")
    tapping.press("one trick", phrase("game.shuangkou", "en"), "♥hearts")
    for trick in hand.tricks[:4]:
        assert isinstance(trick, tuple)
        for play in trick:
            tapping.cards("one trick", play.cards)
            tapping.press("one trick", "Next")
        tapping.press("one trick", "New trick")

    tapping.go_to("record")
    assert hand.banker is not None
    assert hand.trump is not None
    tapping.press("a card in the recorder", "东南西北"[hand.banker - 1], hand.level or "2")
    tapping.tap("a card in the recorder", page.locator(".st-key-trump- button").nth("SHCD".index(hand.trump)))
    tapping.press("turning to a page", "Start recording")
    for trick in hand.tricks:
        assert isinstance(trick, tuple)
        if len({len(play.cards) for play in trick}) > 1:
            break
        tapping.cards("a card in the recorder", trick[0].cards)
        tapping.press("a card in the recorder", "Done")
        tapping.cards("a card in the recorder", tuple(card for play in trick[1:] for card in play.cards))

    tapping.press("opening a hand or its panels", "View this hand", "Share", "Edit", "Result")

    tapping.go_to("paste")
    for points in range(40, 65, 5):
        message = phrase("paste.example", "zh").partition("\n\n")[2].replace("55", str(points))
        tapping.paste("a pasted message", page.locator("textarea"), message)
    tapping.press("opening a hand or its panels", "Open on the table", "Share", "Edit", "Result")


def main() -> None:
    site = Path(sys.argv[1])
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    zipped = sum(min(len(data), len(gzip.compress(data))) for data in files)
    print(f"the whole site: {sum(map(len, files)) / 1e6:.2f} MB, or {zipped / 1e6:.2f} MB gzipped")
    with hosted(site) as url, sync_playwright() as playwright:
        for slowness in (1, 4):
            starts: dict[str, list[tuple[float, float]]] = defaultdict(list)
            for round in range(ROUNDS):
                with tempfile.TemporaryDirectory() as profile:
                    with phone(playwright, profile, slowness) as page:
                        starts["cold"].append(start(page, url))
                    with phone(playwright, profile, slowness) as page:
                        starts["warm"].append(start(page, url))
                        if round == 0:
                            time.sleep(5 * slowness)  # for the warming up
                            tapping = Tapping(page, slowness)
                            an_evening(tapping)
            print(f"slowed {slowness}×")
            for kind, times in starts.items():
                first, started = (statistics.median(column) for column in zip(*times, strict=True))
                print(f"  {kind} start: first screen {first:.2f} s, Python's first answer {started:.2f} s")
            for doing, taps in tapping.times.items():
                median = statistics.median(taps)
                print(f"  {doing}: median {median:.0f} ms, slowest {max(taps):.0f} ms, of {len(taps)} taps")


if __name__ == "__main__":
    main()
