"""The editor's life: begun, reloaded, shared by two tabs, undone and left."""

import pytest

from replay.editing.slots import hands_of
from replay.library.folder import FolderStore
from replay.record.step import Step
from replay.wording.sheet import chat_text
from replay.workspace.versions import earlier_versions
from replay.workspace.visit import Visitor
from tests.support import hand
from tests.workspace.visiting import (
    PLAYERS,
    edit,
    go_to,
    is_offered_to_sheet,
    look_at,
    new_tab,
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


OPEN_DISPUTE = (
    "三打一，我坐庄，叫75，红桃主\n我出黑桃A，他们都跟小的\n中间忘了，闲家一共捡了55\n最后我出梅花J，被对家梅花Q抠了"
)
HALF_READ = OPEN_DISPUTE.replace("一共捡了55", "一共好像捡了55") + "\n底牌15分"


def test_dealing_the_rest_leaves_a_real_hand_alone_and_marks_the_copy(tab):
    paste(tab, OPEN_DISPUTE).finish_in_editor()
    tab.editor.save()
    real, before = tab.open.place, tab.open.hand
    edit(tab, "deal")
    assert (stored(tab, real.hand), tab.open.place.library) == (before, tab.visit.scratch)
    chat = chat_text(tab.open.judgement, tab.words)
    assert chat.startswith("With invented cards: ") and "[Partly invented]" in chat
    tab.editor.save()
    assert [row.score.winner for row in tab.visit.library.contents().rows] == [None, None]
    assert not is_offered_to_sheet(tab, tab.open.place.hand)


def test_the_notice_of_an_invented_copy_leads_back_to_the_real_hand(tab):
    hand_id = saved(tab, TWO_TRICKS)
    edit(tab, "deal")
    assert tab.open.place.hand != hand_id
    tab.notices.undo()
    assert (tab.open.place.hand, tab.open.hand.deal) == (hand_id, None)


def test_a_random_deal_that_may_be_played_afterwards_is_marked_too(tab):
    tab.hand_editor.begin("hand")
    edit(tab, *CONTRACT, "deal")
    assert "not the real result" in chat_text(tab.open.judgement, tab.words)


def answer_the_question(box):
    question = box.entries()[0].draft.questions[0]
    box.pasted.answer(question.key, question.choices[0].value)


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize("button", ["save", "open", "finish_in_editor"])
def test_every_button_of_the_box_leads_to_what_was_tapped_into_a_half_read_message(tab, button, answers):
    box = paste(tab, HALF_READ)
    box.finish_in_editor()
    assert not box.changed_since()
    edit(tab, "pick:play.2.0.0:Sx", "card:S3")
    if answers:
        answer_the_question(box)
        assert box.entries()[0].hand
    assert box.changed_since()[0].tricks[0][1].cards == ("S3",)
    getattr(box, button)()
    if button == "save":
        box.save()
        (row,) = tab.visit.library.contents().rows
        look_at(tab, row.key)
    assert (tab.open.hand.tricks[0][1].cards, tab.editor.rivals()) == (("S3",), [])


def test_an_answer_given_after_tapping_reaches_the_tapped_hand(tab):
    box = paste(tab, "三打一，我坐庄，红桃主\n我出黑桃A，他们都跟小的")
    box.finish_in_editor()
    edit(tab, "pick:play.2.0.0:Sx", "card:S3")
    box.pasted.answer(box.entries()[0].draft.questions[0].key, "80")
    box.open()
    assert (tab.open.hand.bid, tab.open.hand.tricks[0][1].cards) == (80, ("S3",))


def test_the_box_opens_a_correction_that_was_saved_from_the_table(tab):
    box = paste(tab, OPEN_DISPUTE)
    box.finish_in_editor()
    edit(tab, "set:bid:80")
    tab.editor.save()
    box.open()
    assert (tab.open.place.library, tab.open.hand.bid) == (tab.visit.library, 80)


def test_undo_and_redo_move_a_later_note_with_its_trick(tab):
    saved(tab, TWO_TRICKS)
    edit(tab, "at:play.1.1.0", "insert:plays")
    write(tab, "the ace of diamonds", at="3.1")
    tab.refresh()
    for key, step in (("undo", "2.1"), ("redo", "3.1")):
        edit(tab, key)
        assert [note.at for note in tab.open.hand.notes] == [step]


def test_a_trick_that_has_gained_a_note_is_not_undone(tab):
    saved(tab, TWO_TRICKS)
    edit(tab, "at:play.1.1.0", "insert:plays")
    write(tab, "the new trick", at="2.1")
    edit(tab, "undo")
    assert (len(tab.open.hand.tricks), tab.hand_editor.refused.code) == (3, "built_on_since")


def test_a_note_from_another_tab_follows_its_trick(tab, other_tab):
    hand_id = saved(tab, TWO_TRICKS)
    edit(tab, "at:play.1.1.0")
    write(look_at(other_tab, hand_id), "the ace of diamonds", at="2.1")
    tab.hand_editor.hear(numbered(hand_id, ["insert:plays"]))
    assert [note.at for note in stored(tab, hand_id).notes] == ["3.1"]


def test_leaving_a_hand_with_a_gap_asks_whether_it_ended_there(tab):
    paste(tab, OPEN_DISPUTE + "\n底牌15分").finish_in_editor()
    edit(tab, "set:finished:no", "page:play.0.99.0")
    view = tab.hand_editor.view()
    assert view["actions"][-1][-1]["tap"] == "ask:leaving"
    assert [view["folded"][name]["answers"][0]["tap"] for name in ("menu", "referee")] == ["set:finished:yes"] * 2
    edit(tab, view["folded"]["leaving"]["answers"][0]["tap"])
    assert (tab.open.panel, tab.open.judgement.complete) == ("score", True)
    assert "leaving" not in tab.hand_editor.view()["folded"]


@pytest.mark.parametrize("in_another_browser", [False, True])
@pytest.mark.parametrize("saves_first", [False, True])
@pytest.mark.parametrize("beginning", ["hand", "ending", "三打一，我坐庄，叫75，红桃主"])
def test_hands_that_began_alike_with_no_cards_are_saved_apart(tab, store, beginning, saves_first, in_another_browser):
    def build(visitor, card):
        if beginning in ("hand", "ending"):
            visitor.hand_editor.begin(beginning)
        else:
            paste(visitor, beginning).finish_in_editor()
        edit(visitor, *CONTRACT)
        if saves_first:
            visitor.editor.save()
        edit(visitor, "page:hand.1.0.0", f"card:{card}")
        for _ in range(2):
            visitor.editor.save()
        assert visitor.editor.rivals() == []

    build(tab, "SA")
    # In the same browser, the same text leads back to its hand.
    build(new_tab(store, Visitor()) if in_another_browser or "主" in beginning else tab, "DK")
    hands = [stored(tab, row.key) for row in tab.visit.library.contents().rows]
    assert sorted(hands_of(each)[0] for each in hands) == [("DK",), ("SA",)]


TOLD = (
    "三打一，东坐庄叫75，红桃主。第一轮东出黑桃A，南黑桃5，西黑桃K，北黑桃3。后面忘了，闲家抓了60分，最后一轮庄家赢的"
)


@pytest.mark.parametrize("button", ["open", "finish_in_editor"])
@pytest.mark.parametrize("is_saved", [False, True])
def test_an_edit_of_the_text_can_be_carried_into_what_was_tapped(tab, button, is_saved):
    box = paste(tab, TOLD)
    getattr(box, button)()
    edit(tab, "set:bid:80")
    if is_saved:
        tab.editor.save()
    for card in ("黑桃4", "黑桃6"):
        assert box.left_behind() is None
        box.typed(TOLD.replace("黑桃3", card))
        assert box.left_behind() and not box.changed_since()
        for _ in range(2):
            box.rejoin()
    box.save()
    (row,) = tab.visit.library.contents().rows
    result = stored(tab, row.key)
    assert (result.bid, result.tricks[0][3].cards, box.saved_again) == (80, ("S6",), None)


def test_nothing_is_left_behind_by_another_text_or_by_one_that_was_only_looked_at(tab):
    box = paste(tab, TOLD)
    box.finish_in_editor()
    box.typed(TOLD.replace("黑桃3", "黑桃4"))
    assert box.left_behind() is None
    edit(tab, "set:bid:80")
    box.typed(OPEN_DISPUTE)
    assert box.left_behind() is None


@pytest.mark.parametrize(("key", "is_asked"), [("set:kitty_points:0", False), ("set:bid:80", True)])
def test_the_box_stops_asking_only_what_the_taps_have_settled(tab, key, is_asked):
    box = paste(tab, OPEN_DISPUTE)
    box.finish_in_editor()
    edit(tab, key)
    assert bool(box.still_to_ask(box.entries()[0].draft)) == is_asked


@pytest.mark.parametrize("button", ["open", "finish_in_editor"])
@pytest.mark.parametrize("restarts", [1, 2])
def test_a_text_still_leads_to_what_was_tapped_after_a_restart(tab, store, button, restarts):
    getattr(paste(tab, TOLD), button)()
    edit(tab, "set:bid:80")
    for _ in range(restarts):
        in_browser = tab.paste_box.pasted.model_copy(deep=True)
        tab = new_tab(store, Visitor(), go_to(tab, "home").link())
        tab.paste_box.restored(in_browser)
        assert [hand.bid for hand in tab.paste_box.changed_since()] == [80]
    tab.paste_box.save()
    (row,) = tab.visit.library.contents().rows
    assert stored(tab, row.key).bid == 80
