"""A recording's life: begun, put aside, taken up again, deleted."""

from tests.support import hand
from tests.workspace.visiting import (
    assert_totals,
    by_seat,
    errors,
    is_offered_to_sheet,
    look_at,
    numbered,
    reloaded,
    said,
    start_recording,
    stored,
    tap,
)

LEAD, FOLLOW = ["card:SA", "done"], ["card:S3"]


def cards(tab, hand_id):
    return [play.cards[0] for trick in stored(tab, hand_id).tricks for play in trick]


def test_taps_that_are_sent_again_after_a_reload_count_once(tab):
    hand_id = start_recording(tab)
    taps = numbered(hand_id, LEAD + FOLLOW)
    tab.recorder.hear(taps[:2])
    reloaded(tab).recorder.hear(taps)
    assert stored(tab, hand_id).tricks == hand("sandayi", "1 SA | 2 S3").tricks


def test_a_second_tab_joins_the_recording_and_starts_no_other(tab, other_tab):
    hand_id = start_recording(tab)
    tap(tab, LEAD)
    start_recording(other_tab)
    assert "already begun" in said(other_tab)
    tap(other_tab, FOLLOW)
    assert cards(tab, hand_id) == ["SA", "S3"]
    assert len(tab.visit.library.contents().rows) == 1


def test_a_hand_that_was_put_aside_can_be_taken_up_again(tab):
    first = start_recording(tab)
    tap(tab, LEAD)
    tab.recorder.put_aside(first)
    second = start_recording(tab)
    look_at(tab, first)
    assert tab.recorder.can_take_up(tab.open.place, tab.open.judgement)
    tab.recorder.take_up(first)
    tap(tab, FOLLOW)
    assert (cards(tab, first), cards(tab, second)) == (["SA", "S3"], [])


def test_a_finished_hand_that_was_put_aside_can_be_put_on_the_sheet(tab):
    hand_id = start_recording(tab)
    tap(tab, LEAD)
    tab.recorder.put_aside(hand_id)
    assert not is_offered_to_sheet(tab, hand_id)
    tab.editor.edit(lambda hand: hand.changed(ending={"kind": "concede", "seat": 1}), "dispute")
    assert is_offered_to_sheet(tab, hand_id)
    for _ in range(2):
        tab.evening.add_kept(hand_id)
    assert_totals(tab, by_seat(-3, 1, 1, 1))


def test_late_taps_for_an_earlier_hand_do_not_reach_the_next(tab):
    first = start_recording(tab)
    tab.recorder.put_aside(first)
    second = start_recording(tab)
    tab.recorder.hear(numbered(first, LEAD))
    assert cards(tab, second) == []


def test_a_discarded_recording_goes_on_after_undo(tab):
    hand_id = start_recording(tab)
    tap(tab, LEAD)
    tab.recorder.discard(hand_id)
    assert tab.recorder.progress() is None
    tab.notices.undo()
    tap(tab, FOLLOW)
    assert cards(tab, hand_id) == ["SA", "S3"]


def test_a_set_up_that_cannot_be_played_stores_nothing_and_stays_in_the_form(tab):
    start_recording(tab, banker=None)
    assert "banker" in errors(tab)[0]
    assert (tab.visit.library.contents().rows, tab.recorder.setup.trump) == ([], "H")
