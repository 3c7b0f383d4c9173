import json

import pytest

import replay
from replay.referee.match import score_sheet
from tests.support import koudi


def result(banker, points, level=None, **fields):
    figures = {"figures": {"defender_points": points}, "finish_order": [1, 2, 3]}
    return {"banker": banker, **figures, **fields} | ({"level": level} if level else {})


def sheet(game, *hands, **fields):
    return score_sheet(replay.loads(json.dumps({"game": game, "hands": hands, **fields})).match)


@pytest.mark.parametrize(
    ("game", "points", "after"),
    [
        ("shuangkou", 30, (("3", "2"), 1)),
        ("shuangkou", 120, (("2", "2"), 2)),
        ("shengji", 30, (("4", "2"), 3)),
        ("shengji", 120, (("2", "3"), 2)),
    ],
)
def test_the_bank_and_levels_are_carried(game, points, after):
    assert sheet(game, result(1, points))[0].after[:2] == after


def test_no_gain_skips_past_ace_and_holding_there_wins():
    rows = sheet("shengji", result(1, 0, "K"), result(3, 50, "A"), result(1, 50), levels=["K", "2"])
    assert [(row.after.levels[0], row.after.champion) for row in rows[:2]] == [("A", None), ("A", 3)]
    assert [flag.code for flag in rows[2].flags] == ["match_over"]


def test_a_wrong_banker_or_level_is_flagged():
    rows = sheet("shuangkou", result(1, 30), result(1, 90, "2"), result(3, 30, "3"))
    assert [[flag.code for flag in row.flags] for row in rows] == [[], ["wrong_level"], ["wrong_banker"]]


def test_a_decision_counts_and_a_redeal_does_not():
    decision = {"winner": "defenders", "reason": "looked at the kitty"}
    hands = (result(1, 30, bid=75), {"ending": {"kind": "redeal"}}, result(2, 30, bid=75, decision=decision))
    assert sheet("sandayi", *hands, players=list("甲乙丙丁"))[-1].totals == {"甲": 4, "乙": -4, "丙": 0, "丁": 0}


def test_calls_pick_the_banker_only_in_the_first_hand():
    calls = [{"seat": 2, "cards": ["BJ"]}]
    rows = sheet("shuangkou", result(1, 30, calls=calls), result(1, 30, calls=calls))
    assert [len(row.judgement.violations) for row in rows] == [1, 0]


def test_check_prints_each_hand_of_a_match_even_past_a_bad_one():
    match = {"game": "sandayi", "hands": [result(1, 30, bid=75), {"bankr": 1}, result(1, 80, bid=75)]}
    lines = koudi("check", "--json", "-", input=json.dumps(match)).stdout.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["clean", "invalid", "clean"]
