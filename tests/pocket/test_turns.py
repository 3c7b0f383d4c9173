from base64 import b64encode
from urllib.parse import parse_qsl, urlsplit

import pytest

from replay.library.backup import restore
from replay.library.library import Library
from replay.library.store import MemoryStore
from replay.pocket.rehearsing import warm_the_reader, warming_up
from replay.referee.match import score_sheet
from replay.rules.declaration import GROUPS
from replay.screens.library import page as library_page
from replay.wording.words import Words
from replay.workspace.visit import POCKET, Visitor
from tests.pocket.phone import CONDITIONS, Tab
from tests.support import ROOT, message
from tests.workspace.visiting import COMPASS, HELD, LOST, by_seat, club_totals, new_tab

FAULT, MISSED = "Koudi went wrong", "were left out"


def restored(tab):
    library = Library(MemoryStore())
    restore(library, tab.go_to("home").download("Back up the library"))
    return library


def totals(database):
    """Of the one sheet in a new tab's backup."""
    return on_the_sheet(restored(Tab(database)))


def on_the_sheet(library):
    (sheet,) = library.sheets.all()
    return dict(score_sheet(library.sheets.match(sheet))[-1].totals)


def paid(banker):
    """East banks, and a bid of 75 is played for one from each defender."""
    return by_seat(3 * banker, -banker, -banker, -banker, names=COMPASS)


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("page", POCKET.pages)
def test_a_page_is_drawn_with_a_key_of_its_own_for_each_control(page, language, caplog):
    tab = Tab([], {"page": page, "lang": language})
    keys = [node["key"] for node in tab.nodes if node["key"]]
    assert (tab.reply["screen"]["page"], len(keys), caplog.text) == (page, len(set(keys)), "")


@pytest.mark.parametrize("panel", ["score", "correct", "share"])
def test_a_hands_panel_with_every_fold_open(panel, caplog):
    tab = Tab([], {"hand": "sample.revoke", "panel": panel})
    for _ in range(2):
        tab.turn(*({"key": node["key"], "value": True} for node in tab.nodes if node["key"].startswith("fold_")))
    assert (tab.link["panel"], caplog.text) == (panel, "")
    assert tab.reply["tab"]["open_folds"]


def test_the_engine_and_the_club_are_not_offered_even_by_a_link():
    tab = Tab([], {"hand": "sample.revoke", "panel": "review"})
    assert tab.tap_on("Panel", "Result")["options"] == ["Result", "Edit", "Share"]
    assert "analyse" not in str(tab.do("Panel", "Edit").data("hand_editor"))
    assert Tab([], {"page": "club"}).link["page"] == "home"


def test_an_evening_and_half_typed_figures_outlast_a_reload():
    tab = Tab([]).score(HELD).score(HELD)
    tab.turn(*tab.figures(LOST)).reloaded().do("Next hand")
    assert totals(tab.database) == paid(1)


def test_two_tabs_add_to_one_evening():
    database = []
    first, second = Tab(database).go_to("calculator"), Tab(database).go_to("calculator")
    second.turn(*second.figures(HELD))
    first.score(HELD)
    assert "Score sheet (2)" in str(second.do("Next hand").nodes)
    assert totals(database) == paid(2)


def test_a_double_tap_scores_once():
    tab = Tab([]).go_to("calculator")
    press = tab.turn(*tab.figures(HELD)).tap_on("Next hand")
    assert MISSED not in tab.turn(press, press).text
    assert totals(tab.database) == paid(1)


def test_taps_on_a_stand_in_count_once_python_has_started():
    stand_in = Tab([]).go_to("calculator")
    typing = stand_in.early(stand_in.tap_on("Seat 2", "乙"), stand_in.tap_on("Banker", "南"), *stand_in.figures(HELD))
    tab = Tab([], taps=[{"key": "", "value": "calculator"}, *typing]).do("Next hand")
    assert totals(tab.database) == {"东": -1, "乙": 3, "西": -1, "北": -1}


