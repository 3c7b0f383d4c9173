import json
from random import Random

import pytest

import replay
from replay.analysis.dealing import generated_hand
from replay.referee.alternatives import alternatives
from replay.referee.calculator import calculate
from replay.referee.claims import judge_claims
from replay.referee.impact import impacts
from replay.referee.ledger import ledger
from replay.rules.presets import GAMES
from tests.support import hand, judged, koudi, sample, sample_path

OPTION_VALUES = {
    "kitty_multiplier": [
        "doubling",
        "doubling_tractors",
        "two_per_card",
        "power_of_cards",
        "one_per_card",
        "always_1",
        "always_2",
    ],
    "dig": ["points", "points_if_trump", "wins_hand"],
    "pairs": ["same_rank", "identical", "none"],
    "bombs": ["none", "any_time"],
    "throws": ["none", "trump_only", "any_suit"],
    "contract": ["banker_reaches_bid", "defenders_break_bid"],
    "stakes": ["flat", "none"],
}


def ruling_on(record, **claim):
    return judge_claims(replay.judge(record.changed(claims=[claim])))[0]


def under(record, option, value):
    return replay.judge(record.changed(rules={option: value})).score


def total_after(record, cause, trick=None):
    """The defenders' total after a slip, by arithmetic on the ledger."""
    judgement = replay.judge(record)
    score, lines = judgement.score, {line.facts["trick"]: line for line in ledger(judgement) if line.kind == "trick"}
    if cause == "trick":
        return score.defender_total + (lines[trick].banker or 0) - (lines[trick].defenders or 0)
    dug = score.defender_total > score.defender_points
    return score.defender_points + score.kitty_points * (dug and cause == "kitty_not_multiplied")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(8))
def test_a_planted_slip_is_found_and_every_explanation_gives_the_figure(game, seed):
    record = generated_hand(game, seed)
    truth = replay.judge(record)
    slips = [
        ("kitty_forgotten", None),
        ("kitty_not_multiplied", None),
        ("trick", Random(seed).randint(1, len(truth.tricks))),
    ]
    for cause, trick in slips:
        claimed = total_after(record, cause, trick)
        ruling = ruling_on(record, defender_total=claimed)
        if claimed == truth.score.defender_total:
            assert ruling.status == "right"
            continue
        assert any(found.cause == cause and (not trick or trick in found.values) for found in ruling.explanations)
        for found in ruling.explanations:
            if found.option:
                assert {under(record, found.option, value).defender_total for value in found.values} == {claimed}
            elif found.cause != "last_trick":
                assert {total_after(record, found.cause, value) for value in found.values or [None]} == {claimed}
    unreachable = ruling_on(record, defender_total=truth.score.defender_total + 3)
    assert (unreachable.status, unreachable.explanations) == ("wrong", ())


@pytest.mark.parametrize("game", GAMES)
def test_a_changed_option_is_always_among_the_explanations(game):
    planted = 0
    for seed in range(6):
        record = generated_hand(game, seed)
        for option, values in OPTION_VALUES.items():
            if option == "contract" and record.bid is None:
                continue
            value = Random(seed).choice(values)
            other = under(record, option, value)
            figures = {
                name: getattr(other, name) for name in ("defender_total", "kitty_multiplier", "winner", "payments")
            }
            for ruling in judge_claims(replay.judge(record.changed(claims=[figures]))) if other.winner else ():
                if ruling.status == "wrong":
                    planted += 1
                    assert any(found.option == option and value in found.values for found in ruling.explanations)
    assert planted


def test_the_last_trick_for_the_other_side_takes_the_kitty_along():
    record = hand("sandayi", "1 HA | 2 S5 | 3 S4 | 4 S6", hands="HA | S5 | S4 | S6", points=50, buried="S10 S2 S7 S8")
    assert [found.cause for found in ruling_on(record, defender_total=50 + 5 + 10 * 2).explanations] == ["last_trick"]


def test_the_verdict_on_example_one_says_that_the_two_readings_differ():
    first = alternatives(replay.judge(sample("banker-holds")))[0]
    assert (first.option, first.values, first.source, first.judgement.score.winner) == (
        "contract",
        ("banker_reaches_bid",),
        "ruling",
        "defenders",
    )
    assert (
        "if the banker had to reach the bid himself, the defenders would win"
        in koudi("check", sample_path("banker-holds")).stdout
    )
    turns_on = json.loads(koudi("check", "--json", sample_path("banker-holds")).stdout)["turns_on"]
    assert turns_on == [{"option": "contract", "value": "banker_reaches_bid", "winner": "defenders"}]


@pytest.mark.parametrize(("name", "status"), [("dispute-miscount", 1), ("dispute-rules", 1)])
def test_a_wrong_claim_sets_the_exit_status(name, status):
    assert koudi("check", "--json", sample_path(name)).returncode == status


