"""炒地皮: where the cards go, what the table shows, and how an exchange is typed and tapped in."""

import json
from random import Random

import pytest

import replay
from replay.analysis.dealing import generated_hand
from replay.cards import without
from replay.editing.actions import Circumstances
from replay.editing.taps import after_tap
from replay.editing.view import editor_view
from replay.editing.work import Work
from replay.record.step import Step
from replay.recorder.taps import after_tap as after_recorders_tap
from replay.recorder.taps import draft_of
from replay.referee.knowledge import cards_out
from replay.referee.positions import table_at
from replay.viewer.lines import Lines
from replay.wording.words import Words
from tests.support import cases, faults, hand, taps_for

RULES = {"kitty_exchange": True}
# Seat 3 banks, and seat 1 exchanges with ♣6 ♣6.
WHOLE = replay.loads(json.dumps(next(c for c in cases("house-rules.jsonl") if "deal" in c["record"])["record"]))[0]
(EXCHANGE,) = WHOLE.exchanges
GENERATED = [found for seed in range(60) if (found := generated_hand("shengji", seed, RULES)).exchanges]


def with_exchange(**changes):
    return WHOLE.changed(exchanges=[EXCHANGE.changed(**changes)])


def frames_of(record):
    return {frame["at"]: frame for frame in Lines(replay.judge(record), Words("en")).frames("")}


def test_the_exchanger_plays_with_the_bankers_burial():
    start = replay.positions(WHOLE)[0]
    assert sorted(start.hands[0]) == sorted(without(WHOLE.deal.hands[0] + WHOLE.buried, EXCHANGE.buried))
    assert start.turn == 3


@pytest.mark.parametrize(("changes", "card"), [({"cards": ["D6", "D6"]}, "D6"), ({"buried": ["LJ"] * 8}, "LJ")])
def test_cards_that_the_seat_never_had_make_the_record_impossible(changes, card):
    (error,) = replay.judge(with_exchange(**changes)).errors
    assert (error.code, error.path, error.seat, error.facts["card"]) == ("not_held", "exchanges[1]", 1, card)


@pytest.mark.parametrize(
    ("trick", "fields", "status"),
    [
        ("1 S2", {}, "invalid"),
        ("1 S3 | 2 S2", {}, "clean"),
        ("1 DA", {"buried": "DA DA D3 D4 D6 D7 D8 D9"}, "invalid"),
        ("1 D2 | 2 DA", {"buried": "DA DA D3 D4 D6 D7 D8 D9"}, "clean"),
        ("1 S3", {"exchanges": [{"seat": 3, "cards": "BJ BJ"}, {"seat": 4, "cards": "BJ BJ"}]}, "invalid"),
    ],
)
def test_a_card_that_went_into_an_unseen_burial_reaches_only_those_who_took_the_kitty(trick, fields, status):
    fields = {"exchanges": [{"seat": 2, "cards": "S2 S2"}]} | fields
    assert replay.judge(hand("shengji", trick, rules=RULES, trump="S", **fields)).status == status


def test_totals_take_the_kitty_from_the_last_burial_unless_they_state_it():
    told = WHOLE.changed(tricks=None, figures={"defender_points": 50, "last_trick": "defenders"})
    assert replay.judge(told).score.defender_total == 50 + 20 * 2
    stated = replay.judge(told.changed(figures=told.figures.changed(kitty_points=5)))
    assert (stated.score.defender_total, [remark.code for remark in stated.remarks]) == (60, ["kitty_differs"])


def test_a_card_that_is_still_in_the_kitty_cannot_be_shown():
    assert WHOLE.buried.count("S6") == 1
    assert replay.judge(with_exchange(cards=["S6"])).status == "invalid"


@pytest.mark.parametrize("whole", [WHOLE, *GENERATED[:8]], ids=lambda whole: whole.id)
def test_the_score_needs_no_deal_and_no_burial_once_every_card_is_played(whole):
    unseen = {"buried": None, "exchanges": [each.changed(buried=None) for each in whole.exchanges]}
    for less in (
        {"deal": None},
        {"buried": None},
        unseen,
        unseen | {"deal": None},
        {"table_points": None, "held": [[]] * 4},
    ):
        judgement = replay.judge(whole.changed(**less))
        assert (judgement.status, judgement.score) == ("clean", replay.judge(whole).score), less
        assert Step.exchange(1) in frames_of(judgement.hand)


