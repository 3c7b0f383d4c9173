from collections import Counter

import pytest

from replay.analysis.dealing import generated_hand
from replay.library.library import Library
from replay.library.store import MemoryStore
from replay.recorder.recording import Progress, Recording
from replay.rules.presets import GAMES
from tests.support import faults, hand, sample, taps_for, tricks


def tapped(start, taps):
    """The recording is taken up again from what was stored, as it is for each batch of taps."""
    hands = Library(MemoryStore()).hands
    hands.create("id", start)
    recording = Recording(hands, Progress(hand="id"))
    for tap in taps:
        recording.tap(tap)
    return Recording(hands, Progress.model_validate_json(recording.progress.model_dump_json()))


def recorded(start, taps):
    return tapped(start, [tap if tap.islower() else f"card:{tap}" for tap in taps.split()])


@pytest.mark.parametrize(
    "whole", [sample("failed-throw"), *(generated_hand(game, seed) for game in GAMES for seed in range(4))]
)
def test_tapping_a_hand_gives_its_record(whole):
    recording = tapped(whole.changed(deal=None, tricks=None), taps_for(whole))
    assert (recording.refused, recording.draft.hand.tricks) == (None, whole.tricks)


def test_an_illegal_play_and_a_wrong_leader_are_taken_and_flagged():
    recording = recorded(hand(), "SA done C3 S4 S6 seat:2 S9 done")
    assert faults(recording.draft.judgement) == [("must_follow_suit", 1, 2), ("lead_out_of_turn", 2, 2)]


def test_only_the_impossible_is_refused():
    recording = recorded(hand(), "SA done SA S5")
    assert (recording.refused[0], recording.refused[1].code) == (3, "too_many_copies")
    assert recording.draft.hand.as_data()["tricks"] == tricks("1 SA | 2 S5")


def test_undo_and_redo():
    assert recorded(hand(), "SA done S5 S6 undo undo redo S7").draft.hand.as_data()["tricks"] == tricks(
        "1 SA | 2 S5 | 3 S7"
    )


def test_it_asks_for_the_kitty_that_the_cards_do_not_give():
    start, taps = hand(hands="S3 | HA | S4 | S6", points=60), "S3 HA S4 S6"
    assert recorded(start, taps).draft.needs_kitty
    draft = recorded(start, taps + " S10 S3 S7 S8 S9").draft
    assert (Counter(draft.hand.buried), draft.judgement.score.defender_total) == (
        Counter(["S10", "S7", "S8", "S9"]),
        80,
    )


def test_missed_tricks_to_the_end():
    draft = recorded(hand(), "SA missed:1:50 missed:2:40 finished shape:pair").draft
    assert draft.judgement.score.defender_total == 40 + 10 * 4


def test_a_card_that_was_not_thrown_goes_to_the_next_seat():
    recording = recorded(hand("shuangkou"), "SA S9 sent_back S9 S3")
    assert recording.draft.hand.as_data()["tricks"] == tricks("1 SA S9 > S9 | 2 S3")
