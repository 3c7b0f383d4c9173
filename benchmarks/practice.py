"""python -m benchmarks.practice: the engine's replies in a browser, the search for puzzles, and a lesson file's size."""

import shutil
import statistics
import tempfile
import time

from playwright.sync_api import Page, sync_playwright

from benchmarks.common import spread
from benchmarks.sharing import with_most_variations
from replay.analysis.dealing import generated_hand
from replay.analysis.puzzles import puzzles_in
from replay.practice.chapters import Handout, Material, edition_of, shown_chapter
from replay.record.hand import Hand
from replay.referee.judge import judge
from replay.report.book import lesson_file
from replay.wording.words import Words
from tests.browser import settling
from tests.browser.harness import PHONE, press, serving

GAMES = {"sandayi": "三打一", "shuangkou": "双扣"}
MOVES, HANDS_SEARCHED, CHAPTERS = 60, 20, 10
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
    """The player takes every hint, and passes in every auction."""
    times: list[float] = []
    press(page, "发牌")
    while len(times) < MOVES:
        table = page.locator(".seat-table[data-now=true]")
        table.wait_for()
        if table.locator(".result").count():
            press(page, "再发一把")
            continue
        if not table.locator(".option").count():
            press(table, "提示")
            table.locator(".advice.good").wait_for(timeout=300_000)
        times.append(table.locator(".option, .confirm:enabled").last.evaluate(_TIME_A_MOVE))
        settling.settled(page)
    return times


def replies() -> None:
    with tempfile.TemporaryDirectory() as library, serving("--library", library) as (url, _), sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=shutil.which("chromium"))
        for name in GAMES.values():
            for strength in ("普通", "全力"):
                context = browser.new_context(viewport={"width": PHONE["width"], "height": PHONE["height"]})
                settling.watch(context)
                page = context.new_page()
                page.goto(f"{url}/?page=play&lang=zh")
                press(settling.settled(page), name)
                press(page, strength)
                times = reply_times(page)
                print(f"{name} {strength}, from the tap to the replies: {spread(times)}, slowest {max(times):.3f} s")
                context.close()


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
    edition = edition_of("set", chapters, [str(number) for number in range(len(hands))])
    print(f"{name}: {len(lesson_file(Handout(name, chapters, edition), words).encode()) / 1000:.0f} kB")


if __name__ == "__main__":
    longest = [generated_hand("shuangkou", seed) for seed in range(CHAPTERS)]
    file_size("ten 双扣 hands", longest)
    file_size("the same, one of them with 200 variations", [with_most_variations(longest[0]), *longest[1:]])
    search()
    replies()
