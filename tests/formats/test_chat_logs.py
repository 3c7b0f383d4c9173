import json

import pytest

import replay
from benchmarks.log_writers import chat_log
from replay.analysis.dealing import generated_hand
from replay.formats.reading import read_text
from replay.referee.claims import judge_claims
from tests.support import ROOT, answer, assert_agrees, cases, koudi, tricks

START = ["甲 started the game", "乙 bid 5♥"]
FIRST = ["甲 played A♠", "乙 played K♠", "丙 played 3♠", "丁 played 6♥", "丁 wins the trick and gets 10 points"]
SECOND = ["丁 played 9♣", "甲 played A♣", "乙 played 3♣", "丙 played 4♣", "甲 wins the trick, but gets no points :("]
PLAYED = tricks("1 SA | 2 SK | 3 S3 | 4 H6", "4 C9 | 1 CA | 2 C3 | 3 C4")


def log(*events):
    """A line with a colon and a space in it is chat."""
    return "\n".join(event if ": " in event else f"GAME: {event}" for event in events)


def entry(*events, **answers):
    (found,) = read_text(log(*events), answers=answers)
    return found


def codes(problems):
    return [problem.code for problem in problems]


@pytest.mark.parametrize("case", cases("chat-logs.jsonl"), ids=lambda case: case["file"])
def test_case(case):
    found = answer(replay.load(ROOT / "tests/cases" / case["file"])[0])
    assert_agrees(case["expect"], found)
    assert {claim["status"] for claim in found["claims"]} == {"right"}


def test_the_first_leader_is_the_banker_and_the_call_gives_level_and_trump():
    hand = entry(*START, *FIRST, *SECOND).hand
    assert (hand.players, hand.banker, hand.level, hand.trump) == (tuple("甲乙丙丁"), 1, "5", "H")
    assert hand.as_data()["tricks"] == PLAYED
    assert (hand.calls[0].seat, replay.judge(hand).status) == (2, "clean")


@pytest.mark.parametrize("name", ["east wind", "I played 2♠", "played", "甲 bid", "a: b", "GAME", "level"])
def test_names_are_free_text(name):
    text = log(*START, *FIRST, *SECOND).replace("丙", name)
    assert replay.loads(text)[0].players[2] == name


def test_chat_that_imitates_an_event_is_skipped():
    chat = ["乙: GAME: 乙 played 2♦", "丙: 丙 played 2♦", "GAMER: 乙 took back their last play"]
    found = entry(*START, *FIRST[:2], *chat, "戊 has joined the game", *FIRST[2:], *SECOND)
    assert found.hand.as_data()["tricks"] == PLAYED
    assert [stretch.kind for stretch in found.draft.stretches].count("skipped") == 4


def test_take_backs_and_a_failed_throw():
    calls = ["丙 bid HJHJ", "丙 took back their last bid"]
    throw = "甲 tried to throw 🂡🂩, but 乙 can beat it"
    plays = [throw, "甲 played 9♠", "甲 took back their last play", "甲 played A♠", "甲 took back their last play"]
    assert entry(*START, *calls, *plays, *FIRST).hand == entry(*START, *FIRST).hand
    hand = entry(*START, throw, "甲 played 9♠", *FIRST[1:]).hand
    assert hand.as_data()["tricks"] == tricks("1 SA S9 > S9 | 2 SK | 3 S3 | 4 H6")


def test_the_two_jokers_in_both_spellings():
    hand = entry(*START, "甲 tried to throw 🃏🃟, but someone can beat it", "甲 played LJ", "乙 played HJ").hand
    assert hand.as_data()["tricks"] == tricks("1 BJ LJ > LJ | 2 BJ")


def test_what_the_log_says_is_checked():
    wrong = entry(*START, *FIRST[:4], "乙 wins the trick and gets 20 points")
    assert [(ruling.claimed, ruling.actual) for ruling in judge_claims(replay.judge(wrong.hand))] == [(2, 4)]
    assert [(warning.facts, warning.line) for warning in wrong.warnings] == [({"count": 20, "due": 10}, 7)]


def test_after_a_joker_call_the_level_is_asked():
    events = [START[0], "乙 bid LJLJ", *FIRST[:3]]
    asked = entry(*events)
    (question,) = asked.draft.questions
    assert (asked.hand, question.key, len(question.choices)) == (None, "level", 13)
    for settled in (entry(*events, level="7"), entry("级牌: 7", *events), entry(*events, "Level: 7")):
        assert (settled.hand.level, settled.hand.trump) == ("7", "NT")
    assert entry(*START, "丙 bid LJLJ", *FIRST[:3]).hand.level == "5"


