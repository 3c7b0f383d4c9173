"""The URL, and what a browser holds."""

import json

import pytest

import replay
from replay.formats.links import packed
from replay.library.store import MemoryStore
from replay.workspace.browser_copies import HeldByBrowser, copy_for_browser, take_from_browser
from replay.workspace.visit import Visitor
from tests.support import hand, record, sample, sample_path
from tests.workspace import visiting
from tests.workspace.visiting import by_seat, errors, new_tab, reloaded, said, saved, score, sheet_totals, stored, write

MATCH = replay.load(sample_path("match"))


def held(**texts):
    return HeldByBrowser(**{"draft": None, "evening": None, "own_copy": None} | texts)


def test_a_released_link_to_a_sample_opens_at_its_step(store):
    tab = new_tab(store, Visitor(), {"hand": "sample.pair-dig", "step": "7", "page": "replay"})
    assert (tab.open.hand, tab.open.cursor.step) == (sample("pair-dig"), 7)


def test_a_released_link_to_a_hand_of_a_packed_match_opens_it(store):
    tab = new_tab(store, Visitor(), {"hand": f"z.{packed(MATCH)}", "n": "3"})
    assert (tab.open.number, tab.open.hand.tricks) == (3, MATCH[2].tricks)


@pytest.mark.parametrize("link", ["z.broken", "sample.none", "lib.none", "lib.../outside", "unsaved", ""])
def test_a_link_that_leads_nowhere_says_so(store, link):
    assert said(new_tab(store, Visitor(), {"hand": link, "n": "x", "step": "-4"}))


def test_a_link_follows_its_hand_when_an_earlier_one_is_taken_off(tab):
    saved(tab, MATCH)
    first_place = tab.open.place
    tab.shelf.turn_to(tab.open.hand_ids[2])
    link = tab.link()
    tab.collection.delete(first_place)
    assert new_tab(tab.visit.library.store, Visitor(), link).open.hand.tricks == MATCH[2].tricks


def test_an_edited_sample_travels_in_its_link(tab, store):
    write(tab, "for a friend")
    friend = new_tab(store, Visitor(), tab.link())
    assert [note.text for note in friend.open.hand.notes] == ["for a friend"]


def test_a_reload_keeps_the_way_back_from_an_unsaved_edit(tab):
    write(tab, "a slip")
    tab = reloaded(tab)
    tab.editor.undo(tab.editor.last_edit().last.id)
    assert tab.open.hand.notes == ()


def test_a_half_tapped_draft_of_the_last_release_goes_on(tab):
    draft = json.dumps({"start": record("sandayi"), "taps": ["card:SA", "done", "card:S3"]})
    for _ in range(2):
        assert take_from_browser(tab.visit, held(draft=draft))
    visiting.tap(tab, ["card:S4", "card:S6"])
    (row,) = tab.visit.library.contents().rows
    assert stored(tab, row.key).tricks == hand("sandayi", "1 SA | 2 S3 | 3 S4 | 4 S6").tricks


def test_an_evening_of_the_last_release_goes_on_and_counts_once(tab):
    saved(tab, MATCH)
    evening = json.dumps({"kept": packed(MATCH), "at": 1_790_000_000_000})
    for _ in range(2):
        assert take_from_browser(tab.visit, held(evening=evening))
    assert len(tab.evening.hand_ids()) == len(tab.visit.library.contents().rows) == 5


@pytest.mark.parametrize("field", ["draft", "evening"])
def test_damaged_storage_is_reported(tab, field):
    take_from_browser(tab.visit, held(**{field: "{not json"}))
    assert errors(tab)


def test_without_a_library_the_browser_carries_the_evening_over_a_restart():
    tab = new_tab(MemoryStore(), Visitor())
    score(tab, 65)
    visiting.start_recording(tab)
    visiting.tap(tab, ["card:SA", "done"])
    after_restart = new_tab(MemoryStore(), Visitor(tab.visit.visitor.id))
    take_from_browser(after_restart.visit, held(own_copy=json.dumps(copy_for_browser(tab.visit))))
    assert sheet_totals(after_restart) == by_seat(3, -1, -1, -1)
    assert stored(after_restart, after_restart.recorder.progress().hand).tricks == hand("sandayi", "1 SA").tricks
