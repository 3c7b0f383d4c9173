"""Hands told in a chat: read as they were meant, or asked about, and never misread."""

import json
from collections import Counter

import pytest

import replay
from replay.cards import is_named
from replay.formats.messages.reader import LONGEST_MESSAGE, read_message
from replay.formats.reading import read_text
from replay.record.parts import Shape
from tests.support import MESSAGES, answer, faults, koudi, message, tricks

HEAD = "三打一，东坐庄，叫75，红桃主。\n"


def entry(text, **answers):
    (found,) = read_text(text, answers=answers)
    return found


def played(text):
    return replay.loads(text)[0].as_data()["tricks"]


def answered(text, *values):
    """The entry after its questions were answered in turn."""
    answers = {}
    for value in values:
        question = entry(text, **answers).draft.questions[0]
        assert value in [choice.value for choice in question.choices]
        answers[question.key] = value
    return entry(text, **answers)


def named_cards_from_the_banker_on(hand):
    cards = [Counter() for _ in range(4)]
    for trick in hand.tricks:
        for play in trick if isinstance(trick, tuple) else ():
            cards[(play.seat - hand.banker) % 4].update(filter(is_named, play.cards))
    return cards


@pytest.mark.parametrize("case", [case for case in MESSAGES if "expect" in case], ids=lambda case: case["name"])
def test_a_message_is_read_as_it_was_meant(case):
    read = entry(case["text"])
    if case.get("may_ask") and read.draft.questions:
        assert read.hand is None
        return
    found, expected = answer(read.hand), dict(case["expect"])
    assert read.hand.game == case["game"]
    assert {violation["code"] for violation in found["violations"]} == set(expected.pop("codes", ()))
    may_leave_open = case.get("may_leave_open")
    for name, value in expected.items():
        assert found["score"].get(name) in ((value, None) if may_leave_open else (value,)), name
    for cards, told in zip(named_cards_from_the_banker_on(read.hand), map(Counter, case["played"]), strict=True):
        assert cards <= told if may_leave_open else cards == told


@pytest.mark.parametrize("case", [case for case in MESSAGES if "must_ask" in case], ids=lambda case: case["name"])
def test_an_ambiguous_message_is_asked_about(case):
    read = entry(case["text"])
    assert read.hand is None
    assert read.draft.questions


@pytest.mark.parametrize(
    "told",
    [
        "东出黑桃A，南跟黑桃5，西黑桃3，北黑桃9",
        "我坐东。我出黑桃尖，下家跟5，对家3，上家9",
        "东家 黑桃A\n南家 黑桃五\n西家 黑桃三\n北家 黑桃九",
        "East led the ace of spades, South played the 5, West the 3 and North the 9.",
    ],
)
def test_ways_to_tell_one_trick(told):
    assert played(HEAD + told) == tricks("1 SA | 2 S5 | 3 S3 | 4 S9")


@pytest.mark.parametrize(("trump", "points"), [("C", 0), ("D", 10)])
def test_the_answer_decides_the_verdict(trump, points):
    text = "三打一，东坐庄，叫75。东出梅花A，南跟梅花5，西垫红桃3，北方块5"
    assert [problem.code for problem in entry(text).problems] == ["ask_trump"]
    assert replay.judge(answered(text, trump).hand).score.defender_points == points


def test_an_answer_outlasts_words_put_before_its_place():
    text = HEAD + "东甩黑桃AK，南只出了一张黑桃6，西黑桃34，北黑桃89"
    (question,) = entry(text).draft.questions
    edited = entry("你好，帮我看看\n" + text, **{question.key: "miscounted"})
    assert faults(replay.judge(edited.hand)) == [("wrong_card_count", 1, 2)]
    assert faults(replay.judge(answered(text, "more").hand)) == []


@pytest.mark.parametrize(("old", "new", "total"), [("抓了55", "抓了50", None), ("叫80", "叫85", 60 + 2 * 10)])
def test_an_answered_total_falls_with_the_figure_that_it_was_added_to(old, new, total):
    text = "三打一，东坐庄，叫80，黑桃主\n东出红桃A，南红桃6，西红桃3，北红桃4\n"
    text += "闲家抓了55分\n最后一轮西用黑桃A抠底，底牌10分"
    (question,) = entry(text).draft.questions
    assert (question.problem.code, question.problem.facts["count"]) == ("ask_total_after", 55)
    edited = entry(text.replace(old, new), **{question.key: "60"})
    assert (edited.hand and replay.judge(edited.hand).score.defender_total) == total


SINGLE, PAIR = (Shape(pairs=pairs).model_dump_json() for pairs in (0, 1))
BID_80 = "三打一，东坐庄叫80，黑桃主，"


