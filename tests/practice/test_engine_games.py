"""Hands that the engine plays against itself. KOUDI_FULL_GAMES=200 has it play that many at full strength too."""

import os
from collections import Counter
from itertools import islice
from random import Random

import pytest

import replay
from replay.cards import without
from replay.practice.course import Course
from replay.practice.game import Game, Move
from replay.practice.game_view import game_view, hint_in
from replay.practice.opponents import engine_move, replies
from replay.practice.starting import fresh_deal
from replay.record.hand import Deal
from replay.rules.presets import GAMES
from replay.wording.words import Words

PLAIN_GAMES, FULL_GAMES = 200, int(os.environ.get("KOUDI_FULL_GAMES", "1"))


def played(game, seed, strength, rules=None):
    """As the referee reads it from a file."""
    course = Course(fresh_deal(game, rules or {}, Random(f"{game} {seed}")))
    list(replies(course, None, strength, seed))
    return replay.judge(replay.loads(replay.dumps([course.hand]))[0])


def assert_clean(judgements, count):
    """A hand that all four pass is clean too, but is not counted."""
    for judgement in judgements:
        assert (judgement.errors, judgement.violations) == ((), ()), replay.dumps([judgement.hand])
        assert judgement.hand.bids or judgement.hand.calls is not None
        if not judgement.contract.void:
            assert judgement.complete
            count -= 1
        if not count:
            return
    pytest.fail(f"{count} too few hands were played out")


@pytest.mark.parametrize("game", GAMES)
def test_hands_at_plain_strength_are_clean_from_auction_to_score(game):
    assert_clean((played(game, seed, "plain") for seed in range(2 * PLAIN_GAMES)), PLAIN_GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_hands_at_full_strength_are_clean_too(game):
    assert_clean((played(game, seed, "full") for seed in range(2 * FULL_GAMES + 5)), FULL_GAMES)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("sandayi", {"trump_named": "after_kitty"}),
        ("sandayi", {"all_pass": "dealer_banks"}),
        ("shuangkou", {"stakes": "none"}),
        ("shengji", {"kitty_exchange": True}),
    ],
)
def test_hands_under_house_rules_are_clean(game, rules):
    judgements = [played(game, seed, "plain", rules) for seed in range(30)]
    assert_clean(judgements, 20)
    assert any(each.hand.exchanges for each in judgements) == ("kitty_exchange" in rules)


@pytest.mark.parametrize("game", ["sandayi", "shuangkou"])
def test_every_seat_gets_to_bank(game):
    bankers = Counter(played(game, seed, "plain").contract.banker for seed in range(40))
    assert all(bankers[seat] for seat in (1, 2, 3, 4))


def with_hidden_cards_swapped(start, moves, seat):
    """Two other seats exchange the cards that they have neither shown nor played. None if that breaks a rule."""
    banker = Course(start, moves).contract.banker
    one, other = [each for each in (1, 2, 3, 4) if each not in (seat, banker)][:2]
    hands = [list(cards) for cards in start.deal.hands]
    shown = {each: [card for move in moves if move.seat == each for card in move.cards] for each in (one, other)}
    hidden = {each: without(hands[each - 1], shown[each]) for each in (one, other)}
    count = min(map(len, hidden.values()))
    for giver, taker in ((one, other), (other, one)):
        hands[taker - 1] = [*without(hands[taker - 1], hidden[taker][:count]), *hidden[giver][:count]]
    swapped = start.changed(deal=Deal(hands=hands, kitty=start.deal.kitty))
    course = Course(swapped)
    for move in moves:
        if course.due.seat != move.seat or course.violation_in(move):
            return None
        course.make(move)
    return swapped


def twins(game, plays):
    """Pairs of deals that the seat in turn cannot tell apart, with the moves so far."""
    for seed in range(40):
        start = fresh_deal(game, {}, Random(seed))
        course, moves = Course(start), []
        while course.due and not (course.table and sum(map(len, course.hand.tricks)) >= plays):
            moves.append(engine_move(course, "plain", seed))
            course.make(moves[-1])
        if course.due and (swapped := with_hidden_cards_swapped(start, moves, course.due.seat)):
            yield start, swapped, moves, course.due.seat


@pytest.mark.parametrize("plays", [0, 2, 5])
@pytest.mark.parametrize("game", ["sandayi", "shuangkou"])
def test_neither_the_page_nor_the_engine_knows_another_seats_cards(game, plays):
    def as_seen(start, moves, seat):
        stored = Game(
            id="a", begun="2026-01-01T00:00:00Z", seat=seat, strength="full", seed=1, start=start, moves=moves
        )
        course, words = Course(start, moves), Words("en")
        own_moves = [engine_move(course, strength, 1) for strength in ("plain", "full")]
        return game_view(stored, course, None, 0, words), hint_in(stored, course, words), own_moves

    pairs = list(islice(twins(game, plays), 2))
    assert len(pairs) == 2
    for start, swapped, moves, seat in pairs:
        assert start.deal != swapped.deal
        assert as_seen(start, moves, seat) == as_seen(swapped, moves, seat)


def test_the_engine_bids_on_its_own_cards_alone():
    start = fresh_deal("sandayi", {}, Random(3)).changed(dealer=1)
    own, *others = start.deal.hands
    turned = start.changed(deal=Deal(hands=(own, *reversed(others)), kitty=start.deal.kitty))
    for strength in ("plain", "full"):
        assert engine_move(Course(start), strength, 0) == engine_move(Course(turned), strength, 0)


def test_a_bid_must_be_later_in_the_list_than_the_last():
    course = Course(fresh_deal("sandayi", {}, Random(0)).changed(dealer=1), [Move(seat=1, bid=80)])
    assert course.due == ("bid", 2)
    assert [move.bid for move in course.options()] == [85, 90]
