"""Every form of the verdict tells the result that counts first, and judges claims by it."""

import json

import pytest

import replay
from replay.referee.alternatives import variants
from replay.referee.claims import judge_claims
from replay.referee.ledger import ledger
from replay.report.picture import picture_of
from replay.report.sheet import verdict_sheet
from replay.rules.options import OPTIONS
from replay.rules.presets import GAMES, rules_for
from replay.wording import dispute, verdict
from replay.wording.rules import supposing
from replay.wording.sheet import chat_text, ledger_blocks, result_blocks, verdict_blocks
from replay.wording.words import Words
from tests.support import answer, hand, koudi, sample, sample_path

PLAYERS = list("东南西北")
EN, ZH = Words("en", PLAYERS), Words("zh", PLAYERS)
# 65 and twice a kitty of 10 is 85, which reaches the bid of 75: as played, 东 pays 1 to each of the others.
DUG = {"defender_points": 65, "kitty_points": 10, "last_trick": "defenders"}
OVERTURNED = {"winner": "banker", "by": "甲", "reason": "西 looked at the kitty"}
AS_PLAYED, REVERSED = "东 -3, 南 +1, 西 +1, 北 +1", "东 +3, 南 -1, 西 -1, 北 -1"
# 南 ruffs while holding a spade, which takes the defenders from 65 to 80.
REVOKE = ("1 SA | 2 H3 | 3 SK | 4 S5", "2 S9 | 3 C4 | 4 C6 | 1 C3")
REVOKE_CARDS = {"hands": "SA C3 | H3 S9 | SK C4 | S5 C6", "points": 65, "buried": "D3 D4 D6 D7"}


def scored(**fields):
    return replay.judge(hand(players=PLAYERS, figures=DUG, **fields))


def revoked(penalty, **fields):
    return replay.judge(hand("sandayi", *REVOKE, **REVOKE_CARDS, players=PLAYERS, rules={"penalty": penalty}, **fields))


def shuangkou(placings, points, **fields):
    """东 and 西 are the banker's side."""
    figures = {"defender_points": points}
    return replay.judge(hand("shuangkou", players=PLAYERS, figures=figures, finish_order=placings, **fields))


def texts(blocks):
    return [block.text for block in blocks]


def test_the_chat_text_leads_with_the_decision_and_has_no_overturned_payments():
    incident = {"seat": 3, "text": "turned the kitty over"}
    claims = [{"seat": 1, "winner": "banker"}, {"seat": 2, "winner": "defenders"}]
    lines = chat_text(scored(decision=OVERTURNED, incidents=[incident], claims=claims), EN).splitlines()
    assert lines[:4] == [
        "By 甲's decision, the banker wins.",
        f"Payments: {REVERSED}.",
        "Reason: 西 looked at the kitty",
        "As played: The defenders win with 85.",
    ]
    assert not [line for line in lines if AS_PLAYED in line]
    assert "At the table · 西: turned the kitty over" in lines
    assert "✓ 东 says “the banker wins”. Right, by the decision." in lines
    assert [line for line in lines if line.startswith("✗ 南") and line.endswith("right without the decision.")]


@pytest.mark.parametrize("penalty", ["lose_hand", "points"])
def test_the_chat_text_has_no_payments_that_a_penalty_overturned(penalty):
    text = chat_text(revoked(penalty), EN)
    assert "the banker wins" in text.splitlines()[0]
    assert REVERSED in text
    assert all("the payments would be" in line for line in text.splitlines() if AS_PLAYED in line)


@pytest.mark.parametrize(
    "judgement",
    [
        scored(decision=OVERTURNED),
        scored(decision={"payments": [3, -1, -1, -1], "reason": "x"}),
        revoked("lose_hand"),
        revoked("points"),
    ],
)
def test_the_ledger_labels_what_was_overturned_and_ends_with_what_counts(judgement):
    rows = verdict.ledger_rows(judgement, EN)
    assert [row.item for row in rows if AS_PLAYED in row.detail] == ["Payments as played"]
    assert [row.item for row in rows if "the defenders win" in row.detail] == ["Result as played"]
    assert [row[:2] for row in rows[-2:]] == [("Result", "The banker wins"), ("Payments", REVERSED)]


