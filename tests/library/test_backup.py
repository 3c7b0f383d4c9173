"""A restore adds what is missing, counts no hand twice and undoes no edit."""

import io
import zipfile

import pytest

import replay
from replay.library import backup as backups
from replay.library.backup import backup, restore
from replay.library.house_rules import HouseRules, save_rules, saved_rules
from replay.library.roster import Roster, read_roster, roster_from_text, save_roster
from replay.library.sheets import Sheet
from replay.library.trash import Deleted
from tests.library.building import (
    FOR_THE_DEFENDERS,
    banker_has,
    codes,
    edit,
    edit_from,
    files_in,
    ids,
    in_memory,
    match_of,
    placings,
    put_file,
    result,
    scored,
    totals,
)
from tests.support import hand, sample


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def copy_of(library):
    copy = in_memory()
    restore(copy, backup(library))
    return copy


def all_of(library):
    order = ids(library)
    hands = [(library.hands.read(id), library.hands.history(id), library.hands.rivals(id)) for id in order]
    sheets = {id: (sheet.heading, sheet.hands) for id, sheet in library.sheets.all().items()}
    return order, hands, sheets, set(library.trash.contents()), placings(library)


def with_a_choice_waiting():
    library = in_memory(scored(1))
    (id,) = ids(library)
    edit(library, id, bid=80)
    edit_from(library, id, scored(1), bid=85)
    return library, id


def choose(library, id, take_rival):
    (rival,) = library.hands.rivals(id)
    library.hands.choose(id, rival.id, take_rival=take_rival, by=None)


@pytest.fixture
def club(library, folder):
    """甲 has 9: seven hands count, of which two are lost."""
    put_file(folder, "twins.json", [result(35), result(35)])
    library.add([scored(1)])
    library.add(match_of(result(30), result(30), scored(2), scored(3), title="Friday"))
    library.add([result(80)])
    _, _, alone, first, _, decided, deleted, last = ids(library)
    edit(library, decided, decision=FOR_THE_DEFENDERS)
    edit_from(library, decided, scored(2), decision=FOR_THE_DEFENDERS | {"winner": "banker"})
    library.trash.delete(deleted)
    library.sheets.save("month", Sheet(hands=(alone, first, last)))
    return library


def test_a_restored_backup_is_the_same_library(club):
    copy = in_memory()
    arrivals = restore(copy, backup(club))
    assert (arrivals.new, arrivals.old, arrivals.problems) == (7, 0, [])
    assert totals(copy) == banker_has(9)
    assert all_of(copy) == all_of(club)


def test_restoring_again_changes_nothing(club, folder):
    data, copy, before = backup(club), copy_of(club), files_in(folder)
    for library in (club, copy):
        arrivals = restore(library, data)
        assert (arrivals.new, arrivals.updated, arrivals.collided, arrivals.old) == (0, 0, 0, 7)
    assert files_in(folder) == before
    assert all_of(copy) == all_of(club)


def test_a_library_that_has_moved_on_keeps_its_edits_and_new_hands(club):
    data = backup(club)
    for id in ids(club):
        edit(club, id, figures={"defender_points": 90})
    club.add([scored(9, 90)])
    before = all_of(club)
    assert restore(club, data).old == 7
    assert (all_of(club), totals(club)) == (before, banker_has(-24))


@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_restore_brings_back_what_was_deleted_since(club, is_emptied):
    data, sheets = backup(club), {id: club.sheets.match(id) for id in club.sheets.all()}
    for id in sheets:
        club.trash.delete_sheet(id, with_hands=True)
    for id in ids(club):
        club.trash.delete(id)
    if is_emptied:
        club.trash.empty(club.trash.contents())
    assert restore(club, data).new == 7
    assert totals(club) == banker_has(9)
    assert {id: club.sheets.match(id) for id in club.sheets.all()} == sheets


def test_a_restore_deletes_nothing(club):
    data = backup(club)
    club.trash.put_back(*club.trash.contents())
    restore(club, data)
    assert totals(club) == banker_has(12)


def test_a_hand_in_the_backups_trash_is_known_to_an_older_backup():
    library = in_memory(match_of(result(30)))
    older, (id,) = backup(library), ids(library)
    edit(library, id, bid=80)
    library.trash.delete(id)
    copy = copy_of(library)
    assert (ids(copy), copy.trash.contents(), copy.sheets.all()) == ([], [Deleted(id)], library.sheets.all())
    restore(copy, older)
    assert (ids(copy), copy.hands.read(id).bid, copy.trash.contents()) == ([id], 80, [])


