import json

import pytest

import replay
from replay.viewer.lines import Lines
from replay.wording import verdict
from replay.wording.words import Words
from tests.support import answer, assert_agrees, cases

CASES = cases("worked.jsonl") + cases("hands.jsonl.gz") + cases("memory.jsonl.gz")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["record"]["id"])
def test_case_agrees_and_can_be_shown(case):
    try:
        (hand,) = replay.loads(json.dumps(case["record"]))
    except replay.RecordError:
        assert case["expect"]["status"] == "invalid"
        return
    assert_agrees(case["expect"], answer(hand))

    judgement = replay.judge(hand)
    frames = Lines(judgement, Words("zh")).frames("")
    shown = [fault for frame in frames for fault in frame.get("faults", ())]
    assert len(shown) == len(judgement.violations) + len(judgement.errors)
    if judgement.outcome:
        rows = verdict.ledger_rows(judgement, Words("en"))
        total = next(row for row in rows if row.item == "Total")
        above = rows[: rows.index(total)]
        assert sum(row.defenders or 0 for row in above) == total.defenders
        assert total.banker in (sum(row.banker or 0 for row in above), *[None] * (hand.format > 1))
