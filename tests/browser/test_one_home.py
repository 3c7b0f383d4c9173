"""A hand has one stored copy, whichever tab or page changes it."""

import pytest
from playwright.sync_api import expect

import replay
from tests.browser.harness import PHONE, another_tab, download, go_to, press, reload, serving, type_into
from tests.browser.playing import (
    change_card,
    correct,
    decide,
    fold,
    heard,
    in_editor,
    name_players,
    notice,
    row,
    score,
    standings,
    start_recording,
    step,
    stored_hands,
    tap,
)
from tests.browser.settling import settled
from tests.support import hand, sample, taps_for

DETAILS = "Title, date, tags and names"


def import_file(page, path):
    fold(page, "Import, back up and restore")
    page.locator("[class*=st-key-library_upload] input").set_input_files(path)
    expect(notice(page)).to_be_visible()
    settled(page)


@pytest.fixture
def saved(visit, tmp_path):
    """Puts a hand in the shared library under this title, and opens it."""

    def save(title, **options):
        two_tricks = ("1 SA | 2 S5 | 3 S3 | 4 S4", "1 CA | 2 C3 | 3 C4 | 4 C6")
        replay.dump(hand("sandayi", *two_tricks, title=title, id=title), tmp_path / "hand.json")
        page = visit("page=library", **options)
        import_file(page, tmp_path / "hand.json")
        type_into(page, "Player, title or tag", title)
        press(row(page, title), "View")
        return page

    return save


def stored(library, id):
    (found,) = [each for each in stored_hands(library) if each.id == id]
    return found


def test_a_correction_in_one_tab_and_a_note_in_another_are_both_kept(saved, library):
    first = saved("two tabs")
    second = another_tab(first)
    press(second, "Notes")
    change_card(first, 1, "SA", "SK")
    type_into(second, "Note", "from the second tab")
    found = stored(library, "two tabs")
    assert (found.tricks[0][0].cards, [note.text for note in found.notes]) == (("SK",), ["from the second tab"])
    press(reload(first), "Result")
    expect(first.locator(".note")).to_have_text("from the second tab")
    step(second, "next")
    expect(second.locator(".spot [data-card=SK]")).to_be_visible()


def test_two_titles_for_one_hand_both_wait_until_someone_chooses(saved, library):
    first = saved("collision")
    second = another_tab(first)
    press(second, "Edit")
    fold(second, DETAILS)
    type_into(second, "Title", "second title")
    correct(first, DETAILS, {"Title": "first title"})
    press(fold(second, DETAILS), "Apply")
    expect(second.get_by_text("Part of this hand was changed in two ways")).to_be_visible()
    assert stored(library, "collision").title == "first title"
    expect(row(reload(first), "The other version")).to_contain_text("second title")
    press(first, "Use this")
    assert stored(library, "collision").title == "second title"
    expect(first.get_by_text("changed in two ways")).to_have_count(0)


@pytest.mark.parametrize("mistake", ["card", "trump"])
def test_a_correction_stands_when_the_recording_is_finished(visit, mistake):
    played, page = sample("pair-dig"), visit("page=record", PHONE)
    taps = taps_for(played)
    two_tricks = len(taps_for(played.changed(tricks=played.tricks[:2], notes=None, quizzes=None, variations=None)))
    start_recording(page, "北", "♠spades" if mistake == "trump" else "♦diamonds")
    tap(page, ["card:CK" if mistake == "card" else taps[0], *taps[1:two_tricks]])
    press(page, "View this hand")
    if mistake == "card":
        change_card(page, 1, "CK", "CA")
    else:
        press(page, "Edit")
        in_editor(page, "Set-up", "♦diamonds")
    in_editor(page, "Record the play")
    tap(page, taps[two_tricks:])
    heard(page)
    expect(page.locator(".notices .result")).to_contain_text("The defenders win with 125")
    press(page, "View this hand")
    expect(page.locator(".st-key-slot_score")).to_contain_text("The defenders win with 125")


