"""The editor's life: begun, reloaded, shared by two tabs, undone and left."""

import pytest

from replay.library.folder import FolderStore
from replay.record.step import Step
from replay.workspace.versions import earlier_versions
from tests.support import hand
from tests.workspace.visiting import (
    PLAYERS,
    edit,
    go_to,
    look_at,
    numbered,
    paste,
    reloaded,
    said,
    saved,
    start_recording,
    stored,
    tap,
    write,
)

CONTRACT = ("set:banker:1", "set:trump:H", "set:bid:75", "next")
TWO_TRICKS = hand("sandayi", "1 SA | 2 S3 | 3 S4 | 4 S6", "1 DA | 2 D3 | 3 D4 | 4 D6")


def held(tab):
    return [" ".join(cards) for cards in tab.open.hand.held or ()]


def current_slot(tab):
    return next(row["slot"] for row in tab.hand_editor.view()["rows"] if row["current"])


@pytest.mark.parametrize("beginning", ["hand", "ending"])
def test_a_second_press_begins_no_second_hand_but_a_later_one_does(tab, beginning):
    tab.hand_editor.begin(beginning)
    first = tab.open.place
    tab.hand_editor.begin(beginning)
    assert (tab.open.place, tab.open.panel, tab.visit.page) == (first, "correct", "replay")
    edit(tab, *CONTRACT)
    tab.hand_editor.begin(beginning)
    assert (tab.open.hand.banker, tab.visit.scratch.hands.read(first.hand).banker) == (None, 1)


def test_after_a_reload_taps_count_once_and_go_on_in_the_same_place(tab):
    tab.hand_editor.begin("hand")
    taps = numbered(tab.open.place.hand, [*CONTRACT, "at:hand.3.0.0", "card:SA", "card:SK", "card:SQ", "undo"])
    tab.hand_editor.hear(taps[:6])
    later = reloaded(tab)
    for _ in range(2):
        later.hand_editor.hear(taps)
    assert held(later) == ["", "", "SA SK", ""]


def test_taps_for_another_hand_change_nothing(tab):
    tab.hand_editor.begin("hand")
    late = numbered(tab.open.place.hand, CONTRACT)
    hand_id = saved(tab, TWO_TRICKS.changed(banker=2))
    tab.hand_editor.hear(late)
    assert stored(tab, hand_id).banker == 2


def test_taps_reach_a_hand_that_was_saved_while_they_were_on_their_way(tab):
    tab.hand_editor.begin("hand")
    edit(tab, *CONTRACT)
    late = numbered(tab.open.place.hand, ["card:SA"])
    tab.editor.save()
    tab.hand_editor.hear(late)
    assert stored(tab, tab.open.place.hand).held[0] == ("SA",)


def test_taps_that_could_not_be_stored_count_when_they_are_sent_again(tab, monkeypatch):
    hand_id = saved(tab, TWO_TRICKS)
    taps = numbered(hand_id, ["at:hand.1.0.0", "card:CA", "next", "card:CK"])

    def disk_full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as broken:
        broken.setattr(FolderStore, "commit", disk_full)
        tab.hand_editor.hear(taps)
    assert "No space" in said(tab)
    tab.hand_editor.hear(taps)
    assert held(tab) == ["CA", "CK", "", ""]


def test_each_tab_has_its_own_place_and_both_edits_are_kept(tab, other_tab):
    look_at(other_tab, saved(tab, TWO_TRICKS))
    edit(tab, "at:play.2.0.0")
    edit(other_tab, "at:hand.4.0.0")
    edit(tab, "pick:play.2.0.0:S3", "card:S7")
    edit(other_tab, "card:CA")
    result = reloaded(tab).open.hand
    assert (result.tricks[0][1].cards, result.held[3]) == (("S7",), ("CA",))


def test_undo_and_redo_outlast_a_reload_and_keep_a_note_written_since(tab):
    hand_id = saved(tab, TWO_TRICKS)
    edit(tab, "at:play.1.1.0", "remove_trick")
    write(tab, "later")
    later = reloaded(tab)
    edit(later, "undo")
    assert (later.open.hand.tricks, current_slot(later)) == (TWO_TRICKS.tricks, "play.1.1.0")
    edit(later, "redo")
    assert (len(stored(tab, hand_id).tricks), stored(tab, hand_id).notes[0].text) == (1, "later")


def test_the_taps_in_one_place_make_one_earlier_version(tab):
    hand_id = saved(tab, TWO_TRICKS)
    edit(tab, "at:hand.1.0.0", "card:CA", "card:CK", "card:CQ")
    assert [version.hand for version in earlier_versions(tab.visit.library.hands.history(hand_id))] == [TWO_TRICKS]


def test_it_opens_where_the_table_stands(tab):
    saved(tab, TWO_TRICKS)
    for step, slot in (("2.3", "play.3.1.0"), ("1.2", "play.2.0.0")):
        tab.open.seek_to(Step(step))
        assert current_slot(tab) == slot


@pytest.mark.parametrize(("way", "panel"), [("table", "coach"), ("analysis", "review")])
def test_a_finished_ending_leads_to_the_table_or_the_engine(tab, way, panel):
    tab.hand_editor.begin("ending")
    edit(tab, *CONTRACT, "card:SA", "deal", f"finish:{way}")
    assert (tab.open.panel, tab.open.frame["open"]) == (panel, True)


def test_a_deal_is_entered_first_and_then_recorded(tab):
    form = go_to(tab, "record").evening.form
    form.banker, form.names[:] = 1, PLAYERS
    vars(tab.recorder.setup).update(bid=75, trump="H")
    hand_id = tab.recorder.setup.hand_id
    for _ in range(2):
        tab.hand_editor.prepare_recording(hand_id, "deal")
    edit(tab, "card:HA", "deal", "finish:record")
    assert tab.visit.page == "record"
    tap(tab, ["card:HA", "done"])
    result = stored(tab, hand_id)
    assert ("HA" in result.deal.hands[0], result.tricks[0][0].cards) == (True, ("HA",))
    assert len(tab.visit.library.contents().rows) == 1


def test_a_hand_with_vague_cards_stays_in_the_editor_and_is_told_why(tab):
    tab.hand_editor.correct_recording(start_recording(tab))
    edit(tab, "page:buried.0.0.0", "card:SK", "finish:record")
    assert (tab.visit.page, tab.hand_editor.refused.code) == ("replay", "too_vague_to_record")


def test_a_message_with_an_open_question_is_finished_in_the_editor(tab):
    box = paste(tab, "三打一，我坐庄，红桃主\n我出黑桃A，他们都跟小的")
    assert (box.entries()[0].hand, box.can_finish_in_editor) == (None, True)
    box.finish_in_editor()
    assert (tab.open.panel, tab.hand_editor.view()["status"]) == ("correct", "Choose the bid first.")
    edit(tab, "set:bid:80")
    box.finish_in_editor()
    assert (tab.open.hand.bid, tab.open.hand.tricks[0][0].cards, tab.open.judgement.errors) == (80, ("SA",), ())


@pytest.mark.parametrize("text", ["", "今天天气不错"])
def test_text_with_no_hand_in_it_is_not_offered_to_the_editor(tab, text):
    assert not paste(tab, text).can_finish_in_editor