def test_some_generated_hands_are_exchanged_twice_or_by_a_defender():
    assert any((found.exchanges[-1].seat - found.banker) % 2 for found in GENERATED)
    assert len(GENERATED) >= 8


def test_it_is_a_step_and_only_the_exchanger_knows_the_kitty():
    frames = frames_of(WHOLE)
    assert list(frames)[:6] == ["start", "bid.1", "trump", "burial", "exchange.1", "1.3"]
    assert (sorted(frames["burial"]["kitty"].split()), frames["burial"]["burier"]) == (sorted(WHOLE.buried), 3)
    assert sorted(frames["exchange.1"]["kitty"].split()) == sorted(EXCHANGE.buried)
    assert frames["exchange.1"]["burier"] == frames["end"]["burier"] == 1
    judgement, table = replay.judge(WHOLE), table_at(replay.positions(WHOLE)[0])
    assert [len(cards_out(judgement, table, seat)) for seat in (1, 3)] == [75, 75 + 8]


def test_its_fault_and_its_note_stand_at_its_step():
    noted = WHOLE.changed(rules=None, notes=[{"at": "exchange.1", "text": "bold"}])
    frame = frames_of(replay.loads(replay.dumps(noted, format="text"))[0])["exchange.1"]
    assert "allow no exchange" in frame["faults"][0]["text"]
    assert frame["notes"][0]["text"] == "bold"


@pytest.mark.parametrize(
    "line",
    [
        "炒底：南 ♠22 扣 ♦3456 ♣3456",
        "炒地皮: 南 黑桃2 黑桃2，扣底 方块3456，梅花3456",
        "炒底：南亮一对黑桃2，扣♦3456 ♣3456",
        "exchange: 南 S2 S2 buries D3 D4 D5 D6 C3 C4 C5 C6",
    ],
)
def test_typed(line):
    (typed,) = replay.loads(f"游戏：升级\n规则：炒地皮\n亮主：东 ♥2\n{line}\n炒底：西 大王 大王")
    assert [(each.seat, each.cards, each.buried and len(each.buried)) for each in typed.exchanges] == [
        (2, ("S2", "S2"), 8),
        (3, ("BJ", "BJ"), None),
    ]
    assert replay.judge(typed).contract[:3] == (1, None, "NT")


def test_a_typed_burial_is_never_taken_for_a_call():
    with pytest.raises(replay.RecordError, match="buries"):
        replay.loads("游戏：升级\n规则：炒地皮\n炒底：南 ♠22 ♦3456 ♣3456")


def tapped(work, *taps):
    for tap in taps:
        work = after_tap(work, tap, Random(1))
        editor_view(work, Circumstances(), Words("zh"))
    return work


def test_tapped_into_the_editor_and_then_recorded():
    start = Work(hand("shengji", rules=RULES, level="6", banker=3, trump="D"))
    work = tapped(start, "page:shown.0.0.0", "at:shown.1.0.0", "card:C6", "card:C6", "next")
    assert (work.hand.trump, faults(work.judgement)) == ("C", [])
    draft = draft_of(tapped(work, *(f"card:{card}" for card in EXCHANGE.buried)).hand)
    for tap in taps_for(WHOLE):
        draft = after_recorders_tap(draft, tap)
    assert (draft.judgement.status, draft.judgement.score.defender_total) == ("clean", 70 + 20 * 2)


def test_removing_an_exchange_twice_removes_one():
    twice = hand(
        "shengji", rules=RULES, trump="NT", exchanges=[{"seat": 2, "cards": "S2 S2"}, {"seat": 3, "cards": "BJ BJ"}]
    )
    work = tapped(Work(twice), "page:shown.0.0.0", "remove_exchange:0:2", "remove_exchange:0:2")
    assert [each.seat for each in work.hand.exchanges] == [3]


def test_removing_the_only_call_leaves_no_trump_of_its_own_behind():
    start = Work(hand("shengji", rules=RULES, trump="S"))
    work = tapped(start, "page:shown.0.0.0", "card:H2", "card:H2")
    assert (work.hand.exchanges[0].seat, work.hand.trump) == (2, "H")
    assert tapped(work, "remove_exchange:0:2").lacking == ["trump"]


def test_taking_out_the_last_shown_card_does_not_drop_the_burial():
    with pytest.raises(replay.RecordError):
        tapped(Work(with_exchange(cards=["C6"])), "pick:shown.1.0.0:C6", "out")
