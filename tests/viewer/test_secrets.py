"""When each seat can know of a violation, and whose copy of a card a note lights up."""

import pytest

import replay
from replay.record.study import Note
from replay.viewer.highlights import Copy, highlighted, with_highlights
from replay.viewer.lines import Lines
from replay.wording.words import Words
from tests.support import hand, sample


def frames_of(record):
    return {frame["at"]: frame for frame in Lines(replay.judge(record), Words("en")).frames("")}


def learnt_by(seat, record):
    """What the seat is told of violations, by step."""
    seen = [(at, fault) for at, frame in frames_of(record).items() for fault in frame.get("seen_faults", ())]
    return {at: fault["text"] for at, fault in seen if seat in fault["seats"]}


def test_a_revoke_shows_when_the_suit_is_played_and_names_no_card_that_is_still_hidden():
    played = ("1 SA | 2 C3 | 3 S5 | 4 S6", "1 DA | 2 D4 | 3 D5 | 4 D6", "1 CA | 2 S4 | 3 C5 | 4 C6")
    revoke = hand("sandayi", *played, hands="SA DA CA HA | C3 D4 S4 SK | S5 D5 C5 H5 | S6 D6 C6 H6")
    assert list(learnt_by(2, revoke)) == ["1.2"]
    for seat in (1, 3, 4):
        assert list(learnt_by(seat, revoke)) == ["3.2"]
        assert "♠4" in learnt_by(seat, revoke)["3.2"]
        assert "♠K" not in learnt_by(seat, revoke)["3.2"]


def test_a_pair_that_was_kept_back_shows_only_with_its_second_card():
    played = ("1 SA SA | 2 S3 S4 | 3 C3 C4 | 4 D3 D4", "1 SK | 2 S9 | 3 C6 | 4 D6", "1 SQ | 2 S9 | 3 C7 | 4 D7")
    kept = hand("shengji", *played, hands="SA SA SK SQ | S3 S4 S9 S9 | C3 C4 C6 C7 | D3 D4 D6 D7")
    assert list(learnt_by(1, kept)) == ["3.2"]


def test_a_play_out_of_turn_is_seen_at_once_without_a_card_of_the_seat_that_was_due():
    early = hand("sandayi", "2 S4 | 3 S5 | 4 S6 | 1 SA", hands="SA D3 | SK S4 | S5 C3 | S6 C4")
    assert "could have played ♠A" in frames_of(early)["1.2"]["faults"][0]["text"]
    assert list(learnt_by(3, early)) == ["1.2"]
    assert "♠A" not in learnt_by(3, early)["1.2"]


@pytest.mark.parametrize(("name", "is_seen"), [("pair-dig", True), ("banker-holds", False)])
def test_the_defenders_see_the_kitty_only_if_they_dig_it(name, is_seen):
    assert frames_of(sample(name))["end"]["revealed"] is is_seen


# The notes say whose cards they mean: 东 is seat 1, 南 2, 西 3 and 北 4.
@pytest.mark.parametrize(
    ("name", "at", "seat"),
    [
        *(("single-finish", at, seat) for at, seat in (("1.3", 3), ("1.1", 1), ("2.1", 1), ("5.1", 1), ("15.2", 2))),
        *(("bomb-dig", at, 4) for at in ("start", "2.4", "13.4")),
    ],
)
def test_a_lesson_lights_the_copies_of_the_seat_that_it_speaks_of(name, at, seat):
    lit = [copy for note in frames_of(sample(name))[at]["notes"] for copy in note.get("cards", ())]
    assert {holder for holder, _ in lit} == {seat}


def test_a_coach_can_light_either_copy_and_the_file_keeps_the_choice():
    twins = hand("shengji", "1 SA | 2 S3 | 3 S4 | 4 S6", hands="SA CK | S3 C3 | S4 CK | S6 C4")
    frame = frames_of(twins)["1.1"]
    for seat in (1, 3):
        note = with_highlights(Note(at="1.1"), [Copy(seat, "CK")], frame)
        saved = replay.loads(replay.dumps(twins.changed(notes=[note])))[0]
        assert frames_of(saved)["1.1"]["notes"][0]["cards"] == [(seat, "CK")]


@pytest.mark.parametrize("seats", ["3", [2], [3, 3], [9], [None], [[3]], {"CK": 3}])
def test_seats_that_do_not_fit_are_passed_over(seats):
    frame = frames_of(hand("shengji", "1 SA", hands="SA CK | S3 C3 | S4 CK | S6 C4"))["1.1"]
    assert highlighted(Note(at="1.1", cards=["CK"], x_seats=seats), frame) == [(1, "CK")]