REVOKE = ("1 SA | 2 H3 | 3 SK | 4 S5", "2 S9 | 3 C4 | 4 C6 | 1 C3")
CARDS = {"hands": "SA C3 | H3 S9 | SK C4 | S5 C6", "points": 65, "buried": "D3 D4 D6 D7"}


def test_whether_a_violation_mattered():
    assert impacts(judged("sandayi", *REVOKE, **CARDS)) == [("changed", 15, 1, ("S9",))]
    harmless = judged("sandayi", "1 SA | 2 D9 | 3 SK | 4 S5", hands="SA C3 | D9 S9 | SK C4 | S5 C6")
    assert impacts(harmless)[0][:2] == ("same", 15)


@pytest.mark.parametrize(
    ("rules", "after"),
    [
        ({}, None),
        ({"penalty": "lose_hand"}, (80, "banker", (3, -1, -1, -1))),
        ({"penalty": "points"}, (60, "banker", (3, -1, -1, -1))),
    ],
)
def test_penalties_stand_beside_the_result_as_played(rules, after):
    judgement = judged("sandayi", *REVOKE, **CARDS, rules=rules)
    assert (judgement.score.defender_total, judgement.score.winner) == (80, "defenders")
    penalised = judgement.after_penalty
    assert (penalised and (penalised.defender_total, penalised.winner, penalised.payments)) == after


@pytest.mark.parametrize(
    ("game", "ending", "expected"),
    [
        ("sandayi", {"kind": "concede", "seat": 1}, ("defenders", (-3, 1, 1, 1), None)),
        ("sandayi", {"kind": "concede", "seat": 3, "stake": 2}, ("banker", (6, -2, -2, -2), None)),
        ("sandayi-classic", {"kind": "concede", "seat": 2}, ("banker", (12, -4, -4, -4), None)),
        ("shuangkou", {"kind": "concede", "seat": 2}, ("banker", (2, -2, 2, -2), 1)),
        ("shuangkou", {"kind": "redeal"}, (None, (0, 0, 0, 0), None)),
    ],
)
def test_early_endings(game, ending, expected):
    judgement = judged(game, "1 SA | 2 S5 | 3 S3 | 4 S4", ending=ending)
    assert judgement.complete
    assert (judgement.score.winner, judgement.score.payments, judgement.score.level_gain) == expected
    assert ledger(judgement)


@pytest.mark.parametrize(("won_with", "multiplier"), [(None, 2), ({"pairs": 1}, 4)])
def test_a_claim_takes_the_rest_and_the_last_trick(won_with, multiplier):
    ending = {"kind": "claim", "seat": 2, "won_with": won_with}
    judgement = judged("sandayi", "1 SA | 2 S5 | 3 SK | 4 S4", buried="D10 D3 D4 D6", ending=ending)
    assert judgement.score.defender_total == (100 - 15 - 10) + 10 * multiplier
    assert [line.defenders for line in ledger(judgement) if line.kind == "claim"] == [75]


@pytest.mark.parametrize(
    ("points", "kitty", "to_establish"),
    [
        ([70], [10, 15], ()),
        ([50, 55], [10, 15], ("kitty_points",)),
        ([50, 60], [10, 15], ("defender_points", "kitty_points")),
    ],
)
def test_the_calculator_names_the_fact_to_establish(points, kitty, to_establish):
    versions = {"bid": [80], "defender_points": points, "kitty_points": kitty, "last_trick": ["defenders"]}
    assert calculate(hand(), versions).to_establish == to_establish


def test_koudi_score_gives_the_texts_third_example():
    arguments = (
        "score",
        "三打一",
        "--bid",
        "75",
        "--points",
        "65",
        "--kitty",
        "♠K ♥5",
        "--last",
        "闲家",
        "--with",
        "pair",
    )
    assert "Kitty 15 × 4" in koudi(*arguments).stdout
    (case,) = json.loads(koudi(*arguments, "--json").stdout)["cases"]
    assert (case["score"]["defender_total"], case["score"]["payments"]) == (125, [-3, 1, 1, 1])


def test_saved_rules_are_used_by_name(tmp_path):
    koudi("rules", "sandayi", "--rule", "kitty_multiplier=always_2", "--save", "../周五", "--library", tmp_path)
    done = koudi("check", "--json", sample_path("pair-dig"), "--house", "../周五", "--library", tmp_path)
    assert json.loads(done.stdout)["score"]["defender_total"] == 65 + 15 * 2


def test_a_multiplier_is_explained_by_what_it_does_to_this_hand():
    assert "That would be right if a pair dug the kitty at ×4" in koudi("check", sample_path("dispute-rules")).stdout
