import pytest

import replay
from replay.record.step import Step
from replay.viewer.lines import PLAYS_SENT_AHEAD, Lines
from replay.wording.words import Words
from tests.viewer.studies import ending, many_variations, variation


def lines_of(hand):
    return Lines(replay.judge(hand), Words("en"))


def test_steps_count_from_the_deal():
    lines = lines_of(ending(variations=[variation("1.2", "2 SK | 3 S5")]))
    assert [frame["at"] for frame in lines.frames("0")] == ["1.2", "1.3"]
    assert (lines.start("0"), lines.step_of(Step("1.3"), "0"), lines.step_of(Step("2.1"), "0")) == (2, 3, 3)
    assert (lines.step_of(Step("2.1")), lines.step_before(Step("2.1")), lines.step_before(Step("9.1"))) == (5, 4, 0)
    places = [("0", 1), ("0", 99), ("", -1), ("7", 5)]
    assert [lines.frame(*place)["at"] for place in places] == ["1.1", "1.3", "start", "2.1"]


@pytest.mark.parametrize("name", ["1", "2", "0.0", "x", ".", "0.", "-1", "0." * 5000])
def test_a_lost_or_senseless_line_is_not_there(name):
    lines = lines_of(ending(variations=[variation("1.2", "2 SK"), variation("9.1", "1 S3")]))
    assert name not in lines
    assert list(lines.view(name)["lines"]) == ["", "0"]


def test_the_table_is_sent_the_first_variations_and_those_that_lead_to_its_own():
    lines = lines_of(many_variations())
    sent_ahead = [str(index) for index in range(PLAYS_SENT_AHEAD // 4)]
    view = lines.view("198.0")
    assert list(view["lines"]) == ["", *sent_ahead, "198", "198.0"]
    assert len(view["lines"][""]["frames"][0]["branches"]) == 199
    assert "counter" in lines.frame("198.0", 2)


def test_what_a_variation_says_of_a_shared_step_shows_once_and_before_it_is_played_out():
    own = {
        "notes": [{"at": "1.1", "text": "shared"}, {"at": "1.2", "text": "own"}],
        "quizzes": [{"at": "1.2", "answers": [["SK"]]}],
        "variations": [variation("1.2", "2 S4")],
    }
    lines = lines_of(ending(variations=[variation("1.2", "2 SK", **own)]))
    for _ in ("before", "after"):
        lead = lines.frame("", 1)
        assert [note["text"] for note in lead["notes"]] == ["shared"]
        assert (len(lead["quizzes"]), [name for name, _ in lead["branches"]]) == (1, ["0", "0.0"])
        assert [note["text"] for note in lines.frame("0", 2)["notes"]] == ["own"]
    assert lines.frame("0.0", 2)["plays"] == [(1, "SA"), (2, "S4")]


def test_a_variation_that_starts_with_a_card_not_held_shows_the_table_as_it_stood():
    lines = lines_of(ending(variations=[variation("2.1", "1 HA")]))
    (frame,) = lines.frames("0")
    assert (frame["hands"], frame["faults"][0]["invalid"]) == (["S3", "SK", "C3", "C4"], True)
