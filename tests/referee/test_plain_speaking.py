"""A verdict must not contradict itself, keep quiet about what decides it, or be forged by a name."""

import json

import pytest

import replay
from replay.referee.ledger import ledger
from replay.wording import verdict
from replay.wording.sheet import chat_text, verdict_blocks
from replay.wording.words import Words
from tests.support import answer, faults, hand, judged, koudi


@pytest.mark.parametrize("bid", [750, 0, 72])
def test_a_bid_that_the_game_lacks_is_flagged_without_an_auction(bid):
    assert faults(judged("sandayi", bid=bid)) == [("bid_not_allowed", 0, 1)]


def test_a_bid_that_the_game_lacks_is_flagged_once_after_an_auction():
    passes = [{"seat": seat, "bid": "pass"} for seat in (2, 3, 4)]
    spoken = judged("sandayi", bid=750, bids=[{"seat": 1, "bid": 750}, *passes])
    assert faults(spoken) == [("bid_not_allowed", 0, 1)]
    only_written = judged("sandayi", bid=750, bids=[{"seat": 1, "bid": 75}, *passes])
    assert faults(only_written) == [("bid_not_allowed", 0, 1), ("wrong_bid", 0, 1)]


def test_the_calculator_says_so_too():
    figures = ("score", "sandayi", "--bid", "750", "--points", "55", "--kitty", "15", "--last", "defenders")
    done = koudi(*figures, "--lang", "en")
    assert (done.returncode, "bid 750; the bids are 65" in done.stdout) == (1, True)
    (case,) = json.loads(koudi(*figures, "--json").stdout)["cases"]
    assert [violation["code"] for violation in case["violations"]] == ["bid_not_allowed"]


def test_the_headline_counts_a_fine_as_the_ledger_does():
    hands = "HQ HJ H9 | HK DA DA | C3 DQ DQ | C4 DJ DJ"
    found = judged("shengji", "1 HQ HJ H9 > H9 | 2 HK | 3 C3 | 4 C4", hands=hands, trump="S", rules={"throw_fine": 10})
    assert ledger(found)[-1].defenders == 10 + 10
    assert "have 20 so far" in verdict.headline(found, Words("en"))


def test_a_presets_choice_that_decides_the_hand_is_named():
    plays = "1 CA CK CQ | 2 H9 H8 H7 | 3 HA H4 H3 | 4 C4 C7 C8"
    hands = "CA CK CQ | H9 H8 H7 | HA H4 H3 | C4 C7 C8"
    buried = [suit + rank for suit in "SD" for rank in "3478"]
    two_ruffs = hand("shengji", plays, hands=hands, points=70, level="6", buried=buried)
    assert answer(two_ruffs)["score"]["winner"] == "banker"
    assert answer(two_ruffs)["turns_on"] == [{"option": "throw_compare", "value": "every_unit", "winner": "defenders"}]
    assert "the defenders would win; the defenders would have 80" in chat_text(replay.judge(two_ruffs), Words("en"))


@pytest.mark.parametrize(
    ("tricks", "hinted"),
    [
        (["1 D9 | 4 DJ | 3 D3 | 2 D6"], True),
        (["1 D9 | 4 DJ | 3 D3 | 2 D6", "4 C9 | 1 CJ | 2 C3 | 3 C6"], False),
        (["1 D9 | 3 DJ | 2 D3 | 4 D6"], False),
    ],
)
def test_a_table_that_plays_the_other_way_round_gets_a_hint(tricks, hinted):
    remarks = verdict.remarks(judged("shengji", *tricks, players=list("东南西北")), Words("zh"))
    assert any("玩家：东 北 西 南" in remark for remark in remarks) is hinted


@pytest.mark.parametrize(
    ("orders", "seating"),
    [(["1324", "3241"], "东 西 南 北"), (["1432", "1432", "1342", "1432"], "东 北 西 南"), (["1324", "1234"], None)],
)
def test_any_seating_that_fits_the_tricks_is_hinted_at(orders, seating):
    tricks = [
        " | ".join(f"{seat} {suit}{rank}" for seat, rank in zip(order, "9643", strict=True))
        for order, suit in zip(orders, "DCSH", strict=False)
    ]
    remarks = verdict.remarks(judged("shengji", *tricks, players=list("东南西北")), Words("zh"))
    assert [f"玩家：{seating}" in remark for remark in remarks] == [True] * bool(seating)


def test_seats_without_names_are_to_be_numbered_again():
    (remark,) = verdict.remarks(judged("shengji", "1 D9 | 4 DJ | 3 D3 | 2 D6"), Words("en"))
    assert "1, 4, 3, 2" in remark and "players:" not in remark


def test_another_rule_is_measured_against_the_headlines_figure():
    hands = "HQ HJ H9 | HK DA DA | C3 DQ DQ | C4 DJ DJ"
    fined = judged("shengji", "1 HQ HJ H9 > H9 | 2 HK | 3 C3 | 4 C4", hands=hands, trump="S", rules={"throw_fine": 10})
    text = "\n".join(block.text for block in verdict_blocks(fined, Words("en")))
    assert "the defenders have 20 so far" in text
    assert "with no fine for a failed throw, as is usual, the defenders would have 10." in text


@pytest.mark.parametrize("line_break", ["\n", "\r", "\x85", "\u2028"])
def test_a_line_break_stays_inside_its_name_or_title(line_break):
    forged = f"A{line_break}The defenders win."
    decision = {"reason": forged, "by": forged}
    found = judged(
        "sandayi",
        "2 SA",
        players=[forged, "b", "c", "d"],
        title=forged,
        decision=decision,
        incidents=[{"text": forged}],
    )
    words = Words("en", found.hand.players)
    text = "\n".join([chat_text(found, words), *(block.text for block in verdict_blocks(found, words))])
    assert "The defenders win." in text
    assert not [line for line in text.splitlines() if line.startswith("The defenders win.")]
