import pytest

import replay
from tests.support import faults, hand, judged, sample


def test_a_violation_carries_its_proof_a_legal_play_and_its_source():
    (violation,) = judged("sandayi", "1 SA | 2 S2", hands="SA C3 | S2 S9 | S4 C4 | S6 C6").violations
    assert (violation.cards, violation.proof, violation.legal, violation.source) == (("S2",), ("S9",), ("S9",), "text")


@pytest.mark.parametrize(
    ("trick", "code", "open_to_the_due_seat"),
    [("2 S9", "lead_out_of_turn", [("SA",), ("C3",)]), ("1 SA | 3 S4", "play_out_of_turn", [("S9",)])],
)
def test_a_play_out_of_turn_carries_a_legal_play_for_the_seat_that_was_due(trick, code, open_to_the_due_seat):
    (violation,) = judged("sandayi", trick, hands="SA C3 | S2 S9 | S4 C4 | S6 C6").violations
    assert violation.code == code
    assert violation.legal in open_to_the_due_seat


@pytest.mark.parametrize(("rules", "source"), [({}, "ruling"), ({"follow": "pairs_and_full_tractors"}, "table")])
def test_the_duty_to_follow_pairs_is_a_ruling_unless_the_table_set_it(rules, source):
    judgement = judged("shuangkou", "1 S9 S9 | 2 S3 S4", hands="S9 S9 C3 | S3 S3 S4 | C4 C6 C7 | D4 D6 D7", rules=rules)
    assert [(v.code, v.source) for v in judgement.violations] == [("must_follow_pair", source)]


@pytest.mark.parametrize(
    ("follow", "played", "broken"),
    [
        ("pairs_and_tractors", "S3 S3 S4 S4 S6 S6 S7 S7", []),
        ("pairs_and_tractors", "S3 S3 S4 S4 S6 S6 S9 S9", ["must_follow_tractor"]),
        ("pairs_and_full_tractors", "S3 S3 S4 S4 S6 S6 S9 S9", []),
    ],
)
def test_what_a_short_tractor_leaves_is_owed_again(follow, played, broken):
    lead = "SJ SJ SQ SQ SK SK SA SA"
    hands = f"{lead} | S3 S3 S4 S4 S6 S6 S7 S7 S9 S9 | C3 | D3"
    judgement = judged("shengji", f"1 {lead} | 2 {played}", hands=hands, rules={"follow": follow})
    assert [violation.code for violation in judgement.violations] == broken


def test_a_hand_that_is_one_bomb_may_follow_with_it():
    hands = "SA SA SK SK | S8 S8 C8 D8 | C3 | D3"
    assert (
        judged("shuangkou", "1 SA SA SK SK | 2 S8 S8 C8 D8", hands=hands, rules={"bombs": "when_void"}).status
        == "clean"
    )


def test_fines_can_take_the_total_below_zero():
    judgement = judged(
        "sandaha",
        "2 HK H8 > H8 | 3 C6 | 4 D6 | 1 HA",
        "1 SA | 2 HK | 3 C8 | 4 D8",
        hands="HA SA | HK H8 | C6 C8 | D6 D8",
        leader=2,
        rules={"throw_fine": 20},
        buried="S6 S6 S8 S8 S9 S9 SJ SJ",
    )
    assert (judgement.status, judgement.score.defender_total, judgement.score.payments) == (
        "clean",
        -10,
        (9, -3, -3, -3),
    )


def test_a_throw_sent_back_is_only_flagged_if_no_unseen_card_could_stop_it():
    assert faults(judged("sandayi", "1 SA SQ > SQ")) == []
    assert faults(judged("sandayi", "1 SA SK > SK")) == [("throw_wrongly_refused", 1, 1)]


def test_an_attempted_card_proves_a_later_revoke():
    judgement = judged("sandayi", "1 SQ S9 > S9 | 2 SA | 3 S3 | 4 S4", "2 SK | 3 S6 | 4 S7 | 1 C3")
    assert faults(judgement) == [("must_follow_suit", 2, 1)]


@pytest.mark.parametrize("forgotten", [{"buried": None}, {"buried": None, "deal": None}])
def test_the_kitty_is_worked_out_from_the_plays(forgotten):
    score = replay.judge(sample("pair-dig").changed(**forgotten)).score
    assert (score.kitty_points, score.defender_total) == (15, 125)


def test_an_unknown_kitty_leaves_open_only_what_depends_on_it():
    dug = judged("sandayi", "1 S3 | 2 HA | 3 S4 | 4 S6", hands="S3 | HA | S4 | S6", points=60)
    assert dug.score[:7] == (60, None, 2, None, None, None, None)
    assert [remark.code for remark in dug.remarks] == ["needs_kitty"]
    guarded = judged("sandayi", "1 HA | 2 S3 | 3 S4 | 4 S6", hands="HA | S3 | S4 | S6", points=60)
    assert (guarded.score.defender_total, guarded.score.winner, guarded.score.banker_total) == (60, "banker", None)


@pytest.mark.parametrize(
    ("lines", "fields", "error"),
    [
        (["1 SA | 2 S3 | 3 S4 | 4 S6", "1 SK | 2 SA"], {}, ("too_many_copies", 2, 2)),
        (["1 SA | 2 S3 | 3 S4", "1 SK"], {}, ("seat_missing", 1, 4)),
        (["1 SA | 2 S3 | 3 S4 | 4 S6", "1 SK"], {"hands": "SA | S3 | S4 | S6"}, ("after_the_end", 2, None)),
        (["1 SA | 2 S3 S4 > S3"], {}, ("attempt_by_follower", 1, 2)),
        (["1 SA"], {"bid": None}, ("needs_bid", None, None)),
        ([], {"hands": "SK | S3 | S4 | S6", "points": 95}, ("too_many_points", None, None)),
    ],
)
def test_an_impossible_record_is_invalid_at_its_place(lines, fields, error):
    assert [(e.code, e.trick, e.seat) for e in judged("sandayi", *lines, **fields).errors] == [error]


def test_an_invalid_record_replays_up_to_the_fault():
    steps = replay.positions(hand("sandayi", "1 SA | 2 S5 | 3 S4 | 4 S6", "1 SK | 2 SA"))
    assert [(step.trick, len(step.plays)) for step in steps] == [(1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 1)]


def test_legal_follows_come_lazily():
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    lead = " ".join(f"S{rank}" for rank in ranks)
    wide = " ".join(suit + rank for suit in "CD" for rank in ranks)
    plays = replay.positions(hand("shengji", f"1 {lead}", hands=f"{lead} | {wide} | H3 | H4"))[-1].legal_plays()
    assert [len(next(plays)) for _ in range(3)] == [12, 12, 12]  # of 2,704,156


@pytest.mark.parametrize(
    ("lines", "fields"),
    [([(2, 40)], {"hands": "S3 | SA | S4 | S6"}), (["1 HA | 2 H9"], {"shown": "H9"})],
)
def test_points_or_cards_that_lay_elsewhere(lines, fields):
    assert judged("sandayi", *lines, **fields).status == "invalid"


def test_seats_already_out_of_a_position_keep_their_places():
    judgement = judged("shuangkou", "3 SA | 4 S3", hands="||SA|S3", leader=3, finish_order=[1])
    assert (judgement.score.finish_order, judgement.score.finish) == ((1, 2, 3, 4), "single")
