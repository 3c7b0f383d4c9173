"""Deleting, the trash and backups."""

import pytest

import replay
from replay.library.backup import backup
from replay.library.folder import FolderStore
from replay.library.listed import ListedSheet
from replay.library.roster import Roster
from replay.library.trash import Deleted
from replay.workspace.places import Place
from replay.workspace.visit import Visitor
from tests.support import sample, sample_path
from tests.workspace import visiting
from tests.workspace.visiting import by_seat, club_totals, decide, errors, look_at, said, saved, score, stored, write


def listed(tab):
    return {row.key for row in tab.collection.contents().rows}


def sheets(tab):
    items = tab.collection.listing(tab.collection.contents().rows, Roster()).items
    return [item for item in items if isinstance(item, ListedSheet)]


@pytest.fixture
def match(tab):
    """The ids of its five hands."""
    saved(tab, replay.load(sample_path("match")))
    return tab.open.hand_ids


def test_deleting_one_hand_of_a_match_leaves_the_others_everywhere(tab, other_tab, match):
    look_at(other_tab, match[0])
    tab.collection.delete(Place(tab.visit.library, match[2]))
    other_tab.refresh()
    assert other_tab.open.hand_ids == [*match[:2], *match[3:]]
    assert listed(other_tab) == set(other_tab.open.hand_ids)
    tab.notices.undo()
    other_tab.refresh()
    assert other_tab.open.hand_ids == match


def test_deleting_a_match_says_how_many_hands_went(tab, match):
    tab.collection.delete_sheet(tab.open.place.sheet, with_hands=True)
    assert "5 hands" in said(tab)
    assert listed(tab) == set()
    tab.refresh()
    tab.notices.undo()
    (sheet,) = sheets(tab)
    assert [row.key for row in sheet.rows] == match


def test_deleting_only_the_sheet_keeps_its_hands(tab, match):
    tab.collection.delete_sheet(tab.open.place.sheet, with_hands=False)
    assert listed(tab) == set(match)
    assert sheets(tab) == []


def test_a_tab_sees_that_its_hand_was_deleted_and_keeps_what_it_writes(tab, other_tab):
    hand_id = saved(tab, sample("single-dig"))
    look_at(other_tab, hand_id)
    tab.collection.delete(tab.open.place)
    write(other_tab, "written too late")
    assert other_tab.open.is_deleted
    assert listed(tab) == set()
    other_tab.collection.bring_back(other_tab.open.place)
    assert listed(tab) == {hand_id}
    assert stored(tab, hand_id).notes[0].text == "written too late"


def test_an_edit_to_a_hand_that_was_destroyed_can_still_be_saved(tab, other_tab):
    look_at(other_tab, saved(tab, sample("single-dig")))
    tab.collection.delete(tab.open.place)
    tab.collection.empty_trash(tab.visit.library.trash.contents())
    write(other_tab, "written too late")
    assert "deleted for good" in said(other_tab)
    other_tab.editor.save()
    (hand_id,) = listed(tab)
    assert stored(tab, hand_id).notes[0].text == "written too late"


def test_emptying_the_trash_destroys_only_what_was_shown(tab, other_tab):
    first, second = score(tab, 65), score(tab, 80)
    trash = tab.visit.library.trash
    tab.collection.delete(Place(tab.visit.library, first))
    shown = trash.contents()
    other_tab.collection.delete(Place(other_tab.visit.library, second))
    tab.collection.empty_trash(shown)
    assert trash.contents() == [Deleted(second)]
    tab.collection.put_back(Deleted(first))
    assert "emptied" in errors(tab)[0]


def test_a_restored_backup_has_the_same_standings_and_sheet(tab, tmp_path):
    ids = [score(tab, 65), score(tab, 65, banker=2), score(tab, 65, banker=3)]
    decide(look_at(tab, ids[0]), "defenders")
    tab.collection.delete(Place(tab.visit.library, ids[2]))
    elsewhere = visiting.new_tab(FolderStore(tmp_path / "elsewhere"), Visitor())
    for _ in range(2):
        elsewhere.collection.restore(backup(tab.visit.library))
        assert club_totals(elsewhere.visit.library) == by_seat(-4, 4, 0, 0)
    (sheet,) = sheets(elsewhere)
    assert [row.key for row in sheet.rows] == ids[:2]


def test_an_older_backup_does_not_cancel_a_decision(tab):
    hand_id = score(tab, 65)
    older = backup(tab.visit.library)
    decide(look_at(tab, hand_id), "defenders")
    tab.collection.restore(older)
    assert club_totals(tab.visit.library) == by_seat(-3, 1, 1, 1)
    assert tab.editor.rivals() == []


def test_a_downloaded_sheet_that_is_imported_again_counts_once(tab):
    score(tab, 65)
    score(tab, 65)
    downloaded = replay.dumps(tab.evening.place().record())
    visiting.paste(tab, downloaded).save()
    assert club_totals(tab.visit.library) == by_seat(6, -2, -2, -2)


def test_a_file_that_is_no_backup_is_refused(tab):
    tab.collection.restore(b"not a zip")
    assert "backup" in errors(tab)[0]


def test_hands_opened_as_a_sheet_are_not_copied(tab):
    ids = {score(tab, 65), score(tab, 80), saved(tab, sample("single-dig"))}
    for _ in range(2):
        tab.collection.open_as_sheet(tab.collection.contents().rows)
    assert set(tab.open.hand_ids) == listed(tab) == ids
    assert len(sheets(tab)) == 2


def test_two_tabs_each_add_a_person_to_the_roster(tab, other_tab):
    tab.club.roster_text, other_tab.club.roster_text = "甲, 老甲", "乙, 老乙"
    for each in (tab, other_tab):
        each.club.save_roster()
    assert sorted(person.name for person in tab.club.roster().people) == sorted("甲乙")


def test_an_archive_is_looked_at_without_entering_the_library(tab):
    tab.club.use_archive(sample_path("match").read_bytes(), "match.json")
    tab.club.open(tab.club.archive.rows[2])
    assert (tab.open.hand.tricks, listed(tab)) == (replay.load(sample_path("match"))[2].tricks, set())
