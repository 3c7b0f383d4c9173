import io
import os
import zipfile

import pytest
from openpyxl import load_workbook

import replay
from replay.formats.tabular import workbook_bytes
from replay.library import statistics
from replay.library.backup import backup, restore
from replay.library.house_rules import HouseRules, save_house_rules, saved_house_rules
from replay.library.identity import counted_once, stamp
from replay.library.index import read_index
from replay.library.roster import (
    Roster,
    in_two_seats,
    never_seated,
    read_roster,
    roster_from_text,
    save_roster,
    with_people,
)
from replay.library.rows import hand_row
from replay.library.search import Search, matching
from replay.library.store import Library
from replay.record.match import Match, MatchHands
from tests.support import hand, sample


def seats_of(*hands, roster=""):
    return statistics.seat_frame(
        with_people([hand_row(replay.judge(each)) for each in hands], roster_from_text(roster))
    )


def result(points, players="甲 乙 丙 丁", game="sandayi", **fields):
    figures = {"defender_points": points} | fields.pop("figures", {})
    return hand(game, players=players.split(), figures=figures, **fields)


def test_rates_count_each_role():
    dug = result(60, figures={"kitty_points": 10, "last_trick": "defenders"})
    seats = seats_of(result(30), dug, result(30, banker=2), hand(players=list("甲乙丙丁")))
    rates = statistics.player_rates(seats)
    assert [rates["甲"][name] for name in ("as_banker", "as_defender", "digs_suffered")] == [(1, 2), (0, 1), (1, 2)]
    assert rates["丙"]["digs_made"] == (1, 3)
    assert statistics.points_buried(seats)["甲"] == (5, 2)
    assert statistics.success_by_bid(seats) == [("sandayi", 75, (2, 3))]
    assert list(statistics.running_payments(seats)["甲"]) == [3, 0, -1]


def test_a_hand_saved_alone_and_in_a_match_counts_once_in_its_newest_version(tmp_path):
    stamped, generated, plain = result(30, **stamp("sandayi")), sample("pair-dig"), result(35)
    decided = stamped.changed(decision={"winner": "defenders", "reason": "table talk"})
    library = Library(tmp_path)
    for alone in (stamped, generated, plain):
        os.utime(tmp_path / f"{library.add([alone])[0]}.json", (0, 0))
    library.add(MatchHands.of(Match(hands=(decided, generated, plain))))
    rows = counted_once(read_index(library).rows)
    # Bare totals may be two hands that ended alike.
    assert [(row["defender_total"], row["decided"]) for row in rows] == [
        (30, True),
        (125, False),
        (35, False),
        (35, False),
    ]


def test_a_roster_that_joins_two_players_of_one_hand_or_names_nobody_is_noticed():
    roster = roster_from_text("老甲, 甲, 乙\n小丙 丙")
    rows = with_people([hand_row(replay.judge(result(30)))], roster)
    assert (in_two_seats(rows), never_seated(roster, rows)) == (["老甲"], ["小丙 丙"])
    assert matching(rows, Search("老甲")) == matching(rows, Search("乙")) == rows


def test_wilsons_interval():
    assert statistics.Rate(5, 10).interval == pytest.approx((0.2366, 0.7634), abs=1e-4)


def test_in_shuangkou_the_placings_are_the_win():
    seats = seats_of(result(30, game="shuangkou", finish_order=[2, 4]))
    assert statistics.partnerships(seats) == [("丁", "乙", (1, 1), 4), ("丙", "甲", (0, 1), -4)]
    assert list(statistics.league_table(seats, "levels").player) == ["丙", "甲", "丁", "乙"]


def test_the_league_table_joins_aliases_drops_placeholders_and_counts_decisions():
    overturned = result(30, "老甲 东 丙 丁", decision={"winner": "defenders", "reason": "table talk"})
    table = statistics.league_table(seats_of(result(30), result(30), overturned, roster="甲, 老甲"), "payments")
    assert table[["rank", "player", "payments", "wins", "hands"]].to_numpy().tolist() == [
        [1, "甲", 3, 2, 3],
        [2, "丁", -1, 1, 3],
        [2, "丙", -1, 1, 3],
        [4, "乙", -2, 0, 2],
    ]


def test_one_alias_cannot_be_two_people():
    with pytest.raises(replay.RecordError):
        roster_from_text("甲, x\n乙, X")


def test_a_name_is_never_a_formula_in_the_workbook():
    cell = load_workbook(io.BytesIO(workbook_bytes(["player"], [["=1+1"]]))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_backup_restores_everything_and_overwrites_nothing(tmp_path):
    old, new = Library(tmp_path / "old"), Library(tmp_path / "new")
    for record in ([sample("pair-dig")], replay.load("sample_games/17-match.json")):
        old.add(record)
    save_house_rules(old, HouseRules(name="Friday", game="sandayi", rules={"throw_fine": 10}))
    save_house_rules(new, HouseRules(name="Friday", game="sandayi", rules={"throw_fine": 20}))
    save_roster(old, roster_from_text("甲, 老甲"))
    assert restore(new, backup(old)) == (2, 0, [])
    assert restore(new, backup(old)) == (0, 2, [])
    assert read_index(new).keys_by_fingerprint == read_index(old).keys_by_fingerprint
    assert read_roster(new) == read_roster(old) != Roster()
    assert [house.rules["throw_fine"] for house in saved_house_rules(new)[0].values()] == [20, 10]


def test_names_in_a_zip_file_choose_no_path(tmp_path):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("../out.json", replay.dumps(hand()))
    restore(Library(tmp_path / "library"), data.getvalue())
    assert [path.parent.name for path in tmp_path.rglob("*.json")] == ["library"]
