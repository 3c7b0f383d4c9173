"""Each house rule, on small hands. The expected values are worked out from docs/rules.md."""

import json

import pytest

import replay
from replay.cards import RANKS, SUITS
from replay.cli.check_output import Checker
from replay.cli.common import Overrides
from replay.formats.reading import read_text
from replay.wording.words import Words
from tests.support import assert_agrees, cases, record

KITTY = ["H3", "H4", "H6", "H7", "H8", "H9", "C3", "C4"]
BY_THIRTIES = {"levels": "table", "level_table": [[0, 3], [5, 2], [40, 1], [80, 0], [110, 1], [140, 2]]}


def totals(rules, points, game="shengji", last="banker", kitty=0, won_with=None, **fields):
    figures = {"defender_points": points, "kitty_points": kitty, "last_trick": last, "won_with": won_with}
    return record(game, rules=rules, tricks=None, figures=figures, **fields)


def match(levels, rules, points, **fields):
    return {"levels": levels.split(), "hands": [totals(rules, points, level=levels.split()[0], **fields)]}


def last_trick(rules, play, points=20):
    """At level J, in hearts."""
    hands = "|".join(text.split(maxsplit=1)[1] for text in play.split("|"))
    hand = record("shengji", play, hands=hands, points=points, rules=rules, level="J", buried=KITTY)
    return {"levels": ["J", "9"], "hands": [hand]}


def calls(rules, *made, **fields):
    shown = [{"seat": int(call[0]), "cards": call.split()[1:]} for call in made]
    return record("shengji", rules=rules, calls=shown, **fields)


def exchanged(rules, *made, **fields):
    exchanges = [{"seat": int(call[0]), "cards": call.split()[1:]} for call in made]
    return calls(rules, "1 H2", exchanges=exchanges, **fields)


def broke(*faults):
    return {"violations": [{"code": code, "trick": trick, "seat": seat} for code, trick, seat in faults]}


def scored(**figures):
    return {"score": figures}


def leaves(levels, **standing):
    return {"match": {"levels": levels.split(), **standing}}


CLEAN = {"status": "clean"}
MUST_PLAY, HOOK, EXCHANGE = {"must_play": ["5", "10", "K"]}, {"hook": "to_two"}, {"kitty_exchange": True}
PROTECTED, LOWEST_UNIT = {"protect_tractors": True}, {"failed_throw": "lowest_unit"}
PASSES = [{"seat": seat, "bid": "pass"} for seat in (3, 4, 1, 2)]
OTHERS = " | DJ DJ D9 D9 D8 D8 | D7 D7 D6 D6 D4 D4"
THROWER = "S9 S8 S8 S4 S4 | SJ DA DA DQ DQ | DJ DJ D9 D9 D8 | D8 D7 D7 D6 D6"
HEART_IN_THE_KITTY = {"hands": [[suit + rank for rank in RANKS[1:]] for suit in SUITS]}

