"""What players do on the dashboard's pages, in English."""

from playwright.sync_api import expect

import replay
from tests.browser.harness import go_to, press, type_into, unfold
from tests.browser.settling import settled

FIRST_TRICK = ["card:SA", "done", "card:S5", "card:SK", "card:S3"]


def tap(page, taps):
    for action, _, card in (name.partition(":") for name in taps):
        page.locator(f".pad [data-card={card}]" if card else f".actions .{action}").click()


def heard(page):
    expect(page.locator("[data-waiting]:not([data-waiting='0'])")).to_have_count(0)
    return settled(page)


def start_recording(page, banker="东", trump="♥hearts"):
    for name in (banker, "75", trump, "Start recording"):
        press(page, name)


def step(page, control, times=1):
    for _ in range(times):
        page.locator(f".controls .{control}").click()
    settled(page)


def open_drawer(page):
    """On a desktop the table's tools are always in sight."""
    if not page.locator(".drawer").is_visible():
        page.locator(".controls .menu").click()
    return page.locator(".drawer")


def go_to_trick(page, number):
    open_drawer(page).locator(f".chip[data-trick='{number}']").click()


def in_editor(page, *labels):
    for label in labels:
        page.locator(".editor").get_by_role("button", name=label, exact=True).last.click()
        heard(page)


def change_card(page, trick, wrong, right):
    """In the editor."""
    press(page, "Edit")
    in_editor(page, f"Trick {trick}")
    page.locator(f".placed [data-card={wrong}]").click()
    heard(page).locator(f".pad [data-card={right}]").click()
    heard(page)


def sheet_has(page, count, totals):
    """`totals` are as in "东 +3, 南 -1"."""
    board = page.locator(".st-key-slot_scoreboard")
    names, figures = zip(*map(str.split, totals.split(", ")), strict=True)
    expect(board.get_by_role("button", name=f"Score sheet ({count})")).to_be_visible()
    expect(board.locator("th, td")).to_have_text([*names, *figures])


def notice(page):
    return page.locator(".st-key-notices")


def fold(page, title):
    """Opens it if need be."""
    found = page.locator("details", has=page.locator("summary", has_text=title))
    if found.get_attribute("open") is None:
        unfold(page, title)
    return found


def correct(page, title, typed):
    """Fills in one of Edit's folds, and applies it."""
    press(page, "Edit")
    form = fold(page, title)
    for label, text in typed.items():
        form.get_by_label(label, exact=True).fill(text)
    press(form, "Apply")


def decide(page, winner):
    press(page, "Result")
    form = fold(page, "Overrule it")
    press(form, winner)
    form.get_by_label("Reason for the decision").fill("table talk")
    press(form, "Record the decision")


def table_settings(page):
    """They stand open until the evening's first hand is on the sheet."""
    if page.locator(".st-key-open_sheet").count():
        fold(page, "Game, players and house rules")
    return page


def name_players(page, names):
    table_settings(page)
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Seat {seat}", exact=True).fill(name)
    page.keyboard.press("Enter")
    settled(page)


def type_figures(page, points, bid="75"):
    """The kitty is empty, and the banker's side wins the last trick."""
    if bid:
        page.get_by_label("Bid", exact=True).fill(bid)
    page.get_by_label("Defenders' points", exact=True).fill(str(points))
    type_into(page, "Kitty points", "0")
    if not page.get_by_role("radio", name="the banker's side").is_checked():
        press(page, "the banker's side")


def score(page, points, bid="75"):
    type_figures(page, points, bid)
    press(page, "Next hand")


def row(page, text):
    """One line of a list, with its buttons."""
    return page.locator("[class*=st-key-row_]:not(.st-key-row_notice)", has_text=text)


def standings(page):
    """Each player's payments, from the Club page."""
    go_to(page, "club")
    headings, *lines = (line.split("\t") for line in page.locator(".st-key-slot_standings tr").all_inner_texts())
    # Where nobody has been paid, there is no column for it.
    return {cells[1]: int(dict(zip(headings, cells, strict=True)).get("Total", 0)) for cells in lines}


def stored_hands(library):
    return [hand for path in sorted(library.glob("*.json")) for hand in replay.load(path)]
