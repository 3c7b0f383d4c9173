"""Edits to one hand, from one tab or two."""

import pytest

import replay
from replay.record.step import Step
from replay.workspace.correction_forms import DetailsForm
from replay.workspace.differences import difference
from replay.workspace.dispute_forms import ClaimForm, DecisionForm
from replay.workspace.pasting import Pasted
from replay.workspace.versions import earlier_versions
from replay.workspace.visit import Visitor
from tests.support import ROOT, hand, sample, taps_for
from tests.workspace import visiting
from tests.workspace.visiting import edit, errors, fill_in, look_at, reloaded, said, saved, stored, write

FIRST, SECOND, THIRD = "1 SA | 2 S3 | 3 S4 | 4 S6", "1 DA | 2 D3 | 3 D4 | 4 D6", "1 CA | 2 C3 | 3 C4 | 4 C6"
TWO_TRICKS = hand("sandayi", FIRST, SECOND)


def correct(tab, card, trick=1, place=2):
    play = tab.open.hand.tricks[trick - 1][place - 1]
    edit(tab, f"pick:play.{play.seat}.{trick - 1}.0:{play.cards[0]}", f"card:{card}")


def second_card(hand):
    return hand.tricks[0][1].cards[0]


def notes(hand):
    return [note.text for note in hand.notes]


@pytest.fixture
def hand_id(tab, other_tab):
    hand_id = saved(tab, TWO_TRICKS)
    look_at(other_tab, hand_id)
    return hand_id


@pytest.mark.parametrize("note_first", [False, True])
def test_a_correction_in_one_tab_and_a_note_in_another_are_both_kept(tab, other_tab, hand_id, note_first):
    edits = [lambda: correct(tab, "S7"), lambda: write(other_tab, "too low")]
    for make in reversed(edits) if note_first else edits:
        make()
    for viewer in (reloaded(tab), reloaded(other_tab)):
        assert (second_card(viewer.open.hand), notes(viewer.open.hand)) == ("S7", ["too low"])
        assert viewer.editor.rivals() == []


def test_two_tabs_share_a_sample_that_is_in_no_library(tab, other_tab):
    write(tab, "from the first", "1.1")
    write(other_tab, "from the second", "2.1")
    assert sorted(notes(reloaded(tab).open.hand)) == ["from the first", "from the second"]
    assert tab.visit.library.contents().rows == []


def test_a_tab_that_did_not_see_the_save_still_edits_the_saved_hand(tab, other_tab):
    tab.editor.save()
    write(other_tab, "late")
    (row,) = tab.visit.library.contents().rows
    assert notes(stored(tab, row.key)) == ["late"]


@pytest.mark.parametrize(("take_rival", "card", "other_card"), [(False, "S7", "S8"), (True, "S8", "S7")])
def test_two_corrections_of_one_card_wait_for_a_choice(tab, other_tab, hand_id, take_rival, card, other_card):
    correct(tab, "S7")
    correct(other_tab, "S8")
    later = reloaded(tab)
    write(later, "written meanwhile")
    ((rival, if_chosen),) = later.editor.rivals()
    assert (second_card(later.open.hand), second_card(if_chosen)) == ("S7", "S8")

    later.editor.choose(rival, take_rival=take_rival)
    assert (second_card(later.open.hand), notes(later.open.hand)) == (card, ["written meanwhile"])
    assert reloaded(other_tab).editor.rivals() == []
    versions = earlier_versions(tab.visit.library.hands.history(hand_id))
    assert other_card in [second_card(version.hand) for version in versions]


def test_a_note_typed_over_in_another_tab_is_not_overwritten(tab, other_tab, hand_id):
    write(tab, "mine")
    write(other_tab, "yours")
    ((_, if_chosen),) = other_tab.editor.rivals()
    assert (notes(stored(tab, hand_id)), notes(if_chosen)) == (["mine"], ["yours"])


def test_a_form_that_is_submitted_twice_acts_once(tab, hand_id):
    draft = fill_in(tab, ClaimForm(), "dispute", about="defender_total", typed="70")
    tab.editor.apply(draft, "dispute")
    assert [claim.defender_total for claim in stored(tab, hand_id).claims] == [70]


