"""`koudi standings`, `koudi backup` and `koudi restore`."""

import json

import pytest
from typer.testing import CliRunner

from replay.cli.commands import app_for
from tests.library.building import RELEASED, RELEASED_TOTALS, files_in, put_file, result, scored, unpack_released
from tests.support import koudi

RELEASED_LINES = [(player, 5, payments) for player, payments in RELEASED_TOTALS.items()]


def run(*arguments):
    """In this process, which is quicker."""
    return CliRunner().invoke(app_for(arguments[0]), list(map(str, arguments)), catch_exceptions=False)


def people(output):
    return sorted((line["player"], line["hands"], line["payments"]) for line in map(json.loads, output.splitlines()))


@pytest.fixture
def released(tmp_path):
    return unpack_released(tmp_path / "released")


def test_a_released_library_is_backed_up_and_restored_with_the_same_standings(released, tmp_path):
    saved, copy = tmp_path / "备份.zip", tmp_path / "new" / "library"
    commands = [
        ("backup", "-o", saved, "--library", released),
        ("restore", saved, "--library", copy),
        ("standings", "--json", "--library", copy),
    ]
    runs = [koudi(*command) for command in commands]
    assert [(each.returncode, each.stderr) for each in runs] == [(0, "")] * 3
    assert people(runs[-1].stdout) == sorted(RELEASED_LINES)


def test_the_released_backup_can_be_restored_twice(tmp_path):
    for _ in range(2):
        assert run("restore", RELEASED / "backup.zip", "--library", tmp_path).exit_code == 0
        assert people(run("standings", "--json", "--library", tmp_path).stdout) == sorted(RELEASED_LINES)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_standings_are_a_table_with_the_loser_last(released, language):
    lines = run("standings", "--library", released, "--lang", language).stdout.splitlines()
    last = [line for line in lines if "王大爷" in line or "小李" in line][-1]
    assert last.replace("−", "-").split()[:3] == ["4", "小李", "-5"]


def test_an_empty_library_has_no_lines(tmp_path):
    shown = run("standings", "--json", "--library", tmp_path)
    assert (shown.exit_code, shown.output) == (0, "")


def test_a_damaged_file_is_named_and_the_rest_is_counted(tmp_path):
    put_file(tmp_path, "good.json", result())
    put_file(tmp_path, "bad.json", b"{")
    shown = run("standings", "--json", "--library", tmp_path)
    assert (shown.exit_code, "bad.json" in shown.stderr) == (2, True)
    assert ("甲", 1, 3) in people(shown.stdout)


def test_a_damaged_roster_gives_no_standings(released):
    put_file(released / "club", "roster.json", b"{")
    shown = run("standings", "--json", "--library", released)
    assert (shown.exit_code, shown.stdout, "roster.json" in shown.stderr) == (2, "", True)


def test_a_choice_that_waits_is_mentioned_beside_the_json(tmp_path):
    for name, points in (("first.json", 30), ("second.json", 80)):
        put_file(tmp_path, name, scored(1, points))
        shown = run("standings", "--json", "--library", tmp_path)
    assert (shown.exit_code, len(shown.stderr.splitlines())) == (0, 1)
    assert ("甲", 1, 3) in people(shown.stdout)


def test_a_mistyped_folder_is_no_empty_library(tmp_path):
    for command in (["standings", "--json"], ["backup", "-o", tmp_path / "out.zip"]):
        shown = run(*command, "--library", tmp_path / "typo")
        assert (shown.exit_code, shown.stdout, "no library" in shown.stderr) == (2, "", True)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_that_cannot_be_written_says_where(released, tmp_path):
    shown = run("backup", "-o", tmp_path / "nowhere" / "out.zip", "--library", released)
    assert (shown.exit_code, "out.zip" in shown.stderr) == (2, True)


def test_a_backup_is_never_written_over_a_file_of_the_library(released):
    run("standings", "--library", released)
    before = files_in(released)
    assert run("backup", "-o", released / "club" / "roster.json", "--library", released).exit_code == 2
    assert files_in(released) == before


@pytest.mark.parametrize("file", [RELEASED / "missing.zip", RELEASED / "library.tar.gz", RELEASED])
def test_restoring_what_is_no_backup_names_it_and_changes_nothing(tmp_path, file):
    shown = run("restore", file, "--library", tmp_path / "library")
    assert (shown.exit_code, file.name in shown.stderr, list(tmp_path.iterdir())) == (2, True, [])
