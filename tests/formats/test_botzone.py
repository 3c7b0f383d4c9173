import json

import pytest

import replay
from benchmarks.log_writers import botzone_log
from replay.analysis.dealing import generated_hand
from replay.formats.reading import read_text
from replay.referee.claims import judge_claims
from tests.support import tricks

HAND = generated_hand("shengji", 1)


def entry(log, **answers):
    (found,) = read_text(json.dumps(log, indent=1), answers=answers)
    return found


def codes(problems):
    return [problem.code for problem in problems]


def dealt_in_order(*lines, **fields):
    """Seat 1 has the jokers and spades, which are trump at level 2. The others have a suit each."""
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    suits = [[suit + rank for rank in ranks for _ in range(2)] for suit in "SHCD"]
    suits[0] += ["LJ", "LJ", "BJ", "BJ"]
    hands = [cards[-25:] if cards[0] != "S2" else cards[:2] + cards[-23:] for cards in suits]
    kitty = ["S3", "S3", "S4", "S4", "S5", "H2", "C2", "D2"]
    data = {"game": "shengji", "level": "2", "trump": "S", "banker": 1, "calls": [{"seat": 1, "cards": ["S2"]}]}
    data |= {"deal": {"hands": hands, "kitty": kitty}, "buried": kitty, "tricks": tricks(*lines)}
    return replay.Hand.model_validate(data | fields)


@pytest.mark.parametrize("suits", ["HDSC", "SHCD"])
@pytest.mark.parametrize("seed", range(6))
def test_a_whole_log_is_the_hand_that_was_played(seed, suits):
    played = generated_hand("shengji", seed, {"kitty_multiplier": "one_per_card"})
    hand = entry(botzone_log(played, suits)).hand
    for field in ("deal", "level", "calls", "banker", "trump", "buried", "tricks", "rules"):
        assert getattr(hand, field) == getattr(played, field)
    rulings = judge_claims(replay.judge(hand))
    assert [ruling.status for ruling in rulings] == ["right"] * len(played.tricks)


def test_card_numbers():
    log = botzone_log(dealt_in_order())
    log["initdata"] |= {"publiccard": [0, 5, 38, 51, 52, 53, 54, 107], "level": "0"}
    hand = entry(log | {"initdata": json.dumps(log["initdata"])}).hand
    assert (hand.deal.kitty, hand.level) == (("HA", "D2", "S10", "CK", "LJ", "BJ", "HA", "BJ"), "10")


def test_a_log_may_stop_in_mid_trick():
    hand = entry(botzone_log(dealt_in_order("1 SA | 2 H3"))).hand
    assert (hand.as_data()["tricks"], replay.judge(hand).complete) == (tricks("1 SA | 2 H3"), False)


def test_a_failed_throw_and_its_fine():
    found = entry(botzone_log(dealt_in_order("1 SA S6 > S6 | 2 H2")))
    assert found.hand.as_data()["tricks"] == tricks("1 SA S6 > S6 | 2 H2")
    assert [(warning.code, warning.trick, warning.seat) for warning in found.warnings] == [("botzone_fine", 1, 1)]


def test_a_throw_that_the_judge_has_not_answered_is_left_out():
    found = entry(botzone_log(dealt_in_order("1 SA S6")))
    assert (found.hand.tricks, codes(found.warnings)) == ((), ["botzone_last_throw"])


@pytest.mark.parametrize(
    ("lead", "warnings"), [("S2 S2 LJ LJ", ["botzone_tractor"]), ("LJ LJ BJ BJ", []), ("SK SK SA SA", [])]
)
def test_a_tractor_that_botzone_does_not_have(lead, warnings):
    assert codes(entry(botzone_log(dealt_in_order(f"1 {lead} | 2 H2 H3 H3 H4"))).warnings) == warnings


def test_a_running_total_that_differs():
    log = botzone_log(dealt_in_order("1 S6 | 2 H2 | 3 C2 | 4 D2", "2 HA"))
    log["log"][-2]["output"]["content"]["1"]["global"]["total_score"] = 15
    assert [warning.facts for warning in entry(log).warnings] == [{"count": 15, "due": 0}]


def test_with_no_call_the_winners_show_the_suits_or_they_are_asked():
    assert entry(botzone_log(HAND.changed(calls=[]), "SHCD")).hand.deal == HAND.deal
    unplayed = botzone_log(HAND.changed(calls=[], tricks=[]), "SHCD")
    assert [choice.value for choice in entry(unplayed).draft.questions[0].choices] == ["2023", "2024"]
    assert entry(unplayed, judge="2024").hand.deal == entry(unplayed | {"judge": 2024}).hand.deal == HAND.deal


def test_a_move_that_the_judge_refused_ends_the_hand():
    log = botzone_log(dealt_in_order("1 SA | 2 H3"))
    log["log"].append({"output": {"command": "finish", "content": {}, "display": {"error": [None, "ILLEGAL_MOVE"]}}})
    found = entry(log)
    assert (found.hand.as_data()["tricks"], found.warnings[0].facts) == (tricks("1 SA"), {"text": "ILLEGAL_MOVE"})


def test_errors_name_the_place():
    log = botzone_log(HAND)
    log["log"][1]["0"]["response"] = [108]
    with pytest.raises(replay.RecordError, match=r"log\[2\]\.0\.response\[1\]: 108 is too large"):
        replay.loads(json.dumps(log))
    with pytest.raises(replay.RecordError, match="not of Tractor"):
        replay.loads('{"log": [], "initdata": {"board": 15}}')


def test_logs_in_a_list_or_on_lines():
    log = botzone_log(HAND)
    for text in (json.dumps([log, log]), f"{json.dumps(log)}\n{json.dumps(log)}"):
        assert [hand.tricks for hand in replay.loads(text)] == [HAND.tricks] * 2
