"""Dealing the rest at random keeps all that was known, and accuses nobody."""

from collections import Counter
from random import Random

import pytest

import replay
from replay.cards import is_named, points
from replay.editing.random_deal import with_the_rest_dealt
from replay.problems import RecordError
from replay.record.invented import has_invented_cards
from replay.rules.presets import GAMES, rules_for
from tests.blurring import blurred, played_hand
from tests.support import faults, hand

SEEDS = range(5)


def dealt(start, seed, size=None):
    return with_the_rest_dealt(start, size or rules_for(start.game, start.rules).hand_size, Random(seed))


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_hand_becomes_a_whole_deal(game):
    result = dealt(hand(game, bid=next(iter(rules_for(game).bids), None)), 0)
    assert Counter(sum(result.deal.hands, result.deal.kitty)) == Counter(rules_for(game).deck)
    assert (result.format, replay.judge(result).status, has_invented_cards(result)) == (1, "clean", True)


@pytest.mark.parametrize("seed", SEEDS)
def test_held_and_played_cards_voids_and_the_kittys_points_are_kept(seed):
    start = hand("sandayi", "1 SA | 2 D3 | 3 Sx | 4 T?", held=[[], ["CA", "CK"], [], []], kitty_points=15)
    result = dealt(start, seed)
    hands, (_, _, small, ruff) = result.deal.hands, result.tricks[0]
    assert {"CA", "CK", "D3"} <= set(hands[1])
    # The 2 of spades is a trump.
    assert {card for card in hands[1] + hands[3] if card[0] == "S"} <= {"S2"}
    assert small.cards[0] in {"S3", "S4", "S6", "S7", "S8", "S9", "SJ", "SQ"}
    assert ruff.cards[0][0] == "H" or ruff.cards[0][1:] == "2"
    assert (points(result.buried), result.format, replay.judge(result).status) == (15, 1, "clean")
    assert "random" in result.notes[0].text.en


@pytest.mark.parametrize("seed", SEEDS)
def test_an_ending_leaves_the_defenders_their_points(seed):
    start = hand("sandayi", position={"hands": [["HA"], [], ["S3", "S4"], []], "leader": 2, "defender_points": 80})
    result = dealt(start, seed, size=3)
    hands = result.position.hands
    assert [len(cards) for cards in hands] == [3, 3, 3, 3]
    assert "HA" in hands[0] and {"S3", "S4"} < set(hands[2])
    assert points(sum(hands, result.buried)) <= 100 - 80


def test_a_half_entered_deal_is_filled_up():
    result = dealt(hand("sandayi", "1 SA | 2 S3", deal={"hands": [["HA"], [], ["C3"], []]}), 0)
    assert {"HA", "SA"} <= {*result.deal.hands[0], *result.deal.kitty_in(rules_for("sandayi").deck)}
    assert ("S3" in result.deal.hands[1], "C3" in result.deal.hands[2]) == (True, True)
    assert replay.judge(result).status == "clean"


@pytest.mark.parametrize("seed", SEEDS)
def test_each_vague_card_in_a_hand_becomes_a_card_of_its_own(seed):
    result = dealt(hand("sandayi", held=[[], ["SK", "?K", "?K", "?K"], [], []]), seed)
    assert {"SK", "HK", "CK", "DK"} <= set(result.deal.hands[1])


def test_the_last_hand_of_a_deal_is_not_invented():
    whole = dealt(hand("sandayi"), 0).changed(notes=None)
    result = dealt(whole.changed(deal=whole.deal.changed(hands=(*whole.deal.hands[:3], ()))), 1)
    assert result == whole


def test_two_seeds_give_two_deals():
    assert dealt(hand("sandayi"), 1).deal != dealt(hand("sandayi"), 2).deal


def test_an_impossible_record_is_refused_with_its_cause():
    with pytest.raises(RecordError) as refused:
        dealt(hand("sandayi", "1 SA | 2 SA"), 0)
    assert refused.value.problems[0].facts["card"] == "SA"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["sandayi", "shengji"])
def test_a_blurred_hand_is_dealt_without_changing_a_named_card(game, seed):
    start = blurred(played_hand(game, seed), Random(seed)).hand
    result = dealt(start, seed, size=start.position and min(map(len, start.position.hands)))
    judgement = replay.judge(result)
    assert (judgement.errors, faults(judgement)) == ((), [])
    for before, after in zip(start.tricks, result.tricks, strict=True):
        for told, named in zip(before, after, strict=True) if isinstance(before, tuple) else ():
            assert Counter(filter(is_named, told.cards)) <= Counter(named.cards)
