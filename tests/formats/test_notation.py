"""The many ways to type a trick, and the lines that must never be misread."""

import pytest

import replay
from replay.formats.reading import read_text
from replay.formats.spelling import read_cards, read_game
from tests.support import ROOT, answer, assert_agrees, cases, tricks

HEAD = "game: shengji\nbanker: 1\ntrump: H\n"
NAMED = HEAD + "players: 甲 乙 丙 丁\n"
TRICK = tricks("1 SA | 2 S5 | 3 S3 | 4 S9")


def played(text):
    return replay.loads(text)[0].as_data()["tricks"]


@pytest.mark.parametrize("case", cases("notation.jsonl"), ids=lambda case: case["file"])
def test_case(case):
    assert_agrees(case["expect"], answer(replay.load(ROOT / "tests/cases" / case["file"])[0]))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Big Joker, black joker 大毛", "BJ LJ BJ"),
        ("8899 of Hearts A K of ♠", "H8 H8 H9 H9 SA SK"),
        ("queen of clubs, spade ace", "CQ SA"),
        ("片子丁勾 紅尖儿", "DJ HA"),
        ("🂡🂺🃋🃝", "SA H10 DJ CQ"),
    ],
)
def test_card_words(text, cards):
    assert read_cards(text) == (cards.split(), [])


@pytest.mark.parametrize("word", ["kings", "aces", "🂬", "♠Ax2", "♠_K", "Max", "Dax", "主K", "xs"])
def test_words_that_are_no_cards(word):
    assert read_cards(word, vague=True) == ([], [word])


@pytest.mark.parametrize(("name", "game"), [("80分", "shengji"), ("双抠", "shuangkou"), ("San Da Ha", "sandaha")])
def test_other_names_of_games(name, game):
    assert read_game(name) == replay.loads(f'{{"game": "{name}"}}')[0].game == game


@pytest.mark.parametrize(
    "lines",
    [
        "♠A、♠5、♠3、♠9",
        "第1轮，♠A、♠5、♠3、♠9。",
        "1、甲♠A、乙♠5、丙♠3、丁♠9。",
        "甲♠A、乙♠5，丙♠3、丁♠9",
        "♠A/♠5/♠3/♠9",
        "甲 ♠A / 乙 ♠5 / 丙 ♠3 / 丁 ♠9.",
        "甲出♠A。乙出♠5。丙出♠3。丁出♠9。",
        "甲 leads: ♠A\n乙 plays ♠5\n\n丙: ♠3\n丁 ♠9",
        "Trick 1\n♠A\n♠5\n♠3\n♠9",
    ],
)
def test_ways_to_part_plays(lines):
    assert played(NAMED + lines) == TRICK


@pytest.mark.parametrize("line", ["♠K、♠K | ♠5、♠3", "甲 ♠K、♠K 乙 ♠5、♠3", "♠K + ♠K / ♠5+♠3", "甲 ♠K、♠K\n乙 ♠5、♠3"])
def test_ways_to_join_cards(line):
    assert played(NAMED + line) == tricks("1 SK SK | 2 S5 S3")


@pytest.mark.parametrize("line", ["甲 甩 ♠A9 → 只能出 ♠9", "甩♠A9->被迫出♠9", "甲 throws ♠A + ♠9 > only ♠9"])
def test_a_throw_sent_back(line):
    assert played(NAMED + line) == tricks("1 SA S9 > S9")


def test_one_play_on_each_line_keeps_tricks_and_notes_apart():
    (hand,) = replay.loads(NAMED + "甲 ♠A\n乙 ♠5 # why\n丙 ♠3\n丁 ♠9\n甲 ♣3\n乙 ♣4")
    assert hand.as_data()["tricks"] == [*TRICK, *tricks("1 C3 | 2 C4")]
    assert hand.notes[0].at == "1.2"


