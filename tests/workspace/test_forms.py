"""A form that is submitted as it was filled in leaves the hand as it was."""

import json

import pytest

import replay
from replay.wording.words import Words
from replay.workspace import correction_forms as forms
from replay.workspace.dispute_forms import DecisionForm, EndingForm
from replay.workspace.rule_form import RuleForm
from tests.support import ROOT, SAMPLES, cases, hand

FILES = [*SAMPLES, *sorted((ROOT / "tests/frozen").glob("*.json"))]
DECISION = {"winner": "banker", "payments": [3, -1, -1, -1], "reason": {"zh": "说牌", "en": "table talk"}, "by": "甲"}
HANDS = [
    *(each for file in FILES for each in replay.load(file)),
    *(replay.loads(json.dumps(case["record"]))[0] for case in cases("memory.jsonl.gz")[:40]),
    hand("sandayi", decision=DECISION, ending={"kind": "concede", "seat": 1}, tags=["a, b"]),
    hand("shuangkou", figures={"defender_points": 60, "kitty_points": 10, "last_trick": "defenders"}),
]


def filled_forms(hand, words):
    yield forms.ContractForm.of(replay.judge(hand))
    yield forms.DetailsForm.of(hand, words)
    yield RuleForm.of(hand.game, hand.rules)
    if hand.figures:
        yield forms.TotalsForm.of(hand)
    if hand.decision:
        yield DecisionForm.of(hand, words)
    if hand.ending:
        yield EndingForm.of(hand)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_an_untouched_form_changes_nothing(language):
    for each in HANDS:
        words = Words(language, each.players)
        for form in filled_forms(each, words):
            assert form.applied(each, words) == each, form