def test_next_hand_on_the_screen_from_before_a_reload_scores_once():
    before = Tab([]).go_to("calculator")
    press = before.turn(*before.figures(HELD)).tap_on("Next hand")
    assert MISSED not in before.reloaded(before.early(press, press)).text
    # As if the page had been reloaded again before that answer came.
    before.reloaded(before.early(press))
    assert totals(before.database) == paid(1)


def test_next_hand_counts_if_it_was_pressed_during_pythons_first_turn():
    before = Tab([]).go_to("calculator")
    press = before.turn(*before.figures(HELD)).tap_on("Next hand")
    before.reloaded().turn(*before.early(press))
    assert totals(before.database) == paid(1)


def test_recording_starts_from_a_stand_in():
    stand_in = Tab([]).go_to("record")
    choices = (("Banker", "东"), ("Bid", "75"), ("Trump", "♥hearts"), ("Start recording", True))
    tab = Tab([], {"page": "record"}, taps=stand_in.early(*(stand_in.tap_on(*choice) for choice in choices)))
    assert tab.data("recorder")["keypad"]["seat"] == 1


def test_an_early_tap_that_no_longer_fits_is_owned_up_to():
    stand_in = Tab([]).go_to("calculator")
    taps = stand_in.early(stand_in.tap_on("Game", Words("en")("game.shuangkou")), stand_in.tap_on("Bid", "75"))
    assert MISSED in Tab([], {"page": "calculator"}, taps=taps).text


def test_the_stand_ins_are_of_this_library():
    stand_ins = Tab([]).score(HELD).turn(wants_stand_ins=True).reply["stand_ins"]
    assert [screen["page"] for screen in stand_ins] == ["home", *POCKET.jobs]
    assert "Go on with the evening" in str(stand_ins[0])


def test_next_hand_on_a_stand_in_scores_the_figures_that_it_shows():
    before = Tab([]).go_to("calculator")
    before.turn(*before.figures(HELD)).go_to("home").turn(wants_stand_ins=True)
    before.reply["screen"] = before.reply["stand_ins"][1]
    before.reloaded([{"key": "", "value": "calculator"}, *before.early(before.tap_on("Next hand"))])
    assert totals(before.database) == paid(1)


@pytest.mark.parametrize(("failure", "said"), [("full", "Storage is full"), ("refused", "refuses to store")])
def test_what_could_not_be_stored_is_in_the_backup_and_is_stored_later(failure, said):
    tab = Tab([]).score(HELD)
    tab.failure = failure
    assert said in tab.score(HELD).text
    assert (totals(tab.database), on_the_sheet(restored(tab))) == (paid(1), paid(2))
    tab.failure = None
    assert said not in tab.turn().text
    assert totals(tab.database) == paid(2)


def test_a_correction_that_could_not_be_stored_does_not_wipe_out_another_tabs():
    first = Tab([]).score(HELD)
    first.do("Score sheet (1)").do("Panel", "Edit")
    second = first.reloaded()
    first.failure = "full"
    first.do("Defenders' points", "50").do("Apply")
    second.do("Defenders' points", "55").do("Apply")
    first.failure = None
    library = restored(first.turn())
    (row,) = library.contents().rows
    versions = [library.hands.read(row.key), *(rival.hand for rival in library.hands.rivals(row.key))]
    assert sorted(hand.figures.defender_points for hand in versions) == [50, 55]


def test_a_hand_that_could_not_be_stored_joins_the_one_that_another_tab_has_scored():
    first = Tab([]).score(HELD)
    second = first.reloaded()
    first.failure = "full"
    first.score(HELD)
    second.score(HELD)
    first.failure = None
    assert totals(first.turn().database) == paid(3)


def test_an_open_tab_stores_everything_again_when_the_browser_has_cleared_it():
    tab = Tab([]).score(HELD)
    tab.database.clear()
    assert totals(tab.turn(was_wiped=True).database) == paid(1)


@pytest.mark.parametrize(("granted", "said"), [(True, "has promised"), (False, "has refused to keep")])
def test_the_front_door_says_whether_the_browser_will_keep_the_hands(granted, said):
    assert said in Tab([]).turn(conditions=CONDITIONS | {"is_persistent": granted}).text


