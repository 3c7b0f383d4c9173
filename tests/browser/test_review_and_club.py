import json

from openpyxl import load_workbook
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import replay
from replay.analysis.dealing import generated_hand
from replay.formats.links import packed
from tests.browser.harness import PHONE, download, go_to, press, reload, serving, type_into, upload
from tests.browser.playing import fold, row
from tests.browser.settling import settled
from tests.support import koudi, message, record


def test_a_review_finds_the_gift_and_lets_the_player_retry_it(visit, tmp_path):
    lines = ("1 SA | 2 S4 | 3 S6 | 4 SK", "1 C3 | 2 CA | 3 C4 | 4 S3")
    gift = record("sandayi", *lines, hands="SA C3 | S4 CA | S6 C4 | SK S3", buried="D3 D4 D6 D7", points=65)
    (tmp_path / "gift.json").write_text(json.dumps(gift))
    page = visit()
    upload(page, tmp_path / "gift.json")
    page.get_by_role("radio", name="Engine").click()
    expect(page.get_by_role("button", name="Retry my mistakes")).to_be_visible(timeout=180_000)
    fold(settled(page), "How the hand swung")
    point = settled(page).locator(".st-key-evaluation .scatterlayer .point").last.bounding_box()
    page.mouse.click(point["x"] + point["width"] / 2, point["y"] + point["height"] / 2, delay=100)
    expect(page.locator(".koudi")).to_have_attribute("data-at", "1.4")
    fold(page, "Every choice at this step")
    press(page, "Show best play with all hands open")
    expect(page.locator(".off-line")).to_contain_text("defenders 75")
    press(page, "Back to the real play")
    press(page, "Retry my mistakes")
    page.locator(".chooser [data-card=S3]").click()
    press(page, "Answer")
    expect(page.locator(".judged")).to_have_text("✓ Right")


def an_ending_too_long_to_solve():
    """Its review goes on until it is cancelled."""
    whole = generated_hand("shengji", 1)
    second_lead = replay.positions(whole)[4]
    position = {"hands": second_lead.hands, "leader": second_lead.turn}
    ending = whole.changed(position=position, deal=None, calls=None, tricks=whole.tricks[1:3])
    return f"hand=z.{packed([ending])}"


def test_a_remembered_hand_is_reviewed_for_the_chosen_player_across_a_reload(visit):
    page = visit(f"hand=z.{packed(replay.loads(message('07')))}&panel=review", PHONE)
    answer = page.locator(".st-key-slot_review_answer")
    expect(answer).to_contain_text("guards 15 buried points", timeout=180_000)
    assert answer.inner_text().startswith("Not analysed, as the cards were not recorded: tricks 6–10.")
    press(settled(page), "Show that play")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".near-hand [data-card=CJ] .value")).to_have_text("★")
    press(settled(page), "Result")
    expect(page.locator(".valued")).to_have_count(0)
    press(page, "Engine")
    expect(page.locator(".near-hand [data-card=CJ] .value")).to_have_count(1)
    page.locator("select.viewer").select_option("2")
    press(settled(page), "Show comments (spoilers)")
    expect(page.locator(".values, .valued")).to_have_count(0)
    page.locator("select.viewer").select_option("0")
    press(settled(page).locator(".st-key-slot_review_seat"), "南")
    expect(reload(page).locator(".st-key-slot_review_answer")).to_contain_text("南's hand is not wholly known")


def test_a_running_review_can_be_cancelled_and_the_table_still_steps(visit):
    page = visit(an_ending_too_long_to_solve())
    page.get_by_role("radio", name="Engine").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".koudi")).to_have_attribute("data-step", "1")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("The analysis stopped early")).to_be_visible(timeout=180_000)


def test_a_review_is_started_again_and_left_with_no_partial_rerun_to_blank_the_page(visit):
    page = visit(an_ending_too_long_to_solve(), PHONE)
    timed_reruns = []

    def listen(socket):
        socket.on(
            "framereceived", lambda frame: timed_reruns.append(ForwardMsg.FromString(frame).HasField("auto_rerun"))
        )

    page.on("websocket", listen)
    press(reload(page), "Engine")
    press(page, "Cancel")
    page.get_by_role("button", name="Analyse again").click(timeout=180_000)
    expect(page.locator("summary", has_text="Turning points")).to_be_visible()
    page.locator("select.viewer").select_option("2")
    expect(page.locator(".st-key-row_veil")).to_be_visible()
    page.locator("select.viewer").select_option("0")
    press(page, "Result")
    page.locator(".st-key-go_home button").click()
    expect(page.locator(".st-key-page_home")).to_be_visible()
    assert set(timed_reruns) == {False}


def test_a_season_is_imported_ranked_backed_up_and_opened(visit, tmp_path):
    koudi("simulate", "shuangkou", "-n", 30, "-o", tmp_path / "season.jsonl")
    with serving("--library", tmp_path / "library") as (url, _):
        page = visit("page=library", server=url, viewport=PHONE)
        fold(page, "Import, back up and restore")
        page.locator("[class*=st-key-library_upload] input").set_input_files(tmp_path / "season.jsonl")
        expect(page.get_by_text("30 hands", exact=True)).to_be_visible()
        (tmp_path / "backup.zip").write_bytes(download(settled(page), "Back up the library").read_bytes())
        page.locator("[class*=st-key-backup_upload] input").set_input_files(tmp_path / "backup.zip")
        expect(page.get_by_text("30 hands were there already.")).to_be_visible()
        go_to(page, "club")
        expect(fold(page, "Partners and placings").get_by_text("Partnerships")).to_be_visible()
        page.get_by_text("Roster: one person").click()
        type_into(page, "A person on each line: the name, then any aliases, with commas between", "老甲, 甲")
        press(page, "Save the roster")
        page.locator(".st-key-rank_by [data-testid=stPopoverButton]").click()
        sheet = load_workbook(download(page, "Download the standings").open("rb")).active
        assert ({cell.value for cell in sheet["B"][1:]}, sum(cell.value for cell in sheet["C"][1:])) == (
            {"老甲", "乙", "丙", "丁"},
            0,
        )
        page.keyboard.press("Escape")
        press(go_to(page, "library"), "View")
        expect(page.locator(".felt")).to_be_visible()


def test_an_archive_is_counted_without_being_stored(visit, tmp_path):
    koudi("simulate", "-n", 20, "-o", tmp_path / "season.jsonl")
    with serving(tmp_path / "season.jsonl", "--no-library") as (url, _):
        page = visit("page=club", server=url)
        expect(fold(page, "Banking and bidding").get_by_text("Success by bid")).to_be_visible()
        fold(page, "The file's hands")
        press(row(page, "generated-sandayi-7"), "View")
        expect(page.get_by_role("combobox", name="Choose a hand")).to_have_value("generated-sandayi-7")