def test_a_later_backup_brings_its_edits_and_their_undo():
    home = in_memory(scored(1))
    away, (id,) = copy_of(home), ids(home)
    change = edit(away, id, decision=FOR_THE_DEFENDERS)
    assert restore(home, backup(away)).updated == 1
    assert totals(home) == banker_has(-3)
    home.hands.undo(id, change, None)
    assert totals(home) == banker_has(3)


def test_two_libraries_that_trade_backups_take_each_edit_once():
    home = in_memory(scored(1))
    away, (id,) = copy_of(home), ids(home)
    edit(home, id, title="home")
    edit(away, id, bid=80)
    first = backup(away)
    restore(home, first)
    assert home.hands.read(id) == scored(1, title="home", bid=80)
    edit(home, id, bid=75)
    edit(away, id, tags=["away"])
    for data in (backup(away), first):
        restore(home, data)
        assert home.hands.read(id) == scored(1, title="home", tags=["away"])
    edit(away, id, tags=None)
    restore(away, backup(home))
    restore(home, backup(away))
    assert home.hands.read(id) == away.hands.read(id) == scored(1, title="home")
    assert home.hands.contested() == away.hands.contested() == []


@pytest.mark.parametrize(("take_rival", "bid"), [(True, 80), (False, 85)])
def test_edits_that_collide_are_asked_about_once(take_rival, bid):
    home = in_memory(scored(1))
    away, (id,) = copy_of(home), ids(home)
    edit(away, id, bid=80)
    for each in (80, 85):
        edit(home, id, bid=each)
    assert restore(home, backup(away)).collided == 1
    choose(home, id, take_rival)
    assert restore(home, backup(away)).old == 1
    restore(away, backup(home))
    for library in (home, away):
        assert (library.hands.read(id).bid, library.hands.contested()) == (bid, [])


@pytest.mark.parametrize("take_rival", [True, False])
def test_a_choice_that_has_been_made_is_not_asked_again(take_rival):
    library, id = with_a_choice_waiting()
    data, copy = backup(library), copy_of(library)
    edit(library, id, title="since")
    choose(library, id, take_rival)
    restore(library, data)
    restore(copy, backup(library))
    assert library.hands.contested() == copy.hands.contested() == []
    assert copy.hands.read(id) == scored(1, title="since", bid=85 if take_rival else 80)


@pytest.mark.parametrize("is_the_same_library", [True, False])
def test_taking_a_restored_rival_keeps_the_edits_made_since_it_collided(is_the_same_library):
    library, id = with_a_choice_waiting()
    edit(library, id, decision=FOR_THE_DEFENDERS)
    target = library if is_the_same_library else in_memory()
    restore(target, backup(library))
    choose(target, id, take_rival=True)
    assert target.hands.read(id) == scored(1, bid=85, decision=FOR_THE_DEFENDERS)


def test_two_hands_that_have_become_alike_stay_two():
    played = sample("pair-dig")
    library = in_memory(played, match_of(played.changed(title="other")))
    edit(library, ids(library)[1], title=played.title)
    assert len(ids(copy_of(library))) == 2


def test_a_hand_that_ended_like_one_in_the_library_is_still_restored(library, folder):
    put_file(folder, "twins.json", [result(), result()])
    copy = copy_of(library)
    copy.trash.empty([copy.trash.delete(ids(copy)[1])])
    restore(copy, backup(library))
    assert totals(copy) == banker_has(6)


def test_two_hands_under_one_id_are_restored_once():
    library = in_memory(scored(1, 35))
    data = zipped({"two.json": replay.dumps([scored(1, 40), scored(1, 45)])})
    for _ in range(2):
        restore(library, data)
        assert totals(library) == banker_has(6)


def test_other_hands_under_the_same_file_names_are_added_once(library, folder):
    put_file(folder, "night.json", match_of(result(30), result(35)))
    put_file(folder, "more.json", [result(40), result(40)])
    theirs = {"night.json": match_of(result(80), result(85)), "more.json": [result(90), result(90)]}
    data = zipped({name: replay.dumps(record) for name, record in theirs.items()})
    for _ in range(2):
        restore(library, data)
        assert (len(ids(library)), totals(library)) == (8, banker_has(0))
        assert [len(sheet.hands) for sheet in library.sheets.all().values()] == [2, 2]


