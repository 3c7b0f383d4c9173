import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

import replay
from replay.analysis.dealing import generated_hand
from replay.formats.typed.template import blank_workbook
from replay.record.study import MARKS
from replay.rules.presets import GAMES
from replay.wording.words import Words
from tests.support import ROOT, SAMPLES, answer, assert_agrees, cases, hand, koudi, sample_path, tricks

HEAD = "game: sandayi\nbanker: 1\nbid: 75\ntrump: H\n"


def typed(text):
    (found,) = replay.loads(text)
    return found


@pytest.mark.parametrize("case", cases("typed.jsonl"), ids=lambda case: case["file"])
def test_typed_case(case):
    assert_agrees(case["expect"], answer(replay.load(ROOT / "tests/cases" / case["file"])[0]))


@pytest.mark.parametrize(
    "line",
    [
        "SA S10 | S5 S3",
        "as ts; 5s 3s",
        "第一轮：黑桃A 黑桃10，黑桃5 黑桃3",
        "1) ♠️A10\t♠ 5 3",
        "１．♠Ａ♠１０｜♠５、♠３",
        "1: SA S10 | 2: S5 S3",
        "1 SA S10, S5 S3",
    ],
)
def test_spellings(line):
    assert typed(HEAD + line) == hand("sandayi", "1 SA S10 | 2 S5 S3")


@pytest.mark.parametrize("line", ["1. 甲 黑尖 黑老K 乙 ♠勾圈", "甲出黑桃尖 黑桃K，乙：出了 ♠J ♠Q", "甲♠AK 乙♠JQ"])
def test_plays_as_they_are_spoken(line):
    assert typed(HEAD + "玩家：甲 乙 丙 丁\n" + line).as_data()["tricks"] == tricks("1 SA SK | 2 SJ SQ")


def test_a_name_with_no_list_of_players_gets_a_hint():
    with pytest.raises(replay.RecordError, match=r"line 5: “甲” is not a card\. If it is a name, add a line"):
        replay.loads(HEAD + "1. 甲 ♠A，乙 ♠5")


def test_a_player_may_be_called_little_joker():
    head = "游戏：双扣\n玩家：小王 甲 乙 丙\n庄家：小王\n主牌：红桃\n"
    assert typed(head + "小王 ♥3，甲 小王").as_data()["tricks"] == tricks("1 H3 | 2 LJ")
    assert typed(head + "小王 ♥3，♥4 ♥5").as_data()["tricks"] == tricks("1 LJ H3 | 2 H4 H5")


def test_missed_tricks_marks_and_notes():
    found = typed(HEAD + "# close\n1. seat 3 +15\n2. SA?! | S5 # [3 ! ♠A @甲] why")
    assert found.as_data()["tricks"] == tricks((3, 15), "3 SA | 4 S5")
    assert [(note.at, note.mark, note.text, note.author) for note in found.notes] == [
        ("start", None, "close", None),
        ("2.3", "?!", "", None),
        ("2.3", "!", "why", "甲"),
    ]


def test_all_errors_come_at_once_with_line_quote_and_fix():
    with pytest.raises(replay.RecordError) as refused:
        replay.loads("game: sandayi\nbankr: 1\nbid: 75\ntrump: X\n1. S1O | S5 | S3 | S4\n3. SA | SK")
    lines = str(refused.value).splitlines()
    assert [line.split(":")[0] for line in lines] == ["line 2", "line 4", "line 5", "line 6"]
    assert "Did you mean “banker”?" in lines[0]
    assert "“S1O”" in lines[2] and "Did you mean “S10”?" in lines[2]
    assert "trick 2 comes next" in lines[3]


def test_an_impossible_card_names_its_line_and_spoils_no_later_seat():
    text = HEAD + "SA | S5 | S3 | S4\nSK | SA | S6 | S7\nC3 | C4"
    assert typed(text).tricks[2][0].seat == 2
    done = koudi("check", "-", input=text)
    assert "line 6, trick 2, seat 2: One ♠A too many" in done.stdout
    assert "♠A appears in: trick 1, Seat 1; trick 2, Seat 2" in done.stdout


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_blank_sheet_can_be_filled_in(language):
    book = load_workbook(io.BytesIO(blank_workbook(Words(language))))
    cells = {
        "B1": "三打一",
        "B3": "南",
        "B4": 75,
        "B6": "♥",
        "B10": "♠3",
        "C10": "♠A",
        "D10": "♠5",
        "E10": "♠4",
        "D11": "10分",
    }
    for place, value in cells.items():
        book.worksheets[0][place] = value
    book.save(saved := io.BytesIO())
    assert typed(saved.getvalue()) == hand(
        "sandayi", "2 SA | 3 S5 | 4 S4 | 1 S3", (3, 10), banker=2, players=list("东南西北")
    )


awkward = st.text('ab 东小王#|,:：>♠A1[]@!\n-"', max_size=8) | st.text(max_size=8)


