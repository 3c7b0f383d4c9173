"""Hands go into a library once, and are edited, deleted and found there."""

import datetime

import pytest

import replay
from replay.library.folder import FolderStore
from replay.library.house_rules import HouseRules, add_rules, delete_rules, save_rules, saved_rules
from replay.library.library import Library
from replay.library.search import Search, matching
from replay.library.trash import Deleted
from tests.library.building import (
    FOR_THE_DEFENDERS,
    banker_has,
    codes,
    edit,
    edit_from,
    files_in,
    ids,
    match_of,
    result,
    scored,
    totals,
)
from tests.support import hand, sample


def add(library, record):
    return library.add([record])[0].hand


def test_importing_twice_in_any_format_stores_once(library):
    address, first = library.add([sample("pair-dig")])
    again, second = library.add(replay.loads(replay.dumps(sample("pair-dig"), format="text")))
    assert (first.new, second.new, second.old) == (1, 0, 1)
    assert ids(library) == [address.hand] == [again.hand]


def test_a_match_that_has_grown_gains_only_its_new_hands(library):
    first, _ = library.add(match_of(result(30), result(30)))
    second, arrivals = library.add(match_of(result(30), result(30), result(80)))
    assert (second.sheet, arrivals.new, arrivals.old) == (first.sheet, 1, 2)
    assert totals(library) == banker_has(3)


def test_no_title_id_or_key_chooses_a_path(library, folder, tmp_path):
    id = add(library, hand(id="../../out", title="/etc/x"))
    outside = replay.dumps(hand()).encode()
    (tmp_path / "outside.json").write_bytes(outside)
    for use in (library.hands.read, library.trash.delete, lambda id: library.hands.write(id, result())):
        with pytest.raises(replay.RecordError):
            use("../outside")
    assert library.locate("../outside") is None
    assert set(files_in(tmp_path)) == {"outside.json", f"library/{id}.json", "library/club/catalogue.json"}
    assert (tmp_path / "outside.json").read_bytes() == outside


def test_two_editors_of_different_things_are_both_heard(library):
    id = add(library, result())
    edit_from(library, id, result(), bid=80)
    assert not edit_from(library, id, result(), notes=[{"text": "why"}]).collided
    assert library.hands.read(id) == result(bid=80, notes=[{"text": "why"}])


@pytest.mark.parametrize(("take_rival", "title", "other"), [(True, "second", "first"), (False, "first", "second")])
def test_the_second_of_two_editors_waits_for_a_choice(library, folder, take_rival, title, other):
    id = add(library, result())
    edit_from(library, id, result(), title="first")
    assert edit_from(library, id, result(), title="second").collided
    edit(library, id, bid=80)
    hands = Library(FolderStore(folder)).hands
    assert (hands.read(id).title, hands.contested()) == ("first", [id])
    (rival,) = hands.rivals(id)
    for _ in range(2):
        hands.choose(id, rival.id, take_rival=take_rival, by=None)
    assert (hands.read(id), hands.contested()) == (result(title=title, bid=80), [])
    assert hands.history(id).has_known(result(title=other).model_dump(mode="json", exclude_defaults=True))


def test_more_of_the_same_typing_is_one_rival(library):
    id = add(library, result())
    edit(library, id, title="first")
    for title in ("s", "se", "second"):
        edit_from(library, id, result(), series="typing", title=title)
    assert [rival.hand.title for rival in library.hands.rivals(id)] == ["second"]


def test_undo_outlives_a_restart_and_keeps_later_edits(library, folder):
    id = add(library, result())
    change = edit(library, id, bid=80)
    edit(library, id, title="later")
    for _ in range(2):
        Library(FolderStore(folder)).hands.undo(id, change, None)
    assert library.hands.read(id) == result(title="later")


def test_an_edit_that_has_been_changed_again_is_not_undone(library):
    id = add(library, result())
    change = edit(library, id, bid=80)
    edit(library, id, bid=85)
    with pytest.raises(replay.RecordError) as raised:
        library.hands.undo(id, change, None)
    assert (codes(raised), library.hands.read(id).bid) == (["changed_since"], 85)


