"""The Library page's one list, and its search."""

import pytest

from replay.library.listed import ListedSheet
from replay.library.roster import Roster, roster_from_text, save_roster, with_people
from replay.workspace.places import Place
from tests.library.building import match_of, result, scored
from tests.workspace.visiting import saved


def listed(tab, text=""):
    roster = tab.club.roster()
    tab.collection.browsing.narrow("text", text)
    return tab.collection.listing(with_people(tab.collection.contents().rows, roster), roster).items


def titles(tab, text=""):
    return [item.heading.title if isinstance(item, ListedSheet) else item.title_en for item in listed(tab, text)]


@pytest.fixture
def evening(tab):
    """甲 holds the bank twice and then loses it, by when 戊 has taken 丁's seat."""
    hands = scored(1), scored(2, players=list("甲乙丙戊")), scored(3, 80, players=list("甲乙丙戊"))
    saved(tab, match_of(*hands, title="Friday"))
    return tab.open.hand_ids


def test_a_match_is_one_row_with_its_totals_and_opens_on_them(tab, evening):
    (sheet,) = listed(tab)
    assert sheet.totals() == {"甲": 3, "乙": -1, "丙": -1, "丁": -1, "戊": 0}
    tab.collection.open_sheet(sheet)
    assert (tab.open.panel, tab.open.hand_ids) == ("match", evening)


def test_a_search_that_finds_part_of_a_match_opens_on_the_first_hand_found(tab, evening):
    (sheet,) = listed(tab, "戊")
    assert ([row.key for row in sheet.found], len(sheet.rows)) == (evening[1:], 3)
    tab.collection.open_sheet(sheet)
    assert (tab.open.number, tab.open.panel) == (2, "score")


def test_a_match_is_found_by_its_own_title(tab, evening):
    assert [len(sheet.found) for sheet in listed(tab, "friday") + listed(tab, "friday 丁")] == [3, 1]


def test_the_list_follows_deleting_and_undo(tab, evening):
    tab.collection.delete(Place(tab.visit.library, evening[2]))
    (sheet,) = listed(tab)
    assert sheet.totals()["甲"] == 6
    tab.collection.delete_sheet(sheet.id, with_hands=False)
    assert [row.key for row in listed(tab)] == [evening[1], evening[0]]
    tab.notices.undo()
    assert titles(tab) == ["Friday"]


def test_the_newest_is_first_and_a_hand_without_a_date_is_new_when_it_comes(tab):
    saved(tab, match_of(scored(1, date="2026-01-01"), scored(2, date="2026-03-01"), title="to March"))
    saved(tab, result(title="February", date="2026-02-01"))
    saved(tab, result(title="undated"))
    saved(tab, result(title="April", date="2026-04-01"))
    assert titles(tab) == ["April", "undated", "to March", "February"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Al", {"first", "alias"}),
        ("ＡＬ", {"first", "alias"}),
        ("老甲", {"first", "alias"}),
        ("南", {"winds"}),
        ("南京", {"Al always, in 南京"}),
        ("always", {"Al always, in 南京"}),
        ("al first", {"first"}),
        ("al 丁", {"first"}),
        ("AL  b", {"two words"}),
        ("final", {"winds"}),
        ("辛", set()),
    ],
)
def test_a_name_finds_those_who_played_and_other_words_find_text(tab, text, found):
    save_roster(tab.visit.library.files, roster_from_text("Al, 老甲\n辛"), Roster())
    saved(tab, result(title="first", players=["al", "乙", "丙", "丁"]))
    saved(tab, result(title="alias", players=["乙", "老甲", "丙", "戊"]))
    saved(tab, result(title="two words", players=["Al B", "乙", "丙", "丁"]))
    saved(tab, result(title="winds", players=list("东南西北"), tags=["final"]))
    saved(tab, result(title="Al always, in 南京", id="al-南", tags=["Al", "辛"]))
    assert set(titles(tab, text)) == found


def test_a_search_starts_at_the_top_and_leaves_the_standings_whole(tab):
    tab.collection.browsing.page = 3
    tab.collection.browsing.narrow("player", "甲")
    assert (tab.collection.browsing.page, tab.club.browsing.is_narrowed) == (1, False)


def test_making_a_match_of_lone_hands_can_be_undone(tab):
    for title in ("first", "second"):
        saved(tab, result(title=title))
    tab.collection.open_as_sheet(listed(tab))
    assert len(listed(tab)) == 1
    tab.notices.undo()
    tab.refresh()
    assert titles(tab) == ["second", "first"]
