from random import Random

import pytest

import replay
from replay.practice.course import Course
from replay.practice.opponents import replies
from replay.practice.starting import before_the_play
from replay.problems import RecordError
from replay.record.invented import has_invented_cards
from replay.record.step import Step
from replay.referee.variations import next_step
from tests.blurring import blurred, played_hand
from tests.support import SAMPLES, sample


def steps_of(hand):
    return [step for position in replay.positions(hand) if (step := next_step(position))]


def finished(start):
    course = Course(start)
    list(replies(course, None, "plain", 0))
    return replay.judge(course.hand)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_sample_is_played_out_from_any_step_with_no_new_violation(path):
    for hand in (hand for hand in replay.load(path) if not hand.figures):
        real = {(each.code, each.trick, each.seat) for each in replay.judge(hand).violations}
        for at in steps_of(hand)[::9]:
            judgement = finished(before_the_play(hand, at, Random(0)).start)
            assert judgement.complete and not judgement.errors, at
            assert {(each.code, each.trick, each.seat) for each in judgement.violations} <= real, at


def test_a_whole_record_is_played_on_its_own_cards():
    hand = sample("single-dig")
    start, fitted = before_the_play(hand, Step.play(3, hand.tricks[2][1].seat), Random(0))
    assert fitted is None and start.deal == hand.deal
    assert start.tricks == (*hand.tricks[:2], hand.tricks[2][:1])


@pytest.mark.parametrize("name", ["18-from-memory", "lost-from-memory"])
def test_a_remembered_hand_is_played_on_a_deal_that_is_marked_as_dealt(name):
    hand = sample(name)
    first = steps_of(hand)[0]
    start, fitted = before_the_play(hand, first, Random(0))
    assert has_invented_cards(fitted) and not replay.judge(fitted).errors
    dealt = Course(start).table.hands
    for seat, known in enumerate(replay.positions(hand)[0].hands, 1):
        assert {card for card in known if "?" not in card and "x" not in card} <= set(dealt[seat])


@pytest.mark.parametrize("game", ["sandayi", "shuangkou"])
def test_hands_blurred_at_random_are_played_to_a_clean_end_or_refused(game):
    outcomes = []
    for seed in range(12 if game == "sandayi" else 5):
        rng = Random(seed)
        hand = blurred(played_hand(game, seed), rng).hand
        for at in rng.sample(steps_of(hand), min(2, len(steps_of(hand)))):
            try:
                judgement = finished(before_the_play(hand, at, rng).start)
            except RecordError as error:
                outcomes.append(error.problems[0].code)
            else:
                assert judgement.complete and not judgement.errors and not judgement.violations, (seed, at)
                outcomes.append("played")
    assert set(outcomes) <= {"played", "no_deal_found"}
    assert outcomes.count("played") >= 0.9 * len(outcomes)