def test_decisions_on_a_sheet_outlast_other_edits_and_a_restored_backup(visit, tmp_path):
    # 甲 makes 75 twice, and is paid 3 each time. The organiser gives the first hand to the defenders.
    expected = dict.fromkeys(["甲", "乙", "丙", "丁"], 0)
    with serving("--library", tmp_path / "first") as (url, _):
        page = visit("page=calculator", server=url)
        name_players(page, expected)
        for _ in range(2):
            score(page, 60)
        press(page, "Score sheet (2)")
        other = another_tab(page)
        press(page, "Hand 1")
        decide(page, "the defenders")
        correct(other, DETAILS, {"Title": "the second hand"})
        press(other, "Totals")
        expect(other.locator(".headline")).to_have_text("甲 0, 乙 0, 丙 0, 丁 0")
        assert standings(other) == expected
        fold(go_to(page, "library"), "Import, back up and restore")
        (tmp_path / "backup.zip").write_bytes(download(page, "Back up the library").read_bytes())
    with serving("--library", tmp_path / "second") as (url, _):
        page = visit("page=library", server=url)
        fold(page, "Import, back up and restore")
        page.locator("[class*=st-key-backup_upload] input").set_input_files(tmp_path / "backup.zip")
        expect(notice(page)).to_contain_text("2 hands were added")
        expect(row(settled(page), "Score sheet")).to_contain_text("2 hands")
        assert standings(page) == expected


def test_deleting_says_what_goes_is_seen_in_other_tabs_and_is_undone_on_the_spot(saved, library):
    page = saved("to delete", viewport=PHONE)
    other = another_tab(page)
    go_to(page, "library")
    press(row(page, "to delete"), "Delete")
    expect(page.get_by_text("“to delete” goes to the trash")).to_be_visible()
    press(page, "Delete this hand")
    assert "to delete" not in [found.id for found in stored_hands(library)]
    expect(page.get_by_role("button", name="Delete this hand")).to_have_count(0)
    other.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(other.get_by_text("This hand is in the trash")).to_be_visible()
    press(page, "Undo")
    expect(row(page, "to delete")).to_be_visible()
    assert stored(library, "to delete").title == "to delete"


def test_undo_is_in_view_far_down_a_list_and_the_trash_can_be_emptied(visit, tmp_path):
    replay.dump([sample("shengji").changed(id=f"h{n}", title=f"deal {n:02}") for n in range(12)], tmp_path / "a.jsonl")
    with serving("--library", tmp_path / "library") as (url, _):
        page = visit("page=library", PHONE, server=url)
        import_file(page, tmp_path / "a.jsonl")
        press(page, "✕")
        for _ in range(2):
            press(page, "Delete")
            press(page, "Delete this hand")
            expect(page.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)
        press(page, "Undo")
        expect(page.get_by_text("11 hands", exact=True)).to_be_attached()
        press(fold(page, "Trash"), "Empty the trash")
        expect(page.get_by_text("This destroys the 1 item in the trash")).to_be_visible()
        press(page, "Delete for good")
        expect(notice(page)).to_contain_text("The trash is empty.")
        expect(page.locator("summary", has_text="Trash")).to_have_count(0)
    assert len(stored_hands(tmp_path / "library")) == 11


def test_a_correction_is_undone_after_a_reload_and_a_missing_trick_is_added(saved, library):
    page = saved("undone")
    change_card(page, 1, "SA", "SK")
    press(reload(page), "Undo the correction")
    assert stored(library, "undone").tricks[0][0].cards == ("SA",)
    press(page, "Edit")
    in_editor(page, "+ Trick")
    tap(page, ["card:DA"])
    in_editor(page, "Next seat")
    tap(page, ["card:D3", "card:D4", "card:D6"])
    heard(page)
    assert [play.cards for play in stored(library, "undone").tricks[2]] == [("DA",), ("D3",), ("D4",), ("D6",)]
