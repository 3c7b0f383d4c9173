import pytest

import replay
from replay.analysis.dealing import generated_hand
from replay.referee.impact import impacts
from replay.rules.presets import GAMES
from tests.support import faults, judged


def test_a_whole_hand_of_missed_tricks_is_scored():
    judgement = judged("sandayi", (1, 30), (2, 45), (3, 15), finished=True, trump=None)
    # The tricks hold 90, so the kitty holds 10.
    assert judgement.score[:6] == (60, 10, 2, 80, 30, "defenders")
    assert [remark.code for remark in judgement.remarks] == ["missed_tricks", "kitty_by_subtraction", "assumed_single"]


def test_placings_are_asked_for_when_no_card_shows_them():
    fields = {"finished": True, "buried": "S3 S3 S4 S4 S6 S6 S7 S7"}
    assert judged("shuangkou", (2, 85), (1, 115), **fields).score.payments is None
    assert judged("shuangkou", (2, 85), (1, 115), finish_order=[2, 4], **fields).score.payments == (-4, 4, -4, 4)


def test_a_revoke_is_still_proved_across_a_missed_trick():
    assert faults(judged("sandayi", "1 SA | 2 C3 | 3 S4 | 4 S6", (2, 0), "2 S9")) == [("must_follow_suit", 1, 2)]


@pytest.mark.parametrize(("played", "finding"), [("H3", ("changed", 10, 1, ("S7",))), ("C3", ("hidden", 10, None, ()))])
def test_a_known_card_can_show_that_a_revoke_mattered_but_not_that_it_did_not(played, finding):
    assert impacts(judged("sandayi", f"1 SA | 2 {played} | 3 SK | 4 S3", (2, 0), "2 S7")) == [finding]


def test_more_points_than_the_deck_has():
    assert [(error.code, error.trick) for error in judged("sandayi", (1, 60), (2, 45)).errors] == [
        ("too_many_points", 2)
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("forgotten", [{}, {"deal": None}])
def test_missing_tricks_changes_no_score_and_accuses_nobody(game, forgotten):
    for seed in range(30):
        whole = generated_hand(game, seed)
        truth = replay.judge(whole)
        tricks = [
            {"winner": result.winner, "points": result.points} if (result.number + seed) % 3 == 0 else trick
            for trick, result in zip(whole.tricks[:-1], truth.tricks, strict=False)
        ]
        partial = whole.changed(
            tricks=[*tricks, whole.tricks[-1]], finished=True, finish_order=truth.score.finish_order, **forgotten
        )
        judgement = replay.judge(partial)
        assert (judgement.status, judgement.score) == ("clean", truth.score)
