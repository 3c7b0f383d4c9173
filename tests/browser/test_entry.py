import re

import pytest
from playwright.sync_api import expect

import replay
from tests.browser.harness import PHONE, go_to, port_of, press, reload, serving, type_into, upload
from tests.browser.playing import (
    FIRST_TRICK,
    decide,
    heard,
    in_editor,
    start_recording,
    stored_hands,
    tap,
)
from tests.browser.settling import settled
from tests.support import ROOT, hand, sample, taps_for


@pytest.mark.parametrize(("name", "game", "total"), [("pair-dig", "三打一", 125), ("bomb-dig", "双扣", 90)])
def test_a_whole_hand_is_tapped_in_across_a_reload(visit, library, name, game, total):
    played, page = sample(name), visit("page=record", PHONE, "zh-CN")
    press(page, game)
    type_into(page, "1号位", name)
    press(page, (name, "南", "西", "北")[played.banker - 1])
    press(page, str(played.bid or played.level))
    press(page, {"S": "♠黑桃", "H": "♥红桃", "C": "♣梅花", "D": "♦方块"}[played.trump])
    press(page, "开始记录")

    taps = taps_for(played)
    plays = [(trick[0], play) for trick in played.tricks for play in trick]
    irregular = sum(len(play.cards) != len(lead.cards) for lead, play in plays)
    assert len(taps) <= sum(len(play.cards) for _, play in plays) + len(played.tricks) + 2 * irregular
    tap(page, taps[:30])
    reload(page)
    tap(page, taps[30:])
    heard(page)
    if page.locator(".pad").is_visible():
        tap(page, [f"card:{card}" for card in played.buried])
    expect(page.locator(".notices .result")).to_contain_text(f"共 {total} 分")

    press(page, "查看这把")
    (saved,) = [found for found in stored_hands(library) if found.players[0] == name]
    assert (saved.tricks, replay.judge(saved).score) == (played.tricks, replay.judge(played).score)


@pytest.mark.parametrize("stores", [True, False])
def test_taps_made_while_the_server_is_away_are_kept(visit, tmp_path, stores):
    arguments = ["--library", tmp_path] if stores else ["--no-library"]
    with serving(*arguments) as (url, _):
        page = visit("page=record", server=url, viewport=PHONE)
        start_recording(page, "南")
        tap(page, FIRST_TRICK[:2])
        heard(page)
    tap(page, FIRST_TRICK[2:])
    expect(page.locator(".queued")).to_have_count(3)
    with serving(*arguments, port=port_of(url)):
        expect(page.locator(".latest")).to_contain_text("Trick 1 to 南 (nobody beat it), 15 points", timeout=90_000)


def test_a_pasted_hand_is_previewed_and_a_doubled_card_mended(visit):
    text = (ROOT / "tests/cases/typed/sandayi-english.txt").read_text()
    page = visit("page=paste")
    page.locator("textarea").fill(text.replace("HA | H9", "HA | H1"))
    expect(page.locator(".error")).to_contain_text("line 15: “H1” is not a card")
    page.locator("textarea").fill(text.replace("HA | H9", "HA | H8"))
    expect(page.locator(".warning")).to_contain_text("Missing: ♥9")
    press(page, "Open on the table")
    press(page, "Edit")
    page.locator(".standing").click()
    page.locator(".sheet button", has_text="trick 9").click()
    tap(heard(page), ["card:H9"])
    expect(heard(page).locator(".standing")).to_contain_text("The banker wins; the defenders have 45")


def test_a_missed_trick_is_corrected(visit, tmp_path):
    replay.dump(hand("sandayi", "1 SA | 2 S5 | 3 S3 | 4 S4", (1, 15)), tmp_path / "hand.json")
    page = visit()
    upload(page, tmp_path / "hand.json")
    press(page, "Edit")
    in_editor(page, "2 missed", "Seat 3", "15 points ▾", "25")
    expect(page.locator(".standing")).to_contain_text("the defenders have 25")


def test_without_the_passcode_a_visitor_sees_nothing(visit):
    with serving("--lan", "--address", "127.0.0.1", "--no-library") as (url, printed):
        link = re.search(r"http\S+key=[\w-]{16}", printed.readline())[0]
        for query in ("", "?key=wrong&page=library"):
            stranger = visit(url=f"{url}/{query}")
            expect(stranger.get_by_text("Scan the QR code")).to_be_visible()
            assert stranger.locator(".koudi, .st-key-navigation").count() == 0
        guest = settled(visit(url=link))
        go_to(guest, "library")
        guest.reload()
        expect(guest.get_by_text("Nothing is stored here")).to_be_visible()


@pytest.mark.parametrize("stores", [True, False])
def test_a_decision_on_a_recorded_hand_outlasts_more_taps_and_counts_in_the_score_sheet(visit, tmp_path, stores):
    with serving(*(["--library", tmp_path] if stores else ["--no-library"])) as (url, _):
        page = visit("page=record", server=url)
        start_recording(page)
        tap(page, FIRST_TRICK)
        heard(page)
        press(page, "View this hand")
        decide(page, "the banker's side")
        go_to(page, "record")
        reload(page)
        for name in ("End early", "Concede"):
            press(page, name)
        page.locator(".sheet button", has_text="东").click()
        press(page, "Next hand")
        press(page, "Score sheet (1)")
        expect(page.locator(".headline")).to_have_text("东 +3, 南 -1, 西 -1, 北 -1")
    saved = stored_hands(tmp_path)
    assert [(found.ending.kind, found.decision.reason) for found in saved] == [("concede", "table talk")] * stores