@pytest.mark.parametrize(
    ("words", "answers"),
    [
        ("闲家连底一共70分", []),
        ("闲家算上底牌一共70分", []),
        ("闲家一共70分（含底）", []),
        ("闲家50分，连底70", []),
        ("闲家加上底牌70分", ["whole"]),
        ("连底70", ["whole"]),
        ("闲家一共70分，含底", ["yes"]),
        ("闲家得了70分，已经算了底", ["yes"]),
        ("闲家70分包括底牌", ["yes"]),
        ("闲家70分，底也算进去了", ["yes"]),
        ("闲家连抠底一共70分", ["yes"]),
        ("闲家一共70分，其中20分是抠底来的", ["yes"]),
        ("闲家总共70分，里面有20分是抠底得的", ["yes"]),
        ("闲家70分，有20分是抠的", ["yes"]),
        ("闲家总分70", ["yes"]),
        ("闲家50分，还没加底", ["no"]),
        ("闲家没算上底一共50分", ["table"]),
    ],
)
def test_a_kitty_that_is_in_the_told_total_is_not_added_again(words, answers):
    score = replay.judge(answered(f"{BID_80}{words}，底牌10分，闲家单张抠底", *answers).hand).score
    assert (score.defender_points, score.defender_total, score.winner) == (70 - 2 * 10, 70, "banker")


@pytest.mark.parametrize(
    ("words", "answers", "in_tricks"),
    [
        ("闲家连底一共70分，底牌10分，闲家抠底", [PAIR], 70 - 4 * 10),
        ("闲家连底一共70分，底牌10分", ["banker"], 70),
        ("闲家连底一共70分，闲家单张抠底", ["5"], 70 - 2 * 5),
        ("闲家总分70，底牌10分，闲家抠底", ["yes", SINGLE], 70 - 2 * 10),
        ("闲家总分70，底牌10分", ["defenders", "yes", SINGLE], 70 - 2 * 10),
    ],
)
def test_a_total_with_the_kitty_stands_whenever_the_dig_becomes_known(words, answers, in_tricks):
    score = replay.judge(answered(BID_80 + words, *answers).hand).score
    assert (score.defender_points, score.defender_total, score.winner) == (in_tricks, 70, "banker")


def test_a_total_with_the_kitty_that_cannot_be_split_is_kept_as_a_claim():
    hand = answered(BID_80 + "闲家连底一共70分，底牌10分，闲家抠底", "unknown").hand
    assert (hand.table_points, [claim.defender_total for claim in hand.claims]) == (None, [70])


def test_an_answer_still_counts_after_an_edit_has_settled_the_winner_without_it():
    text = BID_80 + "闲家捡了45分，底牌10分"
    answers = {"last_trick": "defenders", "won_with": PAIR}
    for points in (45, 60, 80):
        hand = entry(text.replace("45", str(points)), **answers).hand
        assert replay.judge(hand).score.defender_total == points + 4 * 10


@pytest.mark.parametrize(
    ("words", "answers", "finish"),
    [("东头游，西二游", [], "double"), ("东头游，南二游，西三游", [], "single"), ("东头游，小甲二游", ["2"], "double")],
)
def test_placings_are_read_in_the_players_own_words(words, answers, finish):
    text = f"双扣打5，东坐庄，方块主，闲家捡了75分，底牌20分，庄家保底，{words}"
    assert replay.judge(answered(text, *answers).hand).score.finish == finish


def test_totals_told_without_a_game_are_asked_which_game():
    hand = answered("叫75，闲家60分，没抠着底", "sandayi").hand
    assert replay.judge(hand).score.winner == "banker"


def test_an_answer_that_is_no_choice_is_ignored():
    assert entry("三打一，东坐庄，叫75。东出梅花A，南跟梅花5", trump="Z").hand is None


@pytest.mark.parametrize(("value", "codes"), [("misburied", ["wrong_kitty_size"]), ("more", [])])
def test_a_kitty_told_short_is_asked_about(value, codes):
    read = answered(HEAD + "东只扣了三张：梅花4 梅花7 方块9", value)
    assert [violation.code for violation in replay.judge(read.hand).violations] == codes


def test_points_that_no_cards_add_up_to_are_refused():
    with pytest.raises(replay.RecordError, match="101 is not a multiple of 5"):
        replay.loads(HEAD + "底牌101分。东出黑桃A，南跟黑桃5")


def test_a_typed_heading_is_never_lost_to_a_told_play():
    told = "\nbid: 75\ntrump: H\n我坐庄，我出黑桃A，下家跟黑桃5"
    assert played("game: sandayi\nbanker: 1" + told) == tricks("1 SA | 2 S5")
    assert [problem.line for problem in entry("game: sandayi\nbanker: 3" + told).problems] == [5]


@pytest.mark.parametrize("card", ["黑桃Z", "黑桃1"])
def test_a_mistyped_card_is_asked_about(card):
    read = entry(HEAD + f"第1轮 东黑桃A 南{card} 西黑桃3 北黑桃9")
    assert read.hand is None
    assert read.problems[0].line == 2


def test_four_cards_with_no_names_are_never_taken_for_one_lead():
    read = entry(HEAD + "梅A 梅6 梅3 梅7")
    assert read.hand is None or read.hand.as_data()["tricks"] == tricks("1 CA | 2 C6 | 3 C3 | 4 C7")


