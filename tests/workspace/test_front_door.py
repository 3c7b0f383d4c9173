"""The front door, Back and links, and what a seat's view keeps behind a tap."""

import pytest

import replay
from replay.viewer.messages import Cursor
from replay.workspace import practice
from replay.workspace.calculator import FiguresForm
from replay.workspace.shelf import first_sample, samples
from replay.workspace.unfinished import unfinished
from replay.workspace.visit import Visitor
from replay.workspace.workspace import Workspace
from tests.support import sample, sample_path
from tests.workspace import visiting
from tests.workspace.visiting import HELD, go_to, new_tab, reloaded, said, saved, score, type_figures, write


def left(tab):
    return {each.kind: each for each in unfinished(go_to(tab, "home"))}


def standing(tab):
    return tab.visit.page, tab.open.hand, tab.open.panel, tab.open.cursor.step, tab.open.cursor.viewer


def test_a_new_visitor_is_at_the_front_door_with_nothing_unfinished(tab):
    assert (tab.link(), left(tab)) == ({"page": "home", "lang": "en"}, {})


def test_a_served_file_opens_at_once(store):
    tab = Workspace(store, Visitor(), "en", sample_path("revoke"))
    tab.follow_link({})
    assert (tab.visit.page, tab.open.hand) == ("replay", sample("revoke"))


def test_a_link_that_leads_nowhere_shows_no_other_hand(store):
    tab = new_tab(store, Visitor(), {"page": "replay", "hand": "sample.none"})
    assert tab.visit.page == "home"
    assert "cannot be opened" in said(tab)


def test_a_link_keeps_the_panel_the_step_and_the_seat(store):
    link = {"hand": "sample.pair-dig", "panel": "coach", "step": "12", "seat": "2"}
    tab = new_tab(store, Visitor(), link)
    expected = ("replay", sample("pair-dig"), "coach", 12, 2)
    assert standing(tab) == standing(reloaded(tab)) == standing(new_tab(store, Visitor(), tab.link())) == expected


@pytest.mark.parametrize(("panel", "seat"), [("match", "5"), ("dispute", "x"), ("", "-1")])
def test_a_panel_or_a_seat_that_the_hand_lacks_is_passed_over(store, panel, seat):
    tab = new_tab(store, Visitor(), {"hand": "sample.pair-dig", "panel": panel, "seat": seat})
    assert (tab.open.panel, tab.open.cursor.viewer) == ("score", 0)


def test_back_returns_to_an_earlier_hand_with_the_note_written_since(tab):
    tab.shelf.pick(first_sample())
    tab.open.seek(5)
    earlier = tab.link()
    write(tab, "kept")
    tab.shelf.pick(samples()[1])
    tab.go_back_to(earlier)
    assert ([note.text for note in tab.open.hand.notes], tab.open.cursor.step) == (["kept"], 5)


def test_back_to_the_front_door_leaves_the_hand_open(tab):
    front_door = tab.link()
    tab.shelf.pick(samples()[1])
    tab.go_back_to(front_door)
    assert tab.visit.page == "home"
    left(tab)["open"].resume()
    assert (tab.visit.page, tab.open.hand) == ("replay", sample("banker-holds"))


def test_a_step_an_edit_or_the_language_is_no_place_in_the_history_but_a_panel_is(tab):
    tab.shelf.pick(first_sample())
    screen = tab.screen()
    tab.open.seek(3)
    write(tab, "a note")
    tab.editor.save()
    tab.visit.switch_language()
    assert tab.screen() == screen
    tab.open.turn_to_panel("share")
    assert tab.screen() != screen


def test_the_evening_and_a_recording_are_offered_in_a_new_tab(tab, other_tab):
    score(tab, HELD)
    visiting.start_recording(tab)
    found = left(other_tab)
    assert found["evening"].detail == "After 1 hand: 甲 +3, 乙 -1, 丙 -1, 丁 -1"
    for kind, page in (("evening", "calculator"), ("recording", "record")):
        found[kind].resume()
        assert other_tab.visit.page == page


def test_a_hand_is_unfinished_in_any_tab_until_it_is_on_the_sheet(tab, other_tab):
    go_to(other_tab, "calculator")
    hand_id = type_figures(tab, HELD)
    assert "scoring" in left(tab)
    tab.calculator.open_verdict(hand_id)
    left(other_tab)["scoring"].resume()
    assert other_tab.calculator.figures.defender_points == str(HELD)
    tab.calculator.next_hand(hand_id)
    assert "scoring" not in left(tab)