def test_undo_outlives_a_restart_and_keeps_later_edits(tab, other_tab, hand_id, store):
    correct(tab, "S7")
    correction = tab.editor.last_edit().last.id
    write(other_tab, "kept")
    after_restart = visiting.new_tab(store, Visitor(), tab.link())
    for _ in range(2):
        after_restart.editor.undo(correction)
    assert (second_card(stored(tab, hand_id)), notes(stored(tab, hand_id))) == ("S3", ["kept"])


def test_undo_takes_back_this_tabs_own_edit(tab, other_tab, hand_id):
    correct(tab, "S7")
    write(other_tab, "kept")
    tab.refresh()
    assert tab.editor.last_edit().last.kind == "correction"


def test_the_version_before_a_correction_can_be_had_later(tab, hand_id):
    correct(tab, "S7")
    correct(tab, "S8")
    later = reloaded(tab)
    versions = earlier_versions(later.visit.library.hands.history(hand_id))
    assert [second_card(version.hand) for version in versions] == ["S7", "S3"]
    later.editor.go_back_to(versions[-1].hand)
    assert second_card(stored(tab, hand_id)) == "S3"


def test_the_box_tells_of_a_correction_to_its_saved_text(tab):
    text = replay.dumps(TWO_TRICKS, format="text")
    visiting.paste(tab, text).save()
    (row,) = tab.visit.library.contents().rows
    correct(look_at(tab, row.key), "S7")
    box = visiting.paste(tab, text)
    assert second_card(box.changed_since()[0]) == "S7"
    box.save()
    assert second_card(only_hand(tab)) == "S7"


def test_save_stores_the_text_that_is_in_the_box(tab):
    text = replay.dumps(TWO_TRICKS, format="text")
    visiting.paste(tab, text).open()
    visiting.paste(tab, text.replace("♠3", "♠7")).save()
    (row,) = tab.visit.library.contents().rows
    assert second_card(stored(tab, row.key)) == "S7"


def annotated_on_table(tab):
    """Returns the text, which is opened and not saved."""
    text = replay.dumps(TWO_TRICKS.changed(title="First title"), format="text")
    visiting.paste(tab, text).open()
    write(tab, "kept")
    visiting.decide(tab, "banker")
    return text


def only_hand(tab):
    (row,) = tab.visit.library.contents().rows
    return stored(tab, row.key)


@pytest.mark.parametrize("saves_on_table", [False, True])
@pytest.mark.parametrize("opens_again", [False, True])
def test_text_edited_after_work_on_the_table_can_keep_that_work(tab, opens_again, saves_on_table):
    text = annotated_on_table(tab)
    if saves_on_table:
        tab.editor.save()
    box = visiting.paste(tab, text.replace("♠3", "♠7").replace("First", "Second"))
    if opens_again:
        box.open()
    for _ in range(2):
        box.save()
    box.replace_earlier(box.saved_again)
    kept = only_hand(tab)
    assert (second_card(kept), kept.title) == ("S7", "Second title")
    assert (notes(kept), kept.decision.winner, box.saved_again) == (["kept"], "banker", None)


def test_an_edit_that_was_saved_from_the_table_is_asked_about_when_the_earlier_work_joins_it(tab):
    box = visiting.paste(tab, annotated_on_table(tab).replace("First", "Second"))
    box.open()
    tab.editor.save()
    box.save()
    box.replace_earlier(box.saved_again)
    kept = only_hand(tab)
    assert (kept.title, kept.decision.winner) == ("Second title", "banker")


def test_a_decision_does_not_pass_to_the_next_deal_typed_over_its_text(tab):
    box = visiting.paste(tab, annotated_on_table(tab).replace("♠3", "♠7"))
    box.save()
    box.keep_both(box.saved_again)
    hands = [stored(tab, row.key) for row in tab.visit.library.contents().rows]
    assert {second_card(each): bool(each.decision) for each in hands} == {"S3": True, "S7": False}


