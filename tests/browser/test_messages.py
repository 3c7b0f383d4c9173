import json

import pytest
from playwright.sync_api import expect

from benchmarks.log_writers import botzone_log
from replay.analysis.dealing import generated_hand
from tests.browser.harness import PHONE, press, upload
from tests.browser.settling import settled
from tests.support import ROOT, message

# With diamonds as trumps North's ruff takes 10 points; with clubs East wins them.
NO_TRUMP_TOLD = "三打一，东坐庄，叫75。东出梅花A，南跟梅花5，西垫红桃3，北方块5"


def paste(page, text):
    page.locator("textarea").fill(text)
    return settled(page)


def test_messages_go_from_paste_to_verdict_on_a_phone(visit):
    page = visit("page=paste", PHONE, "zh-CN")
    for number in ("01", "07", "13"):
        paste(page, message(number))
        expect(page.locator(".marked")).to_contain_text(message(number)[:8])
        expect(page.get_by_text("闲家胜").first).to_contain_text("85")
        assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= PHONE["width"]


def test_an_answer_outlasts_an_edit_and_a_reload_and_stays_in_its_tab(visit):
    page = paste(visit("page=paste"), NO_TRUMP_TOLD)
    page.locator(".st-key-choices").get_by_role("button", name="♦").click()
    opens = page.get_by_role("button", name="Open on the table")
    expect(opens).to_be_visible()
    paste(page, "请看看：" + NO_TRUMP_TOLD).reload()
    expect(page.locator("textarea")).to_have_value("请看看：" + NO_TRUMP_TOLD)
    expect(opens).to_be_visible()

    other = page.context.new_page()
    other.goto(page.url)
    expect(paste(other, NO_TRUMP_TOLD).get_by_text("Which suit was trump?")).to_be_visible()

    press(page, "Open on the table")
    page.locator("button.last").click()
    expect(page.locator(".score b")).to_have_text("10")


def test_an_uploaded_message_with_a_question_is_finished_on_the_paste_page(visit, tmp_path):
    (tmp_path / "chat.txt").write_text(NO_TRUMP_TOLD, "utf-8")
    page = visit("page=paste")
    page.locator("input[type=file]").set_input_files(tmp_path / "chat.txt")
    expect(page.locator("textarea")).to_have_value(NO_TRUMP_TOLD)
    expect(page.get_by_text("Which suit was trump?")).to_be_visible()


@pytest.mark.parametrize("kind", ["chat", "botzone"])
def test_an_uploaded_log_is_replayed(visit, tmp_path, kind):
    path = min((ROOT / "tests/cases/chat-logs").iterdir())
    if kind == "botzone":
        path = tmp_path / "log.json"
        path.write_text(json.dumps(botzone_log(generated_hand("shengji", 0))))
    page = visit()
    upload(page, path)
    assert page.locator(".chip[data-trick]").count() > 5


def test_a_double_tap_answers_one_question(visit):
    page = paste(visit("page=paste", PHONE), "三打一 东坐庄 叫75\n底牌15分\n最后一轮 东梅花J 南方块7 西梅花Q 北方块J")
    choices = page.locator(".st-key-choices")
    page.evaluate("document.addEventListener('animationstart', () => document.getAnimations().forEach(a => a.pause()))")
    choices.get_by_role("button", name="♥").click()
    expect(choices.get_by_role("button", name="55")).to_have_css("pointer-events", "none")