def test_an_unsaved_edit_is_offered_in_any_tab_until_it_is_saved(tab, other_tab):
    tab.shelf.pick(samples()[3])
    write(tab, "not saved")
    assert list(left(tab)) == ["unsaved"]
    left(other_tab)["unsaved"].resume()
    assert "not saved" in [note.text for note in other_tab.open.hand.notes]
    other_tab.editor.save()
    assert list(left(tab)) == ["open"]


def test_every_unsaved_hand_is_offered(tab):
    for given in samples()[:6]:
        tab.shelf.pick(given)
        write(tab, "not saved")
    assert len({each.key for each in unfinished(reloaded(tab)) if each.kind == "unsaved"}) == 6


def test_after_a_restart_back_leads_to_the_latest_version_of_an_unsaved_hand(tab, store):
    tab.shelf.pick(first_sample())
    write(tab, "first")
    earlier = tab.link()
    write(tab, "second")
    restarted = new_tab(store, Visitor(), go_to(tab, "home").link())
    restarted.go_back_to(earlier)
    assert [note.text for note in restarted.open.hand.notes] == ["second"]
    restarted.shelf.pick(samples()[1])
    left(restarted)["unsaved"].resume()
    assert [note.text for note in restarted.open.hand.notes] == ["second"]


def test_the_front_door_begins_a_fresh_score_and_still_offers_the_kept_one(tab):
    tab.calculator.open_verdict(type_figures(tab, HELD))
    tab.begin_job("calculator")
    tab.refresh()
    assert (tab.calculator.figures, tab.calculator.kept) == (FiguresForm(), None)
    left(tab)["scoring"].resume()
    tab.calculator.figures.defender_points = "70"
    tab.begin_job("calculator")
    assert (tab.calculator.figures.defender_points, tab.calculator.kept.figures.defender_points) == ("70", HELD)


def test_a_seats_view_holds_through_a_sheet_and_keeps_the_title_from_the_front_door(store):
    tab = new_tab(store, Visitor(), {"hand": "sample.match", "seat": "2"})
    tab.shelf.turn_to(tab.open.hand_ids[1])
    assert (tab.open.is_veiled, left(tab)["open"].detail) == (True, "南's view")


def test_two_versions_of_a_hand_are_offered(tab, other_tab):
    hand_id = score(tab, HELD)
    visiting.collide(tab, other_tab, hand_id)
    assert left(new_tab(tab.visit.library.store, Visitor()))["contested"].key == hand_id


def test_an_exercise_opens_at_its_question_in_that_seats_view(tab):
    lesson = sample("banker-holds")
    saved(tab, lesson.changed(title="mine"))
    saved(tab, replay.load(sample_path("revoke"))[0])
    (own,) = practice.own_exercises(tab, tab.collection.contents().rows)
    for exercise in (own, practice.sample_exercises()[0]):
        practice.begin(tab, exercise)
        asked = lesson.quizzes[0].at
        assert (tab.open.frame["next"], tab.open.cursor.viewer, tab.open.is_veiled) == (asked, asked.seat, True)


def test_the_panels_are_veiled_again_for_each_seat_and_never_for_another_hand(tab):
    open = tab.open
    open.look_from(2)
    open.unveil()
    open.moved(Cursor("", 4, open.cursor.seeks, 2))
    assert not open.is_veiled
    for viewer, is_veiled in ((0, False), (2, True), (3, True)):
        open.moved(Cursor("", 4, open.cursor.seeks, viewer))
        assert open.is_veiled == is_veiled
    open.moved(Cursor("", 5, open.cursor.seeks, viewer=0, quiz_seat=1))
    assert open.is_veiled
    tab.shelf.pick(samples()[1])
    assert (open.is_veiled, open.cursor.viewer) == (False, 0)


def test_placings_are_tapped_in_order_and_a_second_tap_counts_once():
    figures = FiguresForm()
    for seat, is_out in ((2, True), (2, True), (1, True), (4, True), (1, False), (1, False)):
        figures.place(seat, is_out)
    assert figures.placings == "2 4"
    assert FiguresForm(placings="南 北").tapped_placings is None