@pytest.mark.parametrize("saves_on_table", [False, True])
def test_save_stores_the_copy_that_was_corrected_on_the_table_with_its_earlier_version(tab, saves_on_table):
    text = annotated_on_table(tab)
    correct(tab, "S7")
    if saves_on_table:
        tab.editor.save()
    for _ in range(2):
        visiting.paste(tab, text).save()
    tab.paste_box.open()
    kept = only_hand(tab)
    assert (second_card(kept), notes(kept), kept.decision.winner) == ("S7", ["kept"], "banker")
    versions = earlier_versions(tab.visit.library.hands.history(tab.open.place.hand))
    assert "S3" in [second_card(version.hand) for version in versions]


def test_saving_an_edited_match_says_that_it_lacks_the_work_on_the_table(tab):
    text = replay.dumps(replay.load(ROOT / "sample_games" / "17-match.json"), format="json")
    visiting.paste(tab, text).open()
    write(tab, "on the table")
    visiting.paste(tab, text.replace("{", '{"x_room": 2,', 1)).save()
    assert "still on the table, unsaved" in said(tab)


@pytest.mark.parametrize("saves_on_table", [False, True])
def test_what_was_added_on_the_table_stays_with_the_pasted_text(tab, saves_on_table):
    text = replay.dumps(TWO_TRICKS, format="text")
    visiting.paste(tab, text).open()
    write(tab, "kept")
    if saves_on_table:
        tab.editor.save()
    tab = reloaded(tab)
    visiting.paste(tab, text).open()
    assert notes(tab.open.hand) == ["kept"]
    for _ in range(2):
        visiting.paste(tab, text).save()
    tab.refresh()
    (row,) = tab.visit.library.contents().rows
    assert (notes(stored(tab, row.key)), tab.editor.rivals(), tab.editor.can_save) == (["kept"], [], False)


@pytest.mark.parametrize(("is_a_correction", "cards"), [(True, ["S7"]), (False, ["S3", "S7"])])
def test_text_that_is_edited_and_saved_again_is_asked_about(tab, is_a_correction, cards):
    text = replay.dumps(TWO_TRICKS, format="text")
    visiting.paste(tab, text).save()
    (first,) = tab.visit.library.contents().rows
    write(look_at(tab, first.key), "kept")
    box = visiting.paste(tab, text.replace("♠3", "♠7"))
    for _ in range(2):
        box.save()
    question = box.saved_again
    for _ in range(2):
        box.replace_earlier(question) if is_a_correction else box.keep_both(question)
    box.save()
    assert (errors(tab), box.saved_again) == ([], None)
    assert sorted(second_card(stored(tab, row.key)) for row in tab.visit.library.contents().rows) == cards
    assert notes(stored(tab, first.key)) == ["kept"]


def test_each_edit_that_was_saved_is_asked_about_even_after_a_reload(tab):
    text = replay.dumps(TWO_TRICKS, format="text")
    for card in ("♠3", "♠7", "♠8"):
        visiting.paste(tab, text.replace("♠3", card)).save()
        kept = tab.paste_box.pasted.model_dump_json()
        tab = reloaded(tab)
        tab.paste_box.restored(Pasted.model_validate_json(kept))
    box = tab.paste_box
    for before, after in (("♠3", "♠7"), ("♠7", "♠8")):
        edit = box.edit_between(box.saved_again)
        assert (before in edit.first, after in edit.second) == (True, True)
        box.replace_earlier(box.saved_again)
    box.save()
    assert (box.saved_again, "already" in said(tab)) == (None, True)
    assert [second_card(stored(tab, row.key)) for row in tab.visit.library.contents().rows] == ["S8"]


@pytest.mark.parametrize("record", [TWO_TRICKS, replay.load(ROOT / "sample_games" / "17-match.json")])
def test_text_that_was_saved_opens_as_the_librarys_hand(tab, record):
    box = visiting.paste(tab, replay.dumps(record, format="text"))
    box.save()
    box.open()
    write(tab, "kept", "1.2")
    box.open()
    assert "kept" in notes(stored(tab, tab.open.place.hand))


@pytest.mark.parametrize("common", ["", "The same words. " * 40])
def test_two_notes_that_collide_are_told_apart_in_words(tab, common):
    versions = [sample("pair-dig").changed(notes=[{"text": common + text, "author": "甲"}]) for text in ("low", "high")]
    first, second = difference(*versions, tab.words)
    assert (first[-7:], second[-8:]) == ("low · 甲", "high · 甲")
    assert "{" not in first


