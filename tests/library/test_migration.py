"""Libraries and backups of format 1 open whole, and so do files that are copied in later."""

import itertools
import os
import shutil

import pytest

import replay
from replay.library.backup import backup, restore
from replay.library.folder import FolderStore
from replay.library.house_rules import saved_rules
from replay.library.library import Library
from tests.library.building import (
    FOR_THE_DEFENDERS,
    RELEASED,
    RELEASED_TOTALS,
    banker_has,
    edit,
    files_in,
    ids,
    in_memory,
    match_of,
    placings,
    put_file,
    result,
    scored,
    totals,
    unpack_released,
)
from tests.support import sample

RELEASED_SHEET, RELEASED_FIFTH_HAND = "8f455f8e43005e61ab51", "9b47335268faa6e609cc"
# What the release named the file of `result()`.
RELEASED_NAME = "dbafba2729feae07ed6a"


def assert_is_the_released_library(library):
    assert {(line.player, line.payments, line.hands) for line in placings(library)} == {
        (player, payments, 5) for player, payments in RELEASED_TOTALS.items()
    }
    (sheet,) = library.sheets.all()
    assert [bool(hand.decision) for hand in library.sheets.match(sheet).hands] == [False] * 4 + [True]
    assert saved_rules(library.files).for_game("sandayi")["周五"].rules == {"contract": "banker_reaches_bid"}
    assert (len(ids(library)), library.contents().damaged, library.hands.contested()) == (5, {}, [])


@pytest.fixture
def released(tmp_path):
    return unpack_released(tmp_path / "released")


def test_the_released_library_opens_whole_and_no_file_is_lost(released):
    before = files_in(released)
    assert_is_the_released_library(Library(FolderStore(released)))
    after = files_in(released)
    assert {name: after.get(name) or after[f"originals/{name}"] for name in before} == before


def test_after_migration_no_files_time_matters(released):
    ids(Library(FolderStore(released)))
    migrated = files_in(released)
    for second, path in enumerate(sorted(released.rglob("*"))):
        os.utime(path, (second, second))
    assert_is_the_released_library(Library(FolderStore(released)))
    assert files_in(released) == migrated


def test_the_released_backup_opens_whole_however_often_and_wherever_it_is_restored(released):
    migrated, fresh, copy = Library(FolderStore(released)), in_memory(), in_memory()
    for library in (fresh, fresh, migrated):
        restore(library, (RELEASED / "backup.zip").read_bytes())
        assert_is_the_released_library(library)
    restore(copy, backup(migrated))
    assert_is_the_released_library(copy)


def test_old_links_lead_to_the_hands_one_copy(released):
    for library in (Library(FolderStore(released)), Library(FolderStore(released))):
        on_sheet, alone = library.locate(RELEASED_SHEET, 5), library.locate(RELEASED_FIFTH_HAND)
        assert (on_sheet.hand, on_sheet.sheet) == (alone.hand, RELEASED_SHEET)
        versions = library.hands.history(alone.hand).set_aside
        assert library.hands.read(alone.hand).decision.winner == "defenders"
        assert ["decision" in version.content for version in versions] == [False]


class Killed(BaseException):
    pass


def die_at_write(monkeypatch, number):
    """Nothing reaches the disk from that write on, so no handler can tidy up."""
    writes = itertools.count()

    def mortal(write):
        def call(*arguments, **options):
            if next(writes) >= number:
                raise Killed
            return write(*arguments, **options)

        return call

    for name in ("fsync", "replace", "unlink", "rmdir", "chmod"):
        monkeypatch.setattr(os, name, mortal(getattr(os, name)))