@settings(max_examples=40)
@given(st.sampled_from(GAMES), st.integers(0, 999), st.sampled_from(["zh", "en"]), st.data())
def test_record_to_text_to_record(game, seed, language, data):
    whole = generated_hand(game, seed)
    played = list(whole.tricks[: data.draw(st.integers(0, 25))])
    note = st.fixed_dictionaries(
        {"at": st.sampled_from(["start", "burial", "1.2", "2.4"]), "text": awkward},
        optional={"mark": st.sampled_from(MARKS), "author": awkward, "cards": st.just(["SA", "S10"])},
    )
    optional = {
        "players": st.none() | st.lists(awkward, min_size=4, max_size=4),
        "title": awkward,
        "tags": st.lists(awkward, max_size=2),
        "deal": st.none(),
        "date": st.dates(),
        "notes": st.lists(note, max_size=3),
        "rules": st.just({"throw_fine": 10, "trump_ranks": ["level", "2"], "banker_digs": False}),
        "tricks": st.just([{"winner": 2, "points": 5, "won_with": {"pairs": 2}}, *played[1:]]),
        "x_own": st.just({"a": [1, None]}),
    }
    record = whole.changed(**{"tricks": played} | data.draw(st.fixed_dictionaries({}, optional=optional)))
    assert typed(replay.dumps(record, format="text", language=language)) == record


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_samples_survive_text(path):
    assert replay.loads(replay.dumps(replay.load(path), format="text")) == replay.load(path)


def test_a_whole_hand_fits_a_chat_message():
    text = replay.dumps(generated_hand("shuangkou", 1), format="text", language="zh")
    assert len(text) < 2000
    assert "{" not in text


def test_convert_goes_both_ways(tmp_path):
    koudi("convert", sample_path("failed-throw"), "-o", tmp_path / "hand.txt")
    assert replay.loads(koudi("convert", tmp_path / "hand.txt").stdout) == replay.load(sample_path("failed-throw"))


def test_a_sheet_keeps_its_caption_and_extra_column():
    found = typed("game,sandayi\nbanker,1\nbid,75\ntrump,H\nFriday,\ntrick,东,南,西,北,Remarks\n1,SA,S5,S3,S4,checked")
    assert (found.title, found.notes[0].text, found.as_data()["tricks"]) == (
        "Friday",
        "checked",
        tricks("1 SA | 2 S5 | 3 S3 | 4 S4"),
    )


@pytest.mark.parametrize(
    "table",
    [
        "#|东|南|西|北\n1|♠3|♠A|♠4|♠6\n2||♣3|♣K",
        "轮次|东|西|南|北\n1|♠3|♠4|♠A|♠6\n2||♣K|♣3",
        "轮次|2号|3号|4号|1号\n1|♠A|♠4|♠6|♠3\n2|♣3|♣K",
        "南|西|北|东\n1|♠A|♠4|♠6|♠3\n2|♣3|♣K",
        "Trick|Lead|2nd|3rd|4th\n1|♠3|♠A|♠4|♠6\n2|♣3|♣K",
        "玩家\t东\t南\t西\t北\n1\t♠3\t♠A\t♠4\t♠6\n2\t\t♣3\t♣K",
        "底牌: -\n玩家: 88 b c d\n88 ♠3|b ♠A|c ♠4|d ♠6\nb ♣3|c ♣K",
    ],
)
def test_headers_and_names(table):
    found = typed(HEAD + table)
    assert (found.as_data()["tricks"], found.buried) == (tricks("1 S3 | 2 SA | 3 S4 | 4 S6", "2 C3 | 3 CK"), None)


@pytest.mark.parametrize("doubtful", ["♠3||♠A|♠K", "打5\n东|南|西|北\n♠A|♠5|♠4|♠K"])
def test_what_is_doubtful_is_not_guessed(doubtful):
    with pytest.raises(replay.RecordError):
        replay.loads(HEAD + doubtful)


def test_each_of_two_hands_keeps_its_own_lines():
    first, second = replay.loads(HEAD + "---\n♠3|♠A\n\nSecond\ndealer: 2\n" + HEAD)
    assert (len(first.tricks), first.dealer, second.title, second.dealer) == (1, None, "Second", 2)


@pytest.mark.parametrize(
    "title", ["牌局：周五", "游戏记录：第二把", "Game 3: a close one", "Game night", "Friday, second hand"]
)
def test_text_above_the_keys_is_a_title(title):
    assert typed(f"{title}\n{HEAD}").title == title


def test_a_misspelt_first_key_is_no_title():
    with pytest.raises(replay.RecordError, match="Did you mean “level”"):
        replay.loads("levle: 5\ngame: shuangkou")


def test_a_match_line_joins_several_hands_and_titles_one():
    assert typed("比赛：决赛\n" + HEAD).title == "决赛"
    assert replay.loads("比赛：决赛\n" + HEAD + HEAD).match.title == "决赛"
