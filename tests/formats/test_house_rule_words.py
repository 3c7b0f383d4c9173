"""House rules as people type them, and as they tell them in a message."""

import json

import pytest

import replay
from replay.formats.reading import read_text
from replay.rules.presets import rules_for
from tests.support import hand, koudi

HAND = "打4，红桃主，闲家20分，庄家保底，底里没分"
TABLE = [[0, 3], [5, 2], [40, 1]]


def read(text, **answers):
    (entry,) = read_text(text, None, answers)
    return entry


def asked(entry):
    return [problem.code for problem in entry.problems]


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("必打5、10、K；勾到底", {"must_play": ["5", "10", "K"], "hook": "to_two"}),
        ("510K必打 炒地皮", {"must_play": ["5", "10", "K"], "kitty_exchange": True}),
        ("must_play=5,10,k, 下台才勾到底", {"must_play": ["5", "10", "K"], "hook": "to_two_if_lost"}),
        ("hook=to_two, must play 5 10", {"hook": "to_two", "must_play": ["5", "10"]}),
        ("甩错每张罚10分", {"throw_fine": 10, "throw_fine_per": "card_taken_back"}),
        ("不炒地皮，带勾到底，可以双进单出", {"hook": "to_two", "banker_wins_times": 2}),
        ("五十K必打", {"must_play": ["5", "10", "K"]}),
        ("必打5-10-K", {"must_play": ["5", "10", "K"]}),
        ("call_suits=♠♥♣♦", {"call_suits": ["S", "H", "C", "D"]}),
        ("反主按黑红梅方", {"call_suits": ["S", "H", "C", "D"]}),
        ("levels=table level_table=0：3，5：2，40：1", {"levels": "table", "level_table": TABLE}),
        ("levels=table, level_table=[[0,3],[5,2],[40,1]]", {"levels": "table", "level_table": TABLE}),
    ],
)
def test_a_rules_line(typed, rules):
    assert read(f"游戏：升级\n规则：{typed}").hand.rules == rules


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("炒地皮要看心情", "not_a_rule"),
        ("勾到底，hook=none", "repeated_field"),
        ("level_table=0:3 5:2", "option_needs"),
        ("levels=table", "levels_need_table"),
        ("levels=table level_table=5:2 0:3", "level_table_order"),
        ("decks=3", "three_decks"),
        ("teams=找朋友", "finding_friends"),
    ],
)
def test_a_rules_line_that_is_refused(typed, code):
    assert asked(read(f"游戏：升级\n规则：{typed}")) == [code]


@pytest.mark.parametrize("text", ["游戏：找朋友\n庄家：1\n# x", '{"format": 1, "game": "Finding Friends"}'])
def test_finding_friends_is_refused_by_name(text):
    assert asked(read(text)) == ["finding_friends"]


@pytest.mark.parametrize(
    ("said", "rules"),
    [
        ("我们这儿5、10、K必打，带炒地皮", {"must_play": ["5", "10", "K"], "kitty_exchange": True}),
        ("必打：5、10、K\n对子不拆拖拉机", {"must_play": ["5", "10", "K"], "protect_tractors": True}),
        ("不带炒地皮，没有勾到底", {}),
        ("we play with the hook", {"hook": "to_two"}),
    ],
)
def test_a_rule_that_a_message_states(said, rules):
    found = read(f"升级，{said}。{HAND}").hand
    assert (found.rules, found.level, replay.judge(found).score.defender_total) == (rules, "4", 20)


@pytest.mark.parametrize(
    "said",
    [
        "他说必打5、10、K",
        "必打5、10、K？",
        "如果是那样，必打5、10、K",
        "带不带必打5、10、K",
        "必打5、10、K，不是必打5、10、K",
    ],
)
def test_a_rule_that_is_only_spoken_of_is_asked_about(said):
    text = f"升级，{HAND}。{said}"
    assert "ask_rule_in_force" in asked(read(text))
    for answer, rules in (("yes", {"must_play": ["5", "10", "K"]}), ("no", {})):
        assert read(text, **{"rule_in_force:必打5、10、K": answer}).draft.hand.rules == rules


@pytest.mark.parametrize(
    "after", ["，这个我们不玩", "，没有的事", "，老王是这么讲的", "。扯淡", "\n没这回事", "，不过要闲家上台才算"]
)
def test_a_rule_is_asked_about_if_the_words_beside_it_were_passed_over(after):
    text = f"升级，{HAND}。勾到底{after}"
    assert "ask_rule_in_force" in asked(read(text))
    assert read(text, **{"rule_in_force:勾到底": "no"}).draft.hand.rules == {}


@pytest.mark.parametrize(
    "said", ["带分的级都不能跳过", "逢五必打", "20分一级", "At our table the kitty is only ever doubled"]
)
def test_a_rule_in_other_words_is_never_taken_for_chat(said):
    assert asked(read(f"升级，{HAND}。{said}")) == ["ask_house_rule"]


def test_an_exchange_in_a_message_needs_its_trump_and_its_kitty_confirmed():
    text = "升级打2，红桃主，下家用一对黑桃2炒地皮，闲家70分，底里10分，闲家单张抠底"
    answers = {"exchange:下家用一对黑桃2炒地皮": "S"}
    assert "ask_exchange" in asked(read(text))
    assert asked(read(text, **answers))[0] == "ask_last_burial"
    found = read(text, **answers, **{"last_burial:底里10分": "last"}).hand
    assert (found.trump, found.rules, replay.judge(found).score.defender_total) == ("S", {"kitty_exchange": True}, 90)


def test_a_message_under_the_hook_must_settle_the_jack():
    text = "升级，带勾到底。打J，黑桃主，闲家捡了40分，底里没分，最后一轮闲家用{}抠底"
    assert read(text.format("一对J")).hand.won_with_jack is True
    assert asked(read(text.format("对子"))) == ["ask_jack"]


@pytest.mark.parametrize(
    ("fields", "format"),
    [
        ({"rules": {"throw_fine": 10, "throws": "none", "x_note": 1}}, 1),
        ({"rules": {"hook": "none"}}, 2),
        ({"rules": {"throws": "side_suits"}}, 2),
        ({"defenders_level": "3"}, 2),
        ({"claims": [{"next_banker": 2}]}, 2),
    ],
)
def test_a_file_is_saved_at_the_lowest_format_that_the_release_can_read(fields, format):
    assert json.loads(replay.dumps(hand("shengji", **fields)))["format"] == format


def test_forty_points_comes_with_every_library(tmp_path):
    figures = ("--points", "25", "--kitty", "0", "--last", "banker")
    done = koudi("score", "升级", *figures, "--house", "40分", "--library", tmp_path, "--json")
    (case,) = json.loads(done.stdout)["cases"]
    assert (case["score"]["level_gain"], rules_for("shengji", case["facts"]["rules"]).hand_size) == (1, 12)
