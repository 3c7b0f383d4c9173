"""Claims about the next level and banker, and what a verdict says of house rules on levels."""

import json

import pytest

import replay
from replay.referee.alternatives import alternatives
from replay.referee.claims import judge_claims
from replay.referee.match import score_sheet, with_levels_stated
from replay.wording import dispute, verdict
from replay.wording.sheet import chat_text
from replay.wording.words import Words
from tests.rules.test_house_rules import HOOK, MUST_PLAY, totals

EN = Words("en")


def judged(*args, **fields):
    return replay.judge(replay.loads(json.dumps(totals(*args, **fields)))[0])


def checked(judgement):
    (check,) = judge_claims(judgement)
    return check.status, check.actual, [each.option or each.cause for each in check.explanations][:1]


@pytest.mark.parametrize(
    ("rules", "claim", "expected"),
    [
        (None, {"seat": 3, "next_level": "6"}, ("right", "6", [])),
        (None, {"seat": 2, "next_level": "5", "side": "banker"}, ("wrong", "6", ["levels"])),
        (MUST_PLAY, {"seat": 1, "next_level": "6"}, ("wrong", "5", ["must_play"])),
        (None, {"seat": 2, "next_level": "2"}, ("open", None, [])),
        (None, {"seat": 1, "next_banker": 3}, ("right", 3, [])),
        (None, {"seat": 1, "next_banker": 1}, ("wrong", 3, ["next_banker"])),
    ],
)
def test_a_claim_after_holding_the_bank_at_4_against_20(rules, claim, expected):
    judgement = judged(rules, 20, level="4", claims=[claim])
    assert checked(judgement) == expected
    assert dispute.check_lines(judgement, judge_claims(judgement)[0], Words("zh"))


def test_a_forgotten_kitty_explains_a_level():
    claims = [{"seat": 2, "next_level": "3"}]
    judgement = judged(None, 100, last="defenders", kitty=10, level="4", defenders_level="3", claims=claims)
    assert checked(judgement) == ("wrong", "4", ["kitty_forgotten"])


def test_a_match_gives_the_defenders_level_and_a_hand_sent_alone_keeps_it():
    data = {"levels": ["8", "4"], "hands": [totals(MUST_PLAY, 160, claims=[{"seat": 2, "next_level": "6"}])]}
    (row,) = score_sheet(replay.loads(json.dumps(data)).match)
    alone = replay.judge(with_levels_stated(row.judgement))
    assert checked(row.judgement) == checked(alone) == ("wrong", "5", ["must_play"])


def test_a_defenders_level_that_the_sheet_contradicts_is_flagged():
    data = {"levels": ["8", "4"], "hands": [totals(None, 20, defenders_level="5")]}
    (row,) = score_sheet(replay.loads(json.dumps(data)).match)
    assert [flag.code for flag in row.flags] == ["wrong_defenders_level"]


@pytest.mark.parametrize(
    ("rules", "fields", "said"),
    [
        (HOOK, {"level": "J"}, "does not say whether a J"),
        (HOOK, {"won_with_jack": True}, "level of the banker's side is not given"),
        (HOOK, {"level": "J", "won_with_jack": True}, "back to 2. Up 1 level for the banker's side. That puts"),
        (MUST_PLAY, {"level": "4", "points": 20}, "Level 5 must be played"),
        (MUST_PLAY, {"level": "4", "points": 160}, "level of the defenders is not given"),
    ],
)
def test_totals_alone_never_ignore_a_rule_in_silence(rules, fields, said):
    assert said in chat_text(judged(rules, **{"points": 50, "last": "defenders"} | fields), EN)


def test_a_claim_that_hangs_on_an_untold_jack_is_open():
    judgement = judged(HOOK, 50, last="defenders", level="J", claims=[{"seat": 1, "next_level": "Q"}])
    assert checked(judgement)[0] == "open"


def test_the_presets_choice_is_open_to_dispute_and_is_not_called_the_games_text():
    judgement = judged(None, 20, level="4")
    (found,) = [each for each in alternatives(judgement, contested_only=True) if each.option == "must_play"]
    assert dispute.alternative_text(judgement, found, EN) == (
        "Tables differ: if 5, 10, K had to be played, the banker's side would be on 5."
    )
    (violation,) = judged(None, 20, "sandaha", bid=90).violations
    assert "preset's choice" in verdict.violation_text(violation, EN)