def test_the_sheet_the_picture_and_the_command_agree(tmp_path):
    judgement = scored(decision=OVERTURNED)
    path = tmp_path / "decided.json"
    path.write_text(replay.dumps(judgement.hand), "utf-8")
    forms = [
        verdict_sheet([judgement.hand], EN),
        json.dumps(picture_of(verdict_blocks(judgement, EN), EN)),
        koudi("check", path, "--lang", "en").stdout,
    ]
    for form in forms:
        assert form.index("decision, the banker wins") < form.index("As played: The") < form.index("Payments as played")
    first, second = koudi("check", tmp_path, "--lang", "en").stdout.splitlines()[:2]
    assert "the banker wins" in first and second.strip() == "As played: The defenders win with 85."


def test_a_decision_over_a_penalty_comes_before_both_other_results():
    judgement = revoked("lose_hand", decision={"winner": "defenders", "reason": "记错了"})
    assert texts(result_blocks(judgement, ZH)) == [
        "组织者最终裁决：闲家胜。",
        "输赢：东 -3、南 +1、西 +1、北 +1。",
        "理由：记错了",
        "裁决之前：南违规判负，庄家胜。",
        "按实际出牌：闲家胜，共 80 分。",
    ]
    assert texts(ledger_blocks(judgement, ZH))[-4:] == [
        "罚则：南先违规，这一方判负",
        "裁决：改判如下",
        "胜负：闲家胜",
        "输赢：东 -3、南 +1、西 +1、北 +1",
    ]


def test_a_decision_that_changes_nothing_still_tells_the_result():
    judgement = scored(decision={"by": "甲", "reason": "no proof"}, claims=[{"winner": "banker"}])
    assert texts(result_blocks(judgement, EN))[0] == "The defenders win with 85. That stands, by 甲's decision."
    assert not any(line.overturned for line in ledger(judgement))
    assert judge_claims(judgement)[0].explanations[0].cause == "kitty_forgotten"


@pytest.mark.parametrize(
    ("decision", "claim", "status"),
    [
        (OVERTURNED, {"payments": [3, -1, -1, -1]}, "right"),
        (OVERTURNED, {"payments": [-3, 1, 1, 1]}, "wrong"),
        (OVERTURNED, {"defender_total": 85}, "right"),
        ({"payments": [6, -2, -2, -2], "reason": "x"}, {"winner": "banker"}, "right"),
        ({"payments": [6, -2, -2, -2], "reason": "x"}, {"winner": "defenders"}, "wrong"),
        ({"payments": [-6, 2, 2, 2], "reason": "x"}, {"winner": "defenders"}, "right"),
        ({"payments": [1, 1, -3, 1], "reason": "a fine for one player"}, {"winner": "banker"}, "wrong"),
    ],
)
def test_a_claim_is_judged_by_the_decision(decision, claim, status):
    assert [check.status for check in judge_claims(scored(decision=decision, claims=[claim]))] == [status]


def test_no_rule_turns_a_hand_that_was_decided():
    close = sample("banker-holds")
    decided = close.changed(decision={"winner": "banker", "reason": "x"})
    assert dispute.turning_rule_blocks(replay.judge(close), EN)
    assert dispute.turning_rule_blocks(replay.judge(decided), EN) == []


@pytest.mark.parametrize(
    ("placings", "points", "claimed", "marked"),
    [
        ([2, 4], 70, "defenders", ("right", "placings")),
        ([2, 4], 70, "banker", ("right", "bank")),
        ([2, 4], 90, "defenders", ("right", None)),
        ([2, 4], 90, "banker", ("wrong", None)),
        ([1, 2, 4], 90, "defenders", ("right", "bank")),
        ([1, 2, 4], 90, "banker", ("wrong", None)),
        (None, 90, "defenders", ("right", "bank")),
        (None, 90, "banker", ("open", None)),
    ],
)
def test_a_claim_to_have_won_tells_placings_from_the_bank(placings, points, claimed, marked):
    (check,) = judge_claims(shuangkou(placings, points, claims=[{"winner": claimed}]))
    assert (check.status, check.only) == marked