def test_a_months_sheet_is_not_woven_into_an_evenings():
    home = in_memory(match_of(scored(1), scored(2)), scored(3))
    away, (evening,) = copy_of(home), home.sheets.all()
    away.sheets.save("month", Sheet(hands=tuple(ids(away))))
    restore(home, backup(away))
    assert {id: len(sheet.hands) for id, sheet in home.sheets.all().items()} == {evening: 2, "month": 3}


@pytest.mark.parametrize("is_edited_since", [False, True])
def test_a_restore_mends_a_hand_whose_file_is_damaged(library, folder, is_edited_since):
    id = library.add([scored(1)])[0].hand
    data = backup(library)
    if is_edited_since:
        edit(library, id, decision=FOR_THE_DEFENDERS)
    put_file(folder, f"{id}.json", b'{"game": "san')
    assert restore(library, data).new == 1
    assert (totals(library), library.contents().damaged) == (banker_has(-3 if is_edited_since else 3), {})
    assert files_in(folder)[f"originals/{id}.json"] == b'{"game": "san'


def test_an_edit_made_in_another_program_outlives_a_restore(library, folder):
    id = library.add([result(30)])[0].hand
    data = backup(library)
    put_file(folder, f"{id}.json", result(100))
    assert restore(library, data).old == 1
    assert (totals(library), library.hands.contested()) == (banker_has(-3), [])


def test_a_backups_rules_and_roster_overwrite_nothing():
    old, new = in_memory(), in_memory()
    for library, fine, people in ((old, 10, "甲, 老甲\n乙"), (new, 20, "甲, 阿甲")):
        save_rules(library.files, HouseRules(name="Friday", game="sandayi", rules={"throw_fine": fine}))
        save_roster(library.files, roster_from_text(people), Roster())
    for _ in range(2):
        restore(new, backup(old))
    saved = saved_rules(new.files).for_game("sandayi")
    assert {name: house.rules["throw_fine"] for name, house in saved.items()} == {"Friday": 20, "Friday (2)": 10}
    assert read_roster(new.files).as_text() == "甲, 阿甲, 老甲\n乙"


def test_a_damaged_file_in_a_backup_is_named_and_stops_no_other(library):
    arrivals = restore(library, zipped({"good.json": replay.dumps(result()), "bad.json": "{", "rules/bad.json": "{"}))
    assert (arrivals.new, [problem.file for problem in arrivals.problems]) == (1, ["bad.json", "rules/bad.json"])


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_a_library_zipped_by_hand_is_a_backup(club, folder, separator):
    files = {f"my club/{name}".replace("/", separator): data for name, data in files_in(folder).items()}
    copy = in_memory()
    restore(copy, zipped(files | {"__MACOSX/my club/._twins.json": b"\0"}))
    assert all_of(copy) == all_of(club)


def test_names_in_a_zip_file_choose_no_path(library, tmp_path):
    names = ["../out.json", "a/../../out.json", "../trash/...json", "../sheets/../other.json"]
    restore(library, zipped({name: replay.dumps(hand(title=name)) for name in names}))
    assert len(ids(library)) == 3
    assert [path.name for path in tmp_path.iterdir()] == ["library"]


@pytest.mark.parametrize(("limit", "value"), [("LARGEST_BACKUP_MB", 2), ("MOST_FILES", 2)])
def test_a_backup_over_a_limit_restores_nothing(library, folder, monkeypatch, limit, value):
    monkeypatch.setattr(backups, limit, value)
    data = zipped({f"{number}.json": replay.dumps(scored(number)) + " " * (1 << 20) for number in range(3)})
    with pytest.raises(replay.RecordError) as raised:
        restore(library, data)
    assert (codes(raised), files_in(folder)) == (["backup_too_big"], {})


def test_a_file_in_a_backup_cannot_be_larger_than_it_says(library):
    data = zipped({"hand.json": replay.dumps(result()).encode().ljust(0x123456)})
    with pytest.raises(replay.RecordError) as raised:
        restore(library, data.replace((0x123456).to_bytes(4, "little"), (1000).to_bytes(4, "little")))
    assert codes(raised) == ["not_a_backup"]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"{}",
        zipped({"photo.jpg": "x"}),
        zipped({"a.json": "{}"})[:-30],
        zipped({"a.json": "{}"}, zipfile.ZIP_BZIP2),
    ],
    ids=["empty", "no zip", "no records", "cut short", "bzip2"],
)
def test_what_is_no_backup_is_refused(library, data):
    with pytest.raises(replay.RecordError) as raised:
        restore(library, data)
    assert codes(raised) == ["not_a_backup"]