def dug_after(told):
    """The kitty has 15 points, and West digs it with a single card."""
    return f"{HEAD}底牌 方块10 方块4 方块3 梅花5\n{told}\n最后一轮 东梅花J 南方块7 西梅花Q 北方块J"


@pytest.mark.parametrize(
    "told",
    [
        "前五轮闲家20分",
        "第五轮打完闲家20分",
        "第五轮打完，闲家20分",
        "打到一半闲家20分",
        "前五轮闲家捡了20分，后面忘了",
    ],
)
def test_a_total_from_the_middle_of_a_gap_decides_nothing(told):
    (question,) = entry(dug_after(told)).draft.questions
    assert question.choices[0].value == "20"


@pytest.mark.parametrize("told", ["前11轮闲家55分", "闲家55分，单抠两倍", "闲家55分\n南说抠底算四倍"])
def test_a_total_at_the_end_of_a_gap_decides_the_hand(told):
    assert replay.judge(entry(dug_after(told)).hand).score.defender_total == 85


@pytest.mark.parametrize(
    "told", ["抠底四倍", "抠底算四倍", "底分乘4", "We play the kitty times four.", "抠底不算", "单张不能抠底"]
)
def test_a_house_rule_is_asked_about(told):
    assert [problem.code for problem in entry(dug_after("闲家40分") + "\n" + told).problems] == ["ask_house_rule"]


@pytest.mark.parametrize("told", ["少算了5分", "南和西说反了"])
def test_a_correction_is_asked_about(told):
    assert [problem.code for problem in entry(dug_after("闲家40分") + "\n" + told).problems] == ["ask_correction"]


def test_a_trump_on_a_line_of_its_own_is_no_play():
    (hand,) = replay.loads("三打一\n我庄\n75\n梅花主\n我出红桃6\n下家红桃9")
    assert (hand.trump, hand.as_data()["tricks"]) == ("C", tricks("1 H6 | 2 H9"))


def test_cards_that_someone_admits_to_keeping_are_never_passed_over():
    read = entry(HEAD + "东出方块K，南垫梅花4。南说他手里还有方块9没舍得出")
    assert read.hand is None or faults(replay.judge(read.hand)) == [("must_follow_suit", 1, 2)]


def test_a_suspicion_accuses_nobody():
    read = entry(HEAD + "第一轮 东黑桃K 南方块4 西黑桃7 北黑桃8\n我以为南手里还有黑桃9")
    assert read.hand is None or not replay.judge(read.hand).violations


@pytest.mark.parametrize(
    "text",
    [
        "三打一 我坐南 东坐庄 叫75 红桃主\n东出黑桃A，我跟黑桃5",
        "三打一 我坐南 东家75 红桃主\n东出黑桃A，我跟黑桃5",
        "三打一，东坐庄，叫75，红桃主\n我坐南 庄家出黑桃A，我跟黑桃5",
    ],
)
def test_a_space_parts_two_people(text):
    assert played(text) == tricks("1 SA | 2 S5")


def test_a_slip_in_a_typed_hand_keeps_its_own_error():
    read = entry("game: sandayi\nbanker: 1\nbid: 75\ntrump: H\nSA | S1 | S3 | S9")
    assert read.draft is None
    assert [problem.line for problem in read.problems] == [5]


def test_the_marks_tell_chat_from_the_hand():
    text = HEAD + "今天天气真不错\n东出黑桃A，南跟黑桃5"
    marked = {text[start:end]: kind for start, end, kind in read_message(text, {}).stretches}
    assert marked["今天天气真不错"] == "skipped"
    assert marked["东出黑桃A，南跟黑桃5"] == "understood"


def test_the_command_lists_what_it_passed_over(tmp_path):
    path = tmp_path / "message.txt"
    path.write_text(message("13") + "\n今天天气真不错", "utf-8")
    found = json.loads(koudi("check", "--json", path).stdout)
    assert (found["score"]["defender_total"], found["score"]["winner"]) == (85, "defenders")
    assert "今天天气真不错" in found["skipped"]


@pytest.mark.parametrize("text", ["三打一是一种四个人玩的扑克牌游戏。", "Dear all,\nthe meeting is at 10.", "黑桃A"])
def test_other_text_is_no_hand(text):
    with pytest.raises(replay.RecordError):
        replay.loads(text)


def test_a_message_past_the_limit_says_so():
    with pytest.raises(replay.RecordError, match="20000"):
        replay.loads(HEAD + "东出黑桃A，南跟黑桃5。" + "哈" * LONGEST_MESSAGE)


@pytest.mark.parametrize("number", ["01", "07", "13", "22"])
@pytest.mark.parametrize("form", ["json", "text"])
def test_a_message_is_saved_whole(number, form):
    (hand,) = replay.loads(message(number))
    (again,) = replay.loads(replay.dumps(hand, format=form))
    assert replay.dumps(again) == replay.dumps(hand)