CASES = {
    "a table's last row": (totals(BY_THIRTIES, 200), scored(level_gain=2)),
    "a total just under a row": (totals(BY_THIRTIES, 105), scored(winner="defenders", level_gain=0)),
    "a total below every row": (totals({"levels": "table", "level_table": [[40, 1]]}, 35), scored(level_gain=0)),
    "a concession gains what the smallest margin would": (
        record(
            "shengji",
            rules={"levels": "table", "level_table": [[0, 2], [80, 1]]},
            ending={"kind": "concede", "seat": 1},
        ),
        scored(winner="defenders", level_gain=1),
    ),
    "a table that rises and falls leaves an unknown total's gain open": (
        record(
            "shengji",
            rules={"levels": "table", "level_table": [[0, 3], [80, 0], [100, 1], [120, 0]]},
            tricks=[{"forgotten": True, "defender_points": 80, "last_trick": "defenders", "won_with": {}}],
            finished=True,
        ),
        scored(winner="defenders", level_gain=None),
    ),
    "holding the bank at 5 leaves it": (match("5 2", MUST_PLAY, 0), leaves("8 2")),
    "a gain from 9 stops at 10": (match("9 2", MUST_PLAY, 0), leaves("10 2")),
    "a gain may end on a rank that must be played": (match("3 2", MUST_PLAY, 20), leaves("5 2")),
    "defenders stop there too": (match("8 4", MUST_PLAY, 200), leaves("8 5")),
    "defenders at 2 stay if 2 must be played": (match("8 2", {"must_play": ["2", "J"]}, 160), leaves("8 2")),
    "reaching A exactly wins nothing": (match("Q 2", {"past_ace": "wins"}, 20), leaves("A 2", champion=None)),
    "defenders never pass A": (match("2 K", {"past_ace": "wins"}, 200), leaves("2 A", champion=None)),
    "K must be played before A is passed": (
        match("Q 2", MUST_PLAY | {"past_ace": "wins"}, 0),
        leaves("K 2", champion=None),
    ),
    "hooked, and the defenders gain": (last_trick(HOOK, "1 S9 | 2 SJ | 3 S3 | 4 S4", 120), leaves("2 10")),
    "hooked only on a loss": (
        last_trick({"hook": "to_two_if_lost"}, "1 S9 | 2 SJ | 3 S3 | 4 S4", 80),
        leaves("2 9"),
    ),
    "a J that did not win is no hook": (last_trick(HOOK, "1 S9 | 2 SJ | 3 S3 | 4 BJ"), leaves("K 9")),
    "the banker's partner hooks nobody": (last_trick(HOOK, "1 S9 | 2 S3 | 3 SJ | 4 S4"), leaves("K 9")),
    "a J anywhere in the winning play": (
        last_trick(HOOK, "1 SA SK | 2 BJ CJ | 3 S3 S6 | 4 S4 S7"),
        leaves("4 9"),
    ),
    "totals that state the J": (match("J 9", HOOK, 50, last="defenders", won_with_jack=True), leaves("3 9")),
    "no hook at another level": (match("Q 9", HOOK, 50, last="defenders", won_with_jack=True), leaves("K 9")),
    "a lone hand tells of its hook": (
        totals(HOOK, 50, last="defenders", level="J", won_with_jack=True),
        {"levels_after": {"banker": "3", "defenders": None, "hooked": True}},
    ),
    "some J, remembered": (
        record("shengji", rules=HOOK, level="J", finished=True, table_points=50, kitty_points=0)
        | {"tricks": [{"forgotten": True}, *record("shengji", "1 S9 | 2 ?J | 3 S3 | 4 S4")["tricks"]]},
        {"levels_after": {"banker": "3", "hooked": True}},
    ),
    "reinforcing": (calls({"own_call": "only_reinforce"}, "1 H2", "1 H2 H2"), CLEAN),
    "a pair cannot be turned into no-trump by its caller": (
        calls({"own_call": "only_reinforce"}, "1 H2 H2", "1 BJ BJ"),
        broke(("call_not_allowed", 0, 1)),
    ),
    "a seat that was overcalled may call again": (
        calls({"own_call": "only_reinforce"}, "1 C2", "2 H2 H2", "1 BJ BJ", trump="NT"),
        CLEAN,
    ),
    "a lower suit's pair": (
        calls({"call_suits": ["S", "H", "C", "D"]}, "1 H2 H2", "2 D2 D2"),
        broke(("call_not_better", 0, 2)),
    ),
    "suits do not rank single cards": (
        calls({"call_suits": ["S", "H", "C", "D"]}, "1 H2", "2 S2"),
        broke(("call_not_better", 0, 2)),
    ),
    "little jokers beat the highest suit": (
        calls({"call_suits": ["S", "H", "C", "D"]}, "2 S2 S2", "1 LJ LJ", trump="NT"),
        CLEAN,
    ),
    "a call with no joker": (calls({"call_joker": "any"}, "1 H2"), broke(("call_not_allowed", 0, 1))),
    "either joker": (calls({"call_joker": "any"}, "1 LJ H2"), CLEAN),
    "two jokers with it": (calls({"call_joker": "any"}, "1 LJ BJ H2"), broke(("call_not_allowed", 0, 1))),
    "the wrong colour": (calls({"call_joker": "same_colour"}, "1 LJ H2"), broke(("call_not_allowed", 0, 1))),
    "the joker adds no strength": (
        calls({"call_joker": "any"}, "1 LJ H2", "2 BJ S2"),
        broke(("call_not_better", 0, 2)),
    ),
    "a pair of jokers needs no third": (calls({"call_joker": "any"}, "1 BJ BJ", trump="NT"), CLEAN),
    "the overcaller may not bank": (
        calls({"first_banker": "first_caller"}, "1 C2", "2 H2 H2", banker=2),
        broke(("wrong_banker", 0, 2)),
    ),
    "an exchange names trump and leaves the banker": (exchanged(EXCHANGE, "2 S2 S2", trump="S"), CLEAN),
    "the old trump after an exchange": (exchanged(EXCHANGE, "2 S2 S2"), broke(("wrong_trump", 0, 1))),
    "the banker exchanges back": (exchanged(EXCHANGE, "2 S2 S2", "1 LJ LJ", trump="NT"), CLEAN),
    "an exchange over one's own call": (exchanged(EXCHANGE, "1 S2 S2"), broke(("call_not_allowed", 0, 1))),
    "an exchange with a weak call": (exchanged(EXCHANGE, "2 S2"), broke(("call_not_better", 0, 2))),
    "an exchange where there are none": (
        record("shengji", exchanges=[{"seat": 2, "cards": ["H2", "H2"]}]),
        broke(("call_not_allowed", 0, 2)),
    ),
    "an exchanger buries too few": (
        record("shengji", rules=EXCHANGE, exchanges=[{"seat": 2, "cards": ["H2", "H2"], "buried": KITTY[1:]}]),
        broke(("wrong_kitty_size", 0, 2)),
    ),
    "the dealer banks though the record does not say so": (
        totals({"all_pass": "dealer_banks"}, 60, "sandayi", bids=PASSES, banker=None, bid=None),
        {"status": "clean", "score": {"payments": [-1, -1, 3, -1]}},
    ),
    "another seat banks after four passes": (
        totals({"all_pass": "dealer_banks"}, 60, "sandayi", bids=PASSES, bid=65),
        broke(("wrong_banker", 0, 1)),
    ),
    "a side suit may be thrown": (record("shengji", "1 SA SK", rules={"throws": "side_suits"}), CLEAN),
    "a trump tractor is no throw": (record("shengji", "1 BJ BJ LJ LJ", rules={"throws": "side_suits"}), CLEAN),
    "the beaten card stays in place of the lowest unit": (
        record("shengji", "1 S9 S8 S8 S4 S4 > S9", hands=THROWER, rules=LOWEST_UNIT),
        broke(("throw_wrong_remainder", 1, 1)),
    ),
    "a defender is fined for each card": (
        record(
            "shengji",
            "2 SQ SJ S9 > S9 | 3 SK | 4 C7 | 1 C6",
            "3 DA DA | 4 DJ DJ | 1 DQ DQ | 2 SQ SJ",
            hands="C6 DQ DQ | SQ SJ S9 | SK DA DA | C7 DJ DJ",
            leader=2,
            points=90,
            buried=KITTY,
            rules={"throw_fine": 10, "throw_fine_per": "card_taken_back"},
        ),
        scored(defender_total=90 - 2 * 10, winner="banker"),
    ),
    "too few other cards to spare the tractor": (
        record("shengji", "1 C9 C9 | 2 C3 CJ", hands="C9 C9 DA DA DQ DQ | C3 CJ CJ CQ CQ S3" + OTHERS, rules=PROTECTED),
        broke(("must_follow_pair", 1, 2)),
    ),
    "a loose pair is still owed": (
        record("shengji", "1 C9 C9 | 2 C3 C4", hands="C9 C9 DA DA DQ DQ | C3 C4 CJ CJ CK CK" + OTHERS, rules=PROTECTED),
        broke(("must_follow_pair", 1, 2)),
    ),
    "a tractor still draws a tractor": (
        record(
            "shengji",
            "1 C9 C9 C8 C8 | 2 C3 C4 CJ CJ",
            hands="C9 C9 C8 C8 DQ DQ | C3 C4 CJ CJ CQ CQ" + OTHERS,
            rules=PROTECTED,
        ),
        broke(("must_follow_tractor", 1, 2)),
    ),
    "a pair seen later may have lain in a tractor": (
        record("shengji", "1 CA CA | 2 C3 C4 | 3 C6 C7 | 4 C6 C7", "1 CK CK | 2 CJ CJ", rules=PROTECTED),
        CLEAN,
    ),
    "unless its neighbours were elsewhere": (
        record("shengji", "1 CA CA | 2 C3 C4 | 3 CQ C10 | 4 C6 C7", "1 CK CK | 2 CJ CJ", rules=PROTECTED),
        broke(("must_follow_pair", 1, 2)),
    ),
    "a throw that digs by all its cards": (
        totals({"kitty_throw": "all_cards"}, 0, last="defenders", kitty=10, won_with={"cards": 3}),
        scored(defender_total=10 * 2 * 3),
    ),
    "a banker who may not score the kitty": (
        totals({"contract": "banker_reaches_bid", "banker_digs": False}, 30, "sandayi", kitty=10),
        scored(banker_total=60, winner="defenders"),
    ),
    "a penalty of 40": (
        totals({"penalty": "points", "penalty_points": 40}, 30, "sandayi", bid=60),
        {"after_penalty": {"defender_total": 70}},
    ),
    "a trump that the banker found in the kitty": (
        record("sandayi", rules={"trump_named": "after_kitty"}, deal=HEART_IN_THE_KITTY),
        CLEAN,
    ),
    "a banker who wins is paid double": (
        totals({"banker_wins_times": 2}, 20, "sandaha"),
        scored(payments=[12, -4, -4, -4]),
    ),
    "a banker who loses pays once": (totals({"banker_wins_times": 2}, 80, "sandaha"), scored(payments=[-3, 1, 1, 1])),
    "a defender concedes at double": (
        record(rules={"banker_wins_times": 2}, ending={"kind": "concede", "seat": 2}),
        scored(payments=[6, -2, -2, -2]),
    ),
    "an agreed stake is not multiplied": (
        record(rules={"banker_wins_times": 2}, ending={"kind": "concede", "seat": 2, "stake": 3}),
        scored(payments=[9, -3, -3, -3]),
    ),
    "the cap holds a bomb too": (
        totals({"kitty_multiplier_cap": 4}, 0, "shuangkou", "defenders", 10, {"bomb": 6}),
        scored(defender_total=40),
    ),
    "a multiplier under the cap": (
        totals({"kitty_multiplier_cap": 8}, 0, last="defenders", kitty=10, won_with={"pairs": 1}),
        scored(defender_total=40),
    ),
}
SHARED = {case["record"]["id"]: (case["record"], case["expect"]) for case in cases("house-rules.jsonl")}
RECORDS = [data for data, _ in (*CASES.values(), *SHARED.values())]


def checked(text):
    """The JSON line of the first hand."""
    checker = Checker(Words("en"), Overrides({}), as_json=True)
    return json.loads(next(checker.check(tuple(read_text(text)))).output)


@pytest.mark.parametrize("name", CASES | SHARED)
def test_a_case_as_json_and_as_typed_text(name):
    data, expected = (CASES | SHARED)[name]
    text = json.dumps(data)
    assert_agrees(expected, checked(text))
    assert_agrees(expected, checked(replay.dumps(replay.loads(text), format="text", language="zh")))
