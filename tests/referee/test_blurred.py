"""Whatever is forgotten, the referee says nothing that is false of the true hand, and still says a good deal."""

import os
from collections import Counter
from random import Random

import pytest

import replay
from replay.rules.presets import GAMES
from tests.blurring import blurred, played_hand
from tests.tables import drawn_tables

SEEDS = int(os.environ.get("KOUDI_BLUR_SEEDS", "30"))
BLURS = 3
TABLES = [(game, {}) for game in GAMES] + [
    ("sandayi", {"decks": 2, "kitty": 8, "bombs": "when_void", "contract": "banker_reaches_bid"}),
    ("shuangkou", {"bombs": "when_void", "finish": "winner_first"}),
    ("shengji", {"throw_compare": "every_unit", "kitty_throw": "all_cards", "dig": "points_if_trump"}),
    (
        "shengji",
        {
            "protect_tractors": True,
            "kitty_exchange": True,
            "levels": "table",
            "level_table": [[0, 1], [30, 2], [60, 1]],
        },
    ),
    # A fine in a forgotten trick is taken to be none, as the verdict says.
    *((game, rules | {"throw_fine": 0}) for game, rules in drawn_tables(("kitty", "play", "throws"))),
]
# A duty is reported only if no earlier one was broken, which part of a hand may not show.
EARLIER_DUTIES = {
    "must_follow_tractor": {"must_follow_suit"},
    "must_follow_pair": {"must_follow_suit", "must_follow_tractor"},
}


def assert_sound(blur, tally):
    found, truth = replay.judge(blur.hand), replay.judge(blur.truth)
    assert not found.errors
    assert found.complete == truth.complete

    faults = {(violation.trick, violation.seat, violation.code) for violation in truth.violations}
    for violation in found.violations:
        codes = {violation.code, *EARLIER_DUTIES.get(violation.code, ())}
        assert any((blur.real_numbers.get(violation.trick, 0), violation.seat, code) in faults for code in codes)
    tally.update(faults=len(faults), flagged=len(found.violations))
    # Figures are those of the deals that break no further rule, so an unproved violation may upset them.
    all_proved = len(found.violations) == len(faults)
    if not (all_proved or found.hides_a_fault):
        return
    assert not (all_proved and found.hides_a_fault)
    assert_true_tricks(blur, found, truth, tally)
    assert_true_score(found, truth, tally)


def assert_true_tricks(blur, found, truth, tally):
    for number, winner in enumerate(found.winners, 1):
        if winner is not None:
            assert winner == truth.winners[blur.real_numbers[number] - 1]
    for trick in (trick for trick in found.tricks if trick.plays):
        real = truth.tricks[blur.real_numbers[trick.number] - 1]
        assert real.winner in trick.possible_winners
        assert trick.point_range.holds(real.points)
        tally.update(tricks=1, winners=trick.winner is not None)


def assert_true_score(found, truth, tally):
    for name, true in truth.score._asdict().items():
        given, span = getattr(found.score, name), getattr(found.ranges, name, None)
        if true is None:
            continue  # an ending with two seats already out does not show their order either
        if name == "finish_order" and given and given == found.hand.finish_order:
            true = true[: len(given)]
        assert given in (None, true), name
        if name == "payments" and span:
            assert all(each.holds(paid) for each, paid in zip(span, true, strict=True))
        elif span:
            assert given is None
            assert span.holds(true), name
        elif given is None:
            assert name in ("winner", "finish", "finish_order", "payments", "level_gain"), name
    if found.complete and found.score.winner is None:
        assert found.question or found.rules.contract == "banker_reaches_bid"
    tally.update(hands=1, points=found.score.defender_points is not None)
    tally.update(ended=found.complete, decided=found.score.winner is not None)


@pytest.mark.parametrize("faulty", [False, True], ids=["legal", "faulty"])
@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_blurred_hand_is_judged_soundly(game, rules, faulty):
    tally = Counter()
    for seed in range(SEEDS):
        whole = played_hand(game, seed, rules, faulty)
        assert faulty or replay.judge(whole).status == "clean"
        for turn in range(BLURS):
            blur = blurred(whole, Random(f"{seed} {turn}"))
            try:
                assert_sound(blur, tally)
            except AssertionError as error:
                error.add_note(f"seed {seed}, blur {turn}: {blur.hand.model_dump_json(exclude_unset=True)}")
                raise
    if faulty:
        assert tally["flagged"] > 0.2 * tally["faults"] > 0
    else:
        assert tally["winners"] > 0.85 * tally["tricks"]
        assert tally["points"] > 0.6 * tally["hands"]
        assert tally["decided"] > 0.5 * tally["ended"]
