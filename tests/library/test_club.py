import io

import pytest
from openpyxl import load_workbook

import replay
from replay.formats.tabular import workbook_bytes
from replay.library import statistics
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
from tests.support import hand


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


def test_a_roster_that_joins_two_players_of_one_hand_or_names_nobody_is_noticed():
    roster = roster_from_text("老甲, 甲, 乙\n小丙 丙")
    rows = with_people([hand_row(replay.judge(result(30)))], roster)
    assert (in_two_seats(rows), never_seated(roster, rows)) == (["老甲"], ["小丙 丙"])
    assert matching(rows, Search("老甲"), roster).rows == matching(rows, Search("乙"), roster).rows == rows


def test_in_shuangkou_the_placings_are_the_win():
    seats = seats_of(result(30, game="shuangkou", finish_order=[2, 4]))
    assert statistics.partnerships(seats) == [("丁", "乙", (1, 1), 4), ("丙", "甲", (0, 1), -4)]
    assert [line.player for line in statistics.standings(seats, "levels")] == ["丙", "甲", "丁", "乙"]


def test_the_standings_join_aliases_drop_placeholders_and_count_decisions():
    overturned = result(30, "老甲 东 丙 丁", decision={"winner": "defenders", "reason": "table talk"})
    table = statistics.standings(seats_of(result(30), result(30), overturned, roster="甲, 老甲"), "payments")
    assert [[line.rank, line.player, line.payments, line.wins, line.hands] for line in table] == [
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


def test_a_person_on_two_lines_keeps_the_aliases_of_both(library):
    save_roster(library.files, roster_from_text("甲, 老甲\n乙\n甲, 阿甲"), Roster())
    assert read_roster(library.files).as_text() == "甲, 老甲, 阿甲\n乙"


def test_two_editors_of_the_roster_are_both_heard(library):
    seen = roster_from_text("甲\n乙\n丙")
    save_roster(library.files, seen, Roster())
    save_roster(library.files, roster_from_text("甲, 老甲\n乙"), seen)
    save_roster(library.files, roster_from_text("甲\n乙, 小乙\n丙\n丁"), seen)
    assert sorted(read_roster(library.files).as_text().splitlines()) == sorted(["甲, 老甲", "乙, 小乙", "丁"])


def test_a_row_counts_the_quizzes_of_every_line(library):
    quiz = {"at": "1.2", "answers": [["S5"]]}
    variation = {"at": "1.1", "plays": [{"seat": 1, "cards": ["SK"]}], "quizzes": [quiz]}
    library.add([hand(quizzes=[quiz, quiz | {"at": "1.3"}], variations=[variation])])
    assert [row.quizzes for row in library.contents().rows] == [3]
