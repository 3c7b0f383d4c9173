"""Whose turn it is after vague plays, and who may have won them."""

import pytest

from replay.record.hand import Hand
from replay.record.parts import Forgotten, Play
from replay.referee.whose_turn import Turns
from replay.rules.contest import possible_winners
from replay.rules.order import order_for
from replay.rules.presets import rules_for
from replay.rules.vague import fits


def hearts(game):
    return order_for(rules_for(game), "H", "2")


@pytest.mark.parametrize(
    ("card", "told", "expected"),
    [
        ("S9", "Sx", True),
        ("S5", "Sx", False),
        ("S2", "S?", False),
        ("S2", "T?", True),
        ("S2", "Tx", False),
        ("BJ", "H?", True),
        ("HK", "?K", True),
        ("H9", "x", False),
        ("CK", "O?", True),
        ("CK", "CK", True),
    ],
)
def test_a_named_card_fits_a_vague_one(card, told, expected):
    assert fits(hearts("shengji"), card, told) is expected


@pytest.mark.parametrize(
    ("game", "trick", "winners"),
    [
        ("sandayi", "Sx | S9 | Sx | O?", [1]),
        ("sandayi", "SA | ? | S3 | S4", [0, 1]),
        ("sandayi", "H2 | ? | ? | ?", [0]),
        ("sandayi", "SK | S? | SA | S4", [2]),
        ("sandayi", "?2 | ?2 | Tx | O?", [0, 1]),
        ("sandayi", "x | O? | O? | O?", [0]),
        ("sandayi", "SA SK | T? T? | Sx Sx | O? O?", [1]),
        ("sandayi", "H2 S2 | ? ? | ? ? | ? ?", [0]),
        ("shengji", "BJ BJ | ? ? | ? ? | ? ?", [0]),
        ("shengji", "SA SA | Tx Tx | Sx Sx | S? S?", [0, 1]),
        ("shengji", "T? T? T? | ? ? ? | ? ? ? | ? ? ?", [0]),
        ("shuangkou", "SA | ?6 ?6 ?6 ?6 | ? | ?", [1]),
        ("shuangkou", "BJ BJ LJ H9 | ? ? ? ? | ? ? ? ? | ? ? ? ?", [0]),
    ],
)
def test_possible_winners(game, trick, winners):
    assert possible_winners(hearts(game), [tuple(play.split()) for play in trick.split("|")]) == winners


def test_the_lead_is_open_until_something_shows_who_won():
    turns = Turns(Hand(game="sandayi", banker=1, bid=75, trump="H", buried=("x", "x", "x", "S5"), table_points=40))
    plays = [Play(seat=seat, cards=(card,)) for seat, card in enumerate(("SA", "?", "Sx", "O?"), 1)]
    turns.add(tuple(plays))
    assert (turns.due(), turns.possible_leaders()) == (None, [1, 2])
    turns.add((plays[0].changed(cards=["SK"]), plays[1].changed(won=True), *plays[2:]))
    assert turns.due() == 2
    turns.add(Forgotten(forgotten=True, last_trick="defenders"))
    assert turns.possible_leaders() == [2, 3, 4]
    turns.add(Forgotten(forgotten=10))
    assert turns.possible_leaders() == []
