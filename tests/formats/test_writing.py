"""The writer reads back only part of a hand, so these hold it to the whole."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import replay
from tests.support import cases, hand

RECORDS = [case["record"] for case in cases("hands.jsonl.gz")]
ODD_NAMES = [
    "甲",
    "小王",
    "小毛",
    "BJ",
    "B",
    "♠A",
    "甲 BJ",
    "x",
    "2",
    "seat 2",
    "忘了",
    "a,b",
    "a:b",
    "甲#1",
    "",
    "大",
    "*",
]
TEXTS = st.sampled_from(["好", "two\nlines", {"zh": "一", "en": "one"}, "[x] y", " a # b"])
NOTES = st.fixed_dictionaries({"at": st.sampled_from(["start", "2.1", "5.0", "9.3", "40.2", "end"]), "text": TEXTS})


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    record=st.sampled_from(RECORDS),
    extras=st.fixed_dictionaries(
        {},
        optional={
            "players": st.lists(st.sampled_from(ODD_NAMES), min_size=4, max_size=4),
            "title": TEXTS,
            "notes": st.lists(NOTES, min_size=1, max_size=2),
        },
    ),
    language=st.sampled_from(["zh", "en"]),
)
def test_text_reads_back_equal_whatever_the_names_and_notes(record, extras, language):
    hands = replay.loads(json.dumps(record | extras))
    assert replay.loads(replay.dumps(hands, format="text", language=language)) == hands


@pytest.mark.parametrize(
    ("second_trick", "line"),
    [
        ("4 CA | 1 C3 | 2 C4 | 3 C6", "2. ♣A | ♣3 | ♣4 | ♣6"),
        ("4 CA | 2 C4 | 1 C3 | 3 C6", "2. seat 4 ♣A | seat 2 ♣4 | seat 1 ♣3 | seat 3 ♣6"),
    ],
)
def test_seats_are_written_only_where_the_turns_do_not_tell(second_trick, line):
    text = replay.dumps(hand("sandayi", "1 SA | 2 S5 | 3 SK | 4 H3", second_trick), format="text")
    assert text.splitlines()[-1] == line