def test_a_claim_on_a_pasted_hand_is_found_again_without_its_link():
    tab = Tab([], pasted=message("01")).do("Open on the table")
    tab.do("Says it is", "70").do("Add")
    assert "70" in Tab(tab.database).do("Not saved yet").text


def test_the_address_carries_the_evening_to_another_phone_and_to_the_dashboard():
    link = Tab([]).score(HELD).score(HELD).do("Score sheet (2)").link
    assert "东 +6" in Tab([], link).text
    assert len(new_tab(MemoryStore(), Visitor(), link).open.record) == 2


def test_another_pages_address_does_not_give_the_hand_away():
    assert Tab([]).score(HELD).do("Score sheet (1)").go_to("trick").link == {"page": "trick", "lang": "en"}


def test_a_reload_of_that_address_leads_to_the_stored_hand_and_not_a_copy():
    tab = Tab([]).score(HELD).do("Score sheet (1)").do("Panel", "Edit").reloaded()
    tab.do("Defenders' points", str(LOST)).do("Apply")
    assert totals(tab.database) == paid(-1)


def test_a_shared_link_is_all_in_its_fragment_and_obeys_without_names():
    tab = Tab([], {"page": "calculator"}).do("Seat 1", "甲").score(HELD).do("Score sheet (1)").do("Panel", "Share")
    for hides, name in ((False, "甲"), (True, "东")):
        address = urlsplit(tab.do("Without names", hides).data("copy_link")["text"])
        assert (address.path, address.query) == ("/", "")
        assert new_tab(MemoryStore(), Visitor(), dict(parse_qsl(address.fragment))).open.hand.players[0] == name


@pytest.mark.parametrize("around", ["{}", "看这个：{}。", "our rules ({})."])
def test_a_pasted_link_brings_the_tables_rules(around):
    sent = Tab([], {"page": "house_rules", "game": "shengji", "rules": "throw_fine=10"}).data("rules_link")["text"]
    link = Tab([], pasted=around.format(sent)).do("Open this link").link
    assert (link["page"], link["game"], "10" in link["rules"]) == ("house_rules", "shengji", True)


def test_a_links_rules_stand_in_a_tab_that_had_something_half_typed():
    kept = Tab([], {"page": "calculator"}).do("Kitty points", "10").reply["tab"]
    tab = Tab([], {"page": "house_rules", "game": "shengji", "rules": "throw_fine=10"}, kept)
    assert (tab.link["game"], tab.link["rules"]) == ("shengji", "throw_fine=10")
    assert (
        next(node["value"] for node in tab.go_to("calculator").nodes if node["key"] == "kitty_points_figure-") == "10"
    )


def test_every_group_of_rules_opens(caplog):
    tab = Tab([], {"page": "house_rules", "game": "shuangkou"})
    tab.turn(*({"key": f"fold_{group}", "value": True} for group in GROUPS))
    lines = [node["key"] for node in tab.nodes if node["key"].startswith("fold_line_")]
    assert "fold_line_bombs" in lines
    tab.turn(*({"key": key, "value": True} for key in lines[:3]))
    assert caplog.text == ""


def test_a_released_backup_is_restored():
    backup = (ROOT / "tests/frozen/released/backup.zip").read_bytes()
    expected = Library(MemoryStore())
    restore(expected, backup)
    tab = Tab([]).go_to("library")
    tab.do("Restore a backup (it adds, and overwrites nothing)", ["backup.zip", b64encode(backup).decode()])
    assert club_totals(restored(tab.reloaded())) == club_totals(expected) != {}


def test_warming_up_goes_through(caplog):
    assert len(list(warming_up())) > len(POCKET.pages)
    warm_the_reader()
    assert caplog.text == ""


def test_a_fault_of_ours_leaves_the_way_home(monkeypatch):
    tab = Tab([]).score(HELD)
    monkeypatch.setattr(library_page, "show", lambda _: 1 / 0)
    assert FAULT in tab.go_to("library").text
    assert FAULT not in tab.do("Home").text
