"""python -m benchmarks.practice: the engine's replies in a browser, the puzzle search, a lesson file's size."""

import shutil
import statistics
import tempfile
import time
from itertools import product
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.common import spread
from benchmarks.dashboard import dashboard
from benchmarks.sharing import with_most_variations
from replay.analysis.dealing import generated_hand
from replay.analysis.puzzles import puzzles_in
from replay.practice.chapters import Handout, Material, edition_of, shown_chapter
from replay.record.hand import Hand
from replay.referee.judge import judge
from replay.report.book import lesson_file
from replay.wording.words import Words

GAMES = {"sandayi": "三打一 Sandayi", "shuangkou": "双扣 Shuangkou"}
MOVES, HANDS_SEARCHED, CHAPTERS = 60, 20, 10
_COMPILING_MS = 300_000
# The answer brings the moves of all three seats, and ends the table's wait.
_TIME_A_MOVE = """async (button) => {
  const table = button.closest(".seat-table"), began = performance.now();
  button.click();
  while (table.dataset.now === "true" && table.querySelector(".hint:disabled") && table.querySelector(".prompt")) {
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - began) / 1000;
}"""


def reply_times(page: Page) -> list[float]:
    """The player takes every hint, and the last choice in every auction."""
    times: list[float] = []
    table = page.locator(".seat-table[data-now=true]")
    while len(times) < MOVES:
        table.locator(".hint:enabled, .result").wait_for(timeout=_COMPILING_MS)
        if table.locator(".result").count():
            page.get_by_role("button", name="Deal another").click()
            page.locator(".seat-table .result").wait_for(state="detached")
            continue
        if not table.locator(".option").count():
            table.locator(".hint").click()
            table.locator(".advice.good").wait_for(timeout=_COMPILING_MS)
        times.append(table.locator(".option, .confirm:enabled").last.evaluate(_TIME_A_MOVE))
    return times


def replies() -> None:
    with tempfile.TemporaryDirectory() as library, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, strength in product(GAMES.values(), ("Plain", "Full strength")):
            with dashboard(browser, Path(library), "page=play") as page:
                for choice in (name, strength):
                    page.get_by_role("radio", name=choice, exact=True).click()
                page.wait_for_timeout(1000)
                page.get_by_role("button", name="Deal", exact=True).click()
                times = reply_times(page)
            print(f"{name}, {strength}, from the tap to the replies: {spread(times)}, slowest {max(times):.3f} s")


def search() -> None:
    for game in GAMES:
        times, found = [], 0
        for seed in range(HANDS_SEARCHED):
            judgement, began = judge(generated_hand(game, seed)), time.perf_counter()
            found += len(list(puzzles_in(judgement)))
            times.append(time.perf_counter() - began)
        print(f"{game}: {found} puzzles in {HANDS_SEARCHED} hands, median {statistics.median(times):.1f} s a hand")


def file_size(name: str, hands: list[Hand]) -> None:
    words = Words("zh")
    chapters = [shown_chapter(Material(hand), words) for hand in hands]
    edition = edition_of(name, [])
    print(f"{name}: {len(lesson_file(Handout(name, name, chapters, edition), words).encode()) / 1000:.0f} kB")


if __name__ == "__main__":
    longest = [generated_hand("shuangkou", seed) for seed in range(CHAPTERS)]
    file_size("ten 双扣 hands", longest)
    file_size("the same, one of them with 200 variations", [with_most_variations(longest[0]), *longest[1:]])
    search()
    replies()