def test_two_versions_that_are_two_hands_are_both_kept(tab, other_tab, hand_id):
    correct(tab, "S7")
    correct(other_tab, "S8")
    ((rival, _),) = other_tab.editor.rivals()
    for _ in range(2):
        other_tab.editor.keep_both(rival)
    assert sorted(second_card(stored(tab, row.key)) for row in tab.visit.library.contents().rows) == ["S7", "S8"]


def test_a_second_tap_takes_out_no_second_play(tab, hand_id):
    edit(tab, "at:play.1.0.0", "remove_play", "remove_play")
    assert [play.seat for play in stored(tab, hand_id).tricks[0]] == [2, 3, 4]


@pytest.mark.parametrize(("payments", "kind"), [("", "warning"), ("-3 1 1 2", "warning"), ("-3 1 1 1", "success")])
def test_a_decision_on_an_unfinished_hand_warns_unless_it_gives_payments_that_balance(tab, hand_id, payments, kind):
    fill_in(tab, DecisionForm(), "dispute", winner="defenders", reason="table talk", payments=payments)
    assert tab.editor.decision_text().kind == kind


def test_a_bilingual_title_keeps_its_other_language(tab):
    hand_id = saved(tab, TWO_TRICKS.changed(title={"zh": "第一局", "en": "First hand"}))
    fill_in(tab, DetailsForm.of(tab.open.hand, tab.words), title="Opening hand")
    title = stored(tab, hand_id).title
    assert (title.zh, title.en) == ("第一局", "Opening hand")


def test_the_editor_opens_on_a_missing_play(tab):
    hand_id = saved(tab, hand("sandayi", "1 SA | 2 S3 | 4 S6", SECOND))
    edit(tab, "card:S4")
    assert stored(tab, hand_id).tricks == TWO_TRICKS.tricks


def test_a_missing_trick_can_be_added_and_notes_stay_with_their_cards(tab):
    hand_id = saved(tab, hand("sandayi", FIRST, THIRD, notes=[{"at": "2.1", "text": "the club ace"}]))
    edit(tab, "page:play.0.1.0", "insert:plays", "card:DA", "next", "card:D3", "card:D4", "card:D6")
    assert stored(tab, hand_id).tricks == hand("sandayi", FIRST, SECOND, THIRD).tricks
    assert [note.at for note in stored(tab, hand_id).notes] == [Step.play(3, 1)]


def test_a_refused_correction_names_the_cause(tab, hand_id):
    correct(tab, "Z9")
    assert "Z9" in tab.hand_editor.view()["status"]
    assert second_card(stored(tab, hand_id)) == "S3"


class TestCorrectingWhileRecording:
    """The sample's defenders have 65 on the table, and dig 15 with a pair: 65 + 15 × 4 = 125."""

    played = sample("pair-dig")
    first_two = taps_for(played.changed(tricks=played.tricks[:2], notes=None, quizzes=None, variations=None))
    the_rest = taps_for(played)[len(first_two) :]

    def record(self, tab, taps, trump):
        hand_id = visiting.start_recording(tab, banker=4, trump=trump)
        visiting.tap(tab, taps)
        tab.recorder.view(hand_id)
        edit(tab, "page:buried.0.0.0", "card:S5", "card:H8", "card:C10", "card:C4")
        return hand_id

    def finish(self, tab, hand_id):
        visiting.tap(visiting.go_to(tab, "record"), self.the_rest)
        assert stored(tab, hand_id).tricks == self.played.tricks
        assert replay.judge(stored(tab, hand_id)).score.defender_total == 125
        assert len(tab.visit.library.contents().rows) == 1

    @pytest.mark.parametrize("reloads", [False, True])
    def test_a_corrected_trump_stands(self, tab, reloads):
        hand_id = self.record(tab, self.first_two, "C")
        edit(tab, "set:trump:D")
        self.finish(reloaded(tab) if reloads else tab, hand_id)

    def test_a_card_corrected_in_another_tab_stands(self, tab, other_tab):
        mistapped = [key.replace("C6", "C8") for key in self.first_two]
        hand_id = self.record(tab, mistapped, "D")
        correct(look_at(other_tab, hand_id), "C6")
        self.finish(tab, hand_id)
