"""Format 2's partial facts, as typed text, sheets and loose JSON."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import replay
from replay.analysis.dealing import generated_hand
from replay.cards import ALL_CARDS, VAGUE_CARDS
from replay.formats.links import packed, unpacked
from replay.formats.reading import read_text
from replay.rules.presets import GAMES
from tests.support import record, tricks

HEAD = "game: sandayi\nbanker: 1\nbid: 75\ntrump: H\n"
FIRST = "1. ♠A | ♠5 | ♠3 | ♠9\n"
DEALT = "♠AKQJ ♥AKQJ ♣AKQJ"


def typed(text):
    return replay.loads(text)[0].as_data()


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("♠_ 主_ _K _", "S? T? ?K ?"),
        ("♠x 主x x", "Sx Tx x"),
        ("♠Kxx", "SK Sx Sx"),
        ("黑桃 K x 垫_ 垫xx", "SK Sx O? Ox Ox"),
        ("Tx T_ ♠Tx Th", "Tx T? S10 Sx H10"),
        ("Ｄｘ ＿１０ xx♣", "Dx ?10 Cx Cx"),
    ],
)
def test_vague_cards(text, cards):
    assert typed(f"{HEAD}1. seat 1 {text}")["tricks"] == tricks(f"1 {cards}")
    assert typed(f"{HEAD}buried: {text}")["buried"] == cards.split()


def test_a_question_mark_stays_a_mark_or_an_error():
    assert typed(HEAD + "♠A? | ♠x?")["notes"] == [{"at": "1.1", "mark": "?"}, {"at": "1.2", "mark": "?"}]
    with pytest.raises(replay.RecordError, match="Did you mean “♠_”"):
        replay.loads(HEAD + "♠AK | ♠? ♠5")


def test_the_winner_and_the_cards_kept():
    first, second = typed(HEAD + "♠_ | ♠_ 大 | ♣3! (留 ♠x ♥A) | ♠_\n♦A (wins)")["tricks"]
    assert (first[1]["won"], first[2]["kept"], second) == (
        True,
        ["Sx", "HA"],
        [{"seat": 2, "cards": ["DA"], "won": True}],
    )


@pytest.mark.parametrize(
    ("line", "gap", "next_number"),
    [
        ("2-6. 忘了", {"forgotten": 5}, "7."),
        ("第二到六轮：不记得了。", {"forgotten": 5}, "7."),
        ("忘了5轮，闲家累计45分", {"forgotten": 5, "defender_points": 45}, "7."),
        ("2. forgot", {"forgotten": 1}, "3."),
        ("忘了", {"forgotten": True}, ""),
        ("2. 忘了几轮", {"forgotten": True}, "3."),
        ("忘了", {"forgotten": 8}, "10."),
        ("tricks 2 to 3 forgotten, last trick defenders", {"forgotten": 2, "last_trick": "defenders"}, "4."),
        ("2-3. 忘了，最后一轮 庄家 对子", {"forgotten": 2, "last_trick": "banker", "won_with": {"pairs": 1}}, "4."),
    ],
)
def test_forgotten_tricks(line, gap, next_number):
    found = typed(f"{HEAD}{FIRST}{line}\n{next_number} 南 ♦A | ♦3")
    assert found["tricks"][1:] == [gap, *tricks("2 DA | 3 D3")]


def test_notes_and_errors_count_on_past_a_gap():
    text = f"{HEAD}{FIRST}2-6. 忘了\n7. 南 ♦A! | ♦3 # why"
    assert [note["at"] for note in typed(text)["notes"]] == ["7.2", "7.3"]
    assert next(read_text(text)).typed_lines[7] == 7


def test_a_sheet_with_a_gap():
    sheet = HEAD.replace(": ", ",") + "轮次,东,南,西,北\n1-10,忘了,闲家 45分,,\n11,♠x,*♠A,♠_,主x"
    assert typed(sheet)["tricks"] == [{"forgotten": 10, "defender_points": 45}, *tricks("2 SA | 3 S? | 4 Tx | 1 Sx")]
    with pytest.raises(replay.RecordError, match=r"line 7: .* Put \* before the lead"):
        replay.loads(sheet.replace("*", ""))


def test_a_gap_keeps_the_note_in_its_row():
    found = typed(HEAD + "轮次,东,南,西,北,备注\n1-10,忘了,,,,去倒茶了")
    assert (found["tricks"], found["notes"]) == ([{"forgotten": 10}], [{"at": "1.0", "text": "去倒茶了"}])


def test_a_gap_that_cannot_be_read_is_one_error():
    (entry,) = read_text(HEAD + "1-10. 忘了，大概吧\n11. 南 ♦A")
    assert [problem.code for problem in entry.problems] == ["forgotten_form"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("1-5. 忘了\n♦A | ♦3", "line 6: It is not known who leads"),
        ("♠9 | ♠_ | ♠3 | ♠4\n♦A | ♦3", "line 6: It is not known who leads"),
        ("1-5. 忘了\n5. 南 ♦A", "trick 6 comes next"),
        ("5-1. 忘了", "Write forgotten tricks as"),
        ("1-5. 忘了3轮", "Write forgotten tricks as"),
        ("1-5. 忘了，好像南毙了", "Write forgotten tricks as"),
        (FIRST + "2-5. 忘了，闲家 20分", "Give the running total"),
        ("手牌 南：♠Kx", "“♠Kx” does not name one card"),
        ("xxx", "not clear that this line is a play"),
        (f"手牌 东：{DEALT} ♦3456", "which he kept"),
        (f"手牌 东：{DEALT} ♦3456\n底牌：♦3457", "does not hold ♦7"),
    ],
)
def test_what_is_unclear_is_asked(lines, message):
    with pytest.raises(replay.RecordError, match=message):
        replay.loads(HEAD + lines)


@pytest.mark.parametrize(
    ("lines", "held"),
    [
        ("手牌 南：♠AK", "|SA SK||"),
        ("hand 1: ♠A\nhand 3: ♥5\nhand 4:", "SA||H5|"),
        ("持牌 东：♠A\n持牌 南：♠K\nheld 西: ♠Q\n北 held: ♠J", "SA|SK|SQ|SJ"),
        (f"手牌 东：{DEALT} ♦3456\n底牌：♣QJ ♦34", "SA SK SQ SJ HA HK HQ HJ CA CK D5 D6|||"),
        (f"手牌 东：{DEALT}\n原底牌：♦3456\n底牌：♣QJ ♦34", "SA SK SQ SJ HA HK HQ HJ CA CK D5 D6|||"),
        (f"手牌 东：{DEALT}\n底牌：♣QJ ♦34", "SA SK SQ SJ HA HK HQ HJ CA CK|||"),
    ],
)
def test_cards_held(lines, held):
    found = typed(HEAD + lines)
    assert (found["held"], "deal" in found) == ([cards.split() for cards in held.split("|")], False)


def test_with_two_decks_a_card_both_held_and_buried_is_queried():
    (entry,) = read_text("game: shengji\nbanker: 1\nhand 1: ♠AK\nburied: ♠K ♦3344556")
    assert (entry.hand.held[0], entry.warnings[0].code) == (("SA", "SK"), "held_and_buried")


@pytest.mark.parametrize(
    "lines", ["底牌：15分\n闲家捡分：60", "kitty: 15 points\ntable points: 60", "底牌分数：15\n桌面分：60分"]
)
def test_points_without_their_cards(lines):
    assert replay.loads(HEAD + lines) == replay.loads(json.dumps(record(kitty_points=15, table_points=60)))


def test_loose_json():
    loose = record(held=["♠AK", None, [], ["10h"]], kitty_points="15分", table_points="60", buried="s? ♦xx ?k")
    play = {"seat": 1, "cards": "t?", "Won": "是", "kept": "主_"}
    loose["tricks"] = [{"Forgotten": "5", "last_trick": "闲家"}, {"forgotten": "true"}, [play]]
    clean = record(held=[["SA", "SK"], [], [], ["H10"]], kitty_points=15, table_points=60)
    clean |= {"buried": ["S?", "Dx", "Dx", "?K"]}
    play = {"seat": 1, "cards": ["T?"], "won": True, "kept": ["T?"]}
    clean["tricks"] = [{"forgotten": 5, "last_trick": "defenders"}, {"forgotten": True}, [play]]
    assert replay.loads(json.dumps(loose)) == replay.loads(json.dumps(clean))


def test_a_doubted_card_in_json_is_not_two_cards():
    with pytest.raises(replay.RecordError, match=r"trick 6, seat 1, .*“SA\?” is not a card"):
        replay.loads(json.dumps(record(tricks=[{"forgotten": 5}, [{"seat": 1, "cards": "SA?"}]])))


@pytest.mark.parametrize(("fields", "lowest"), [({}, 1), ({"table_points": 60}, 2)])
@pytest.mark.parametrize("named", [1, 2])
def test_a_file_is_saved_at_the_lowest_format_that_fits(fields, lowest, named):
    hand = record(format=named, **fields)
    for source in (hand, {"format": named, "hands": [record(), hand]}):
        hands = replay.loads(json.dumps(source))
        through_text = replay.loads(replay.dumps(hands, format="text"))
        for saved in (replay.dumps(hands), replay.dumps(hands, format="jsonl"), replay.dumps(through_text)):
            data = json.loads(saved)
            assert data["format"] == lowest
            assert max(inner.get("format", 1) for inner in data.get("hands", [data])) <= lowest
        assert unpacked(packed(hands))[-1].hand.format == lowest


told_cards = st.lists(st.sampled_from(VAGUE_CARDS) | st.sampled_from(ALL_CARDS), min_size=1, max_size=5)
some_points = st.integers(0, 20).map(lambda fives: 5 * fives)
shapes = st.sampled_from(
    [{"pairs": 0}, {"pairs": 3}, {"bomb": 5}, {"cards": 5, "pairs": 1}, {"pairs": 1, "trump": False}]
)
plays = st.fixed_dictionaries(
    {"seat": st.integers(1, 4), "cards": told_cards},
    optional={"won": st.just(True), "kept": told_cards, "attempt": told_cards},
)
gaps = st.fixed_dictionaries(
    {"forgotten": st.just(True) | st.integers(1, 9)},
    optional={
        "defender_points": some_points,
        "last_trick": st.sampled_from(["banker", "defenders"]),
        "won_with": shapes,
    },
)
memories = st.fixed_dictionaries(
    {"table_points": some_points, "tricks": st.lists(gaps | st.lists(plays, min_size=1, max_size=4), max_size=5)},
    optional={
        "held": st.lists(st.lists(st.sampled_from(ALL_CARDS), max_size=25), min_size=4, max_size=4),
        "buried": told_cards.map(lambda cards: [*cards, "x"]),
        "kitty_points": some_points,
        "finished": st.just(True),
        "players": st.none(),
        "deal": st.none(),
    },
)


@settings(max_examples=150)
@given(st.sampled_from(GAMES), memories, st.sampled_from(["zh", "en"]))
def test_every_partial_fact_has_a_plain_form(game, memory, language):
    hand = generated_hand(game, 1).changed(**memory)
    text = replay.dumps(hand, format="text", language=language)
    assert list(replay.loads(text)) == [hand]
    assert "{" not in text