@pytest.mark.parametrize("line", ["梅A 梅6 梅3 梅7", "1. SA S5 H3 S9", "♠A + ♠5 + ♠3 + ♠9", "♠A、♠5", "♠A x x x"])
def test_a_trick_or_a_throw_is_asked(line):
    with pytest.raises(replay.RecordError, match=r"line 4: .* write “\S+ \| \S+.*”\. .* as in “seat 1 "):
        replay.loads(HEAD + line)


@pytest.mark.parametrize("line", ["seat 1 梅A 梅6 梅3 梅7", "♣A637", "♣ A 6 3 7", "1号位 ♣A、♣6、♣3、♣7"])
def test_a_throw_of_four_singles_can_be_written(line):
    assert played(HEAD + line) == tricks("1 CA C6 C3 C7")


def test_a_hand_that_joins_cards_with_the_sign_goes_on_doing_so():
    first = HEAD + "♠K、♠K | ♠5、♠3 | ♠4、♠6 | ♠7、♠8\n"
    assert played(first + "♦A、♦K")[1:] == tricks("1 DA DK")
    with pytest.raises(replay.RecordError, match="one player's throw"):
        replay.loads(first + "♦7、♦7、♦6、♦6")


def test_players_with_names_like_cards():
    head = HEAD + "players: X Ox 小毛 D\n"
    assert played(head + "X ♠A Ox ♠5 小毛 ♠3 D ♠9") == played(head + "X ♠A | Ox ♠5 小毛 ♠3 | D ♠9") == TRICK
    assert played(head + "X SA、SK Ox S5、D3") == tricks("1 SA SK | 2 S5 D3")
    assert played(head + "♦A | Dx") == tricks("1 DA | 2 Dx")


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("级牌 5", "level", "5"),
        ("打几：5", "level", "5"),
        ("打五", "level", "5"),
        ("Level K", "level", "K"),
        ("红桃主", "trump", "H"),
        ("主 方块", "trump", "D"),
        ("spades are trumps", "trump", "S"),
        ("无主", "trump", "NT"),
        ("南坐庄", "banker", 2),
        ("banker 3", "banker", 3),
        ("叫75", "bid", 75),
        ("底牌15分", "kitty_points", 15),
        ("底牌 ♠K5", "buried", ("SK", "S5")),
    ],
)
def test_a_fact_above_the_game_line_is_read(line, field, value):
    (hand,) = replay.loads(f"周五\n{line}\ngame: shengji")
    assert (getattr(hand, field), hand.title) == (value, "周五")


@pytest.mark.parametrize("line", ["周五 打5 那把", "We were at level 5", "黑桃主", "昨晚南坐庄输了", "底牌有20分被抠"])
def test_a_fact_in_a_title_is_never_passed_over(line):
    with pytest.raises(replay.RecordError, match=r"line 1: .* the title"):
        replay.loads(f"{line}\n{HEAD}")


@pytest.mark.parametrize(
    "title",
    [
        "打2那把，红桃主，东坐庄",
        "昨晚打5局",
        "打80分",
        "三打一",
        "东方主场",
        "庄家被抠底",
        "Banker holds",
        "The kitty decides it",
        "A level ending",
        "x, y, xx",
    ],
)
def test_real_titles_stay_titles(title):
    (hand,) = replay.loads(f"{title}\n{HEAD}")
    assert (hand.title, hand.level, hand.tricks) == (title, None, ())


@pytest.mark.parametrize(
    ("line", "warnings"),
    [("9♠ | HJ | K♠ | 4♠", ["hj_or_joker"]), ("S9 | HJ | SK | S4", []), ("🂩 | 🃏", ["joker_picture"])],
)
def test_a_card_that_may_be_another_joker(line, warnings):
    (entry,) = read_text(HEAD + line)
    assert [(warning.code, warning.line) for warning in entry.warnings] == [(code, 4) for code in warnings]
    assert entry.hand.tricks[0][1].cards == (("BJ",) if "🃏" in line else ("HJ",))