def test_migration_survives_being_killed_at_every_write(released, folder, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    before = files_in(released)
    for number in itertools.count():
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(released, folder)
        deaths = 0
        # The second death strikes whoever is finishing the first one's work.
        for fatal in (number, 2):
            with monkeypatch.context() as patch:
                die_at_write(patch, fatal)
                try:
                    Library(FolderStore(folder)).contents()
                except Killed:
                    deaths += fatal == number
        assert_is_the_released_library(Library(FolderStore(folder)))
        assert set(before.values()) <= set(files_in(folder).values())
        assert not (folder / ".saving").exists()
        if not deaths:
            break
    assert number > 2 * len(before)


@pytest.mark.parametrize(("second_saved_alone", "is_decided"), [(0, True), (20, False)])
def test_a_hand_saved_alone_and_in_a_match_counts_once_in_its_newest_version(
    library, folder, second_saved_alone, is_decided
):
    stamped, played, plain = scored(1), sample("pair-dig"), result(35)
    for name, alone in (("a", stamped), ("b", played), ("c", plain)):
        put_file(folder, f"{name}.json", alone, second_saved_alone)
    put_file(folder, "match.json", match_of(stamped.changed(decision=FOR_THE_DEFENDERS), played, plain), 10)
    found = sorted((row.score.defender_total, row.decided) for row in library.contents().rows)
    # Bare totals may be two hands that ended alike.
    assert found == [(30, is_decided), (35, False), (35, False), (125, False)]
    assert len(library.sheets.hand_ids("match")) == 3


def test_the_old_trash_is_kept_and_a_match_comes_back_from_it(library, folder):
    put_file(folder, "alone.json", scored(1))
    put_file(folder / "trash", "match.json", match_of(scored(1), scored(2)))
    assert totals(library) == banker_has(3)
    library.trash.put_back(*library.trash.contents())
    assert totals(library) == banker_has(6)
    assert library.sheets.match("match").hands == (scored(1), scored(2))


@pytest.mark.parametrize("comes_from_a_backup", [False, True])
def test_a_hand_that_the_release_edited_is_known_by_its_first_version(library, folder, tmp_path, comes_from_a_backup):
    put_file(folder, f"{RELEASED_NAME}.json", result(decision=FOR_THE_DEFENDERS))
    if comes_from_a_backup:
        put_file(tmp_path / "earlier", f"{RELEASED_NAME}.json", result())
        restore(library, backup(Library(FolderStore(tmp_path / "earlier"))))
    else:
        library.add([result()])
    assert (totals(library), library.hands.contested()) == (banker_has(-3), [RELEASED_NAME])


def test_an_old_backup_does_not_bring_back_a_decision_that_was_withdrawn(library, folder, tmp_path):
    for place in (folder, tmp_path / "earlier"):
        put_file(place, "alone.json", scored(1), 0)
    put_file(tmp_path / "earlier", "sheet.json", match_of(scored(1, decision=FOR_THE_DEFENDERS)), 10)
    put_file(folder, "sheet.json", match_of(scored(1)), 20)
    assert restore(library, backup(Library(FolderStore(tmp_path / "earlier")))).collided == 1
    assert totals(library) == banker_has(3)


def test_a_copy_that_is_put_in_the_folder_later_overwrites_no_decision(library, folder):
    id = library.add([scored(1)])[0].hand
    edit(library, id, decision=FOR_THE_DEFENDERS)
    put_file(folder, "as it was.json", scored(1))
    put_file(folder, "edited elsewhere.json", scored(1, 40))
    assert (ids(library), totals(library)) == ([id], banker_has(-3))
    assert [rival.hand for rival in library.hands.rivals(id)] == [scored(1, 40)]


def test_next_weeks_file_of_the_same_name_is_another_evening(library, folder):
    for last in (80, 35):
        put_file(folder, "night.json", match_of(result(30), result(last)))
        library.contents()
    assert (len(ids(library)), totals(library)) == (4, banker_has(6))


def test_a_damaged_matchs_sound_hands_count_once_before_and_after_it_is_mended(library, folder):
    whole = replay.dumps(match_of(result(30), result(35), result(40))).encode()
    put_file(folder, "night.json", whole.replace(b"35", b"36"))
    for each in (library, Library(FolderStore(folder))):
        assert (totals(each), list(each.contents().damaged)) == (banker_has(6), ["night"])
    put_file(folder, "night.json", whole + b"\n")
    assert (totals(library), library.contents().damaged) == (banker_has(9), {})
    assert library.sheets.match("night").hands == (result(30), result(35), result(40))