def test_half_a_win_is_told_with_both_results():
    judgement = shuangkou([2, 4], 70, claims=[{"seat": 2, "winner": "defenders"}])
    assert "△ 南说“闲家胜”：只论名次是对的。南和北双扣获胜；庄家守庄。" in chat_text(judgement, ZH)
    assert answer(judgement.hand)["claims"][0]["only"] == "placings"


def test_a_decision_gives_one_side_both_the_placings_and_the_bank():
    claims = [{"winner": "banker"}, {"winner": "defenders"}]
    checks = judge_claims(shuangkou([2, 4], 70, decision=OVERTURNED, claims=claims))
    assert [(check.status, check.only) for check in checks] == [("right", None), ("wrong", None)]


def test_another_rule_in_a_game_of_placings_is_said_to_move_only_the_bank():
    (turning,) = dispute.turning_rule_blocks(replay.judge(sample("dispute-rules")), EN)
    assert "the defenders would take the bank" in turning.text and "would win" not in turning.text


def test_a_rule_that_only_outlaws_plays_is_left_to_the_json():
    path = sample_path("dispute-rules")
    listed = json.loads(koudi("check", "--json", "--alternatives", path).stdout)["alternatives"]
    assert ["violations"] in [each["changes"] for each in listed if each["option"] == "throws"]
    assert "thrown" not in koudi("check", path, "--lang", "en").stdout


def test_a_rule_that_clears_a_flagged_play_is_told():
    split_pair = hand(
        "shuangkou", "1 SA SA | 2 S9 S3 | 3 S4 S6 | 4 S7 S8", hands="SA SA C3 | S9 S9 S3 | S4 S6 C4 | S7 S8 C6"
    )
    told = texts(dispute.alternative_blocks(replay.judge(split_pair), EN, contested=True))
    assert "Tables differ: if one only had to follow suit, 南 would have broken no rule in trick 1." in told


def test_a_claim_that_forgets_the_penalty_is_told_so():
    judgement = revoked("lose_hand", claims=[{"seat": 2, "winner": "defenders"}])
    (check,) = judge_claims(judgement)
    assert dispute.check_lines(judgement, check, EN)[1] == "That would be right with no penalty."
    assert dispute.check_lines(judgement, check, ZH)[1] == "如果违规不罚，这么说就对了。"


def test_every_rule_that_can_be_supposed_has_a_clause_of_its_own():
    tables = [(game, rules_for(game, own)) for game in GAMES for own in ({}, {"penalty": "points", "throw_fine": 5})]
    changes = {(variant.option, variant.value) for game, rules in tables for variant in variants(game, rules)}
    changes |= {(option, getattr(rules, option)) for _, rules in tables for option in OPTIONS}
    changes = {(option, value) for option, value in changes if OPTIONS[option].tried != ()}
    english = {supposing(option, [value], EN) for option, value in changes}
    chinese = {supposing(option, [value], ZH) for option, value in changes}
    assert len(english) == len(chinese) == len(changes)
    assert [clause for clause in english if not clause.startswith(("if ", "with "))] == []


def test_amounts_share_a_clause():
    clause = "with no fine for a failed throw, or with a fine of 5 or 10 for a failed throw"
    assert supposing("throw_fine", (0, 5, 10), EN) == clause


def test_a_violation_is_one_sentence_before_its_proof_and_source():
    _, said, *after = dispute.violation_blocks(revoked("lose_hand"), EN)
    assert said.text == "Trick 1: 南 did not follow spades, playing ♥3 while holding ♠9."
    assert [block.cards for block in after if block.cards] == [("H3",), ("S9",)]
    assert after[-1].text == "♠9 would have been legal. That is a rule of the game."


def test_a_rule_that_was_argued_over_is_said_to_change_the_total_though_not_the_winner():
    # A pair digs the kitty of 10 four times over, which makes 100. Counted twice it makes 80, which still reaches 75.
    figures = DUG | {"defender_points": 60, "won_with": {"pairs": 1}}
    argued = replay.judge(hand(figures=figures, claims=[{"seat": 1, "defender_total": 80}]))
    text = " ".join(block.text for block in verdict_blocks(argued, EN))
    assert "they learnt different rules" in text
    assert "The total changes, but the winner does not." in text
    assert "the result is the same" not in text
