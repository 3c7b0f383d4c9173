import pytest

from replay.problems import RecordError
from replay.rules.presets import rules_for
from replay.rules.scoring import LastTrick, Outcome, kitty_multiplier, score


@pytest.mark.parametrize(
    ("formula", "row"),
    [
        ("doubling", [2, 4, 8, 16]),
        ("doubling_tractors", [2, 2, 8, 16]),
        ("two_per_card", [2, 4, 8, 12]),
        ("power_of_cards", [2, 4, 16, 64]),
        ("one_per_card", [1, 2, 4, 6]),
        ("always_1", [1, 1, 1, 1]),
        ("always_2", [2, 2, 2, 2]),
    ],
)
def test_multipliers(formula, row):
    rules = rules_for("shengji", {"kitty_multiplier": formula})
    assert [kitty_multiplier(rules, LastTrick("defenders", pairs, max(1, 2 * pairs))) for pairs in range(4)] == row


@pytest.mark.parametrize(("total", "banker_gets"), [(0, 9), (30, 6), (35, 3), (60, -3), (95, -3), (100, -6), (130, -9)])
def test_tiers(total, banker_gets):
    outcome = Outcome(1, 60, total, 200 - total, 0, LastTrick("banker"))
    assert score(rules_for("sandaha"), outcome).payments[0] == banker_gets


@pytest.mark.parametrize(
    ("overrides", "code"),
    [
        ({"jokers": True}, "deck_does_not_divide"),
        ({"stakes": "finish"}, "stakes_need_finish"),
        ({"line": "x"}, "expected_number"),
    ],
)
def test_unworkable_options_are_refused(overrides, code):
    with pytest.raises(RecordError) as refused:
        rules_for("sandayi", overrides)
    assert [problem.code for problem in refused.value.problems] == [code]