def test_the_version_before_a_correction_is_not_called_already_saved(library):
    id = add(library, sample("pair-dig"))
    edit(library, id, title="corrected")
    address, arrivals = library.add([sample("pair-dig")])
    assert (address.hand, arrivals.old, arrivals.collided) == (id, 0, 1)
    assert [rival.hand for rival in library.hands.rivals(id)] == [sample("pair-dig")]


def test_an_edit_to_one_hand_of_a_sheet_does_not_cancel_a_decision_on_another(library):
    first, second = add(library, scored(1)), add(library, scored(2))
    address, _ = library.add(match_of(scored(1), scored(2)))
    seen = library.sheets.match(address.sheet)
    edit(library, first, decision=FOR_THE_DEFENDERS)
    edit_from(library, second, seen.hands[1], title="renamed")
    on_sheet = library.sheets.match(address.sheet).hands
    assert on_sheet == (scored(1, decision=FOR_THE_DEFENDERS), scored(2, title="renamed"))
    assert totals(library) == banker_has(0)


def test_delete_can_be_undone_and_keeps_the_hands_place_on_its_sheet(library):
    address, _ = library.add(match_of(scored(1), scored(2), scored(3)))
    first, second, third = ids(library)
    deleted = library.trash.delete(second)
    assert (library.sheets.hand_ids(address.sheet), library.trash.contents()) == ([first, third], [deleted])
    assert totals(library) == banker_has(6)
    library.trash.put_back(deleted)
    assert library.sheets.match(address.sheet).hands == (scored(1), scored(2), scored(3))


@pytest.mark.parametrize(("with_hands", "left"), [(True, 0), (False, 2)])
def test_a_sheet_is_deleted_with_or_without_its_hands(library, with_hands, left):
    address, _ = library.add(match_of(scored(1), scored(2)))
    deleted = library.trash.delete_sheet(address.sheet, with_hands=with_hands)
    assert (len(ids(library)), library.sheets.all(), library.trash.contents()) == (left, {}, [deleted])
    library.trash.put_back(deleted)
    assert library.sheets.match(address.sheet).hands == (scored(1), scored(2))


def test_emptying_the_trash_destroys_only_what_was_seen_there(library, folder):
    first, second = add(library, scored(1)), add(library, scored(2))
    edit(library, first, title="private")
    seen = [library.trash.delete(first)]
    library.trash.delete(second)
    library.trash.empty(seen)
    assert library.trash.contents() == [Deleted(second)]
    assert not [name for name, data in files_in(folder).items() if b"private" in data]
    with pytest.raises(replay.RecordError) as raised:
        library.trash.put_back(seen[0])
    assert codes(raised) == ["trash_emptied"]


def test_saving_rules_under_a_name_in_use_keeps_the_other_set(library):
    def friday(fine, game="sandayi"):
        return HouseRules(name="Friday", game=game, rules={"throw_fine": fine})

    def fines(game):
        return {name: house.rules["throw_fine"] for name, house in saved_rules(library.files).for_game(game).items()}

    add_rules(library.files, friday(5, "shengji"))
    kept_as = [save_rules(library.files, friday(fine)) for fine in (10, 20, 20, 30)]
    assert kept_as == [None, "Friday (2)", None, "Friday (3)"]
    assert fines("sandayi") == {"Friday": 30, "Friday (2)": 10, "Friday (3)": 20}
    delete_rules(library.files, "Friday", "sandayi")
    assert (list(fines("sandayi")), fines("shengji")) == (["Friday (2)", "Friday (3)"], {"Friday": 5})


@pytest.mark.parametrize(
    ("search", "found"),
    [
        (Search(player="甲"), ["a"]),
        (Search(game="shuangkou"), ["b"]),
        (Search(tag="final"), ["b"]),
        (Search(since=datetime.date(2026, 2, 1)), ["b"]),
        (Search(violation="lead_out_of_turn"), ["a"]),
        (Search(text="FIN"), ["b"]),
    ],
)
def test_search(library, search, found):
    library.add([hand("sandayi", "2 SA", id="a", players=list("甲乙丙丁"), date="2026-01-05")])
    library.add([hand("shuangkou", id="b", tags=["final"], date="2026-03-01")])
    assert [row.id for row in matching(library.contents().rows, search).rows] == found