def test_the_command_says_how_to_answer():
    done = koudi("check", "--json", "--lang", "en", "-", input=log(START[0], *FIRST))
    level, trump = (error["message"] for error in json.loads(done.stdout)["errors"])
    assert "“level: 5”" in level and "“trump: NT”" in trump


def test_an_added_line_that_the_log_contradicts_is_refused():
    assert codes(entry(*START, "level: 7", *FIRST).problems) == ["log_says_otherwise"]


@pytest.mark.parametrize("cut", [1, 3, 4, 5])
def test_a_paste_that_starts_in_mid_hand(cut):
    events = [*FIRST, *SECOND][cut:]
    assert [question.key for question in entry(*events).draft.questions] == ["banker", "level", "trump"]
    hand = entry(*events, banker="丙", level="5", trump="H").hand
    assert hand.players == tuple("丙丁甲乙")
    assert hand.as_data()["tricks"] == [{"forgotten": True}, *tricks("2 C9 | 3 CA | 4 C3 | 1 C4")]
    assert (hand.claims[0].trick, hand.claims[0].trick_winner) == (2, 3)


@pytest.mark.parametrize("seed", range(8))
def test_the_end_of_a_hand_gives_its_banker_and_result(seed):
    whole = generated_hand("shengji", seed)
    true_score = replay.judge(whole).score
    answers = {"level": whole.level, "trump": whole.trump}
    with_kitty_line = chat_log(whole)[-28:]
    for lines in (with_kitty_line, [line for line in with_kitty_line if "buried" not in line]):
        (found,) = read_text("\n".join(lines), answers=answers)
        hand = found.hand
        assert (hand.players[0], hand.finished) == ("甲乙丙丁"[whole.banker - 1], True)
        assert (hand.table_points, hand.kitty_points) == (true_score.defender_points, true_score.kitty_points)


def test_several_hands_and_a_level_from_the_hand_before():
    first = generated_hand("shengji", 1)
    between = [f"GAME: {name} has advanced to rank Q" for name in "甲乙丙丁"]
    second = log(START[0], "乙 bid HJHJ", *FIRST[:3])
    third = log(START[0], *FIRST, START[0])
    entries = list(read_text("\n\n".join([*chat_log(first), *between, second, third])))
    assert replay.judge(entries[0].hand).score.defender_total == replay.judge(first).score.defender_total
    assert (entries[1].hand.level, entries[1].hand.trump) == ("Q", "NT")
    assert [question.key for question in entries[2].draft.questions] == ["level.3", "trump.3"]
    assert len(entries) == 3


def test_a_shown_kitty_and_an_early_end():
    ending = ["乙 ended the game early", "2♦2♦3♦3♦4♦4♦6♦K♦ in kitty", "The game has finished"]
    hand = entry(*START, *FIRST, *ending).hand
    assert (hand.buried[-1], hand.incidents[0].seat, replay.judge(hand).complete) == ("DK", 2, False)


def test_a_setting_of_the_room_becomes_a_house_rule():
    hand = entry("甲 set the throw penalty to 10 points per throw", *START, *FIRST).hand
    assert hand.rules == {"throw_compare": "every_unit", "throw_fine": 10}


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ([*START, *FIRST, "丙 has joined the team"], "line 8: This is a game of 找朋友"),
        ([*START, *FIRST[:4], "戊 played 4♠", FIRST[4]], "has 5 players"),
        ([*START, "甲 played A♠A♠A♠"], "three decks"),
        (["甲 set the number of decks to 3", *START, *FIRST], "uses 3 decks"),
        ([*START, *FIRST[:2], *FIRST[3:]], "line 6: This trick has 3 of its four plays"),
        ([*START, *FIRST[:2], FIRST[1]], "line 5: 乙 plays twice"),
        ([*START, "甲 played A?"], "line 3: “A\\?” cannot be read"),
        ([*START, *FIRST, "丁 took back their last play"], "line 8: 丁 takes back a play"),
        (START, "no whole trick"),
    ],
)
def test_what_cannot_be_judged_is_refused_by_name(events, message):
    with pytest.raises(replay.RecordError, match=message) as refused:
        replay.loads(log(*events))
    assert len(refused.value.problems) == 1


def test_a_typed_hand_in_capitals_is_no_log():
    assert replay.loads("GAME: shengji\nBANKER: 2")[0].banker == 2
