import json
import subprocess
import sys

import pytest
from rich.cells import cell_len

from replay.cli import terminal
from replay.wording.blocks import table_block
from tests.support import ROOT, koudi, record, sample_path


@pytest.mark.parametrize(("name", "status"), [("pair-dig", 0), ("04-revoke", 1)])
def test_exit_status(name, status):
    assert koudi("check", sample_path(name)).returncode == status


def test_a_bad_hand_never_stops_the_next(tmp_path):
    archive = tmp_path / "night.jsonl"
    lines = [json.dumps(record(id="a")), "{broken", json.dumps(record("sandayi", "1 SA | 2 SA", id="c"))]
    archive.write_text("\n".join(lines))
    done = koudi("check", "--json", archive, tmp_path / "absent.json", sample_path("pair-dig"))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["status"] for answer in answers] == ["clean", "invalid", "invalid", "invalid", "clean"]
    assert "night.jsonl, line 3, hand c, trick 1, seat 2: One ♠A too many" in answers[2]["errors"][0]["message"]
    assert done.returncode == 2
    assert "Traceback" not in done.stderr


def test_a_rule_flag_overrides_the_record():
    done = koudi("check", "--json", "--rule", "kitty_multiplier=always_1", sample_path("pair-dig"))
    assert json.loads(done.stdout)["score"]["defender_total"] == 65 + 15
    assert "Did you mean “bombs”?" in koudi("check", "--rule", "bomb=none", sample_path("pair-dig")).stderr


def test_the_verdict_reads_in_chinese():
    assert "底牌 15 分 × 4" in koudi("check", "--lang", "zh", sample_path("pair-dig")).stdout


def test_names_cannot_style_or_steer_the_terminal(tmp_path):
    path = tmp_path / "hand.json"
    path.write_text(json.dumps(record(players=["[/red]\x1b[2J", "b", "c", "d"])))
    assert "[/red]\\x1b[2J" in koudi("check", path).stdout


def test_check_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "replay", "check", sample_path("pair-dig")]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT).stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert modules & {"pydantic", "streamlit", "pandas", "numba", "numpy"} == {"pydantic"}


def test_rules_say_where_each_comes_from():
    rules = json.loads(koudi("rules", "三打一", "--json", "--rule", "throw_fine=10").stdout)
    assert [rules[name]["source"] for name in ("kitty", "contract", "throw_fine")] == ["text", "ruling", "table"]
    assert "Zhejiang" in koudi("rules", "shuangkou").stdout


def test_a_table_fits_a_narrow_terminal_and_loses_no_text(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "24")
    rows = [["1", "庄家保住了底牌没有被抠 ok", 5], ["12", "[b]a :cat:", 120]]
    terminal.show([table_block(["轮", "Detail", "分"], rows)])
    lines = capsys.readouterr().out.splitlines()
    assert max(map(cell_len, lines)) == 24
    assert "".join("".join(lines[2:]).split()) == "1庄家保住了底5牌没有被抠ok12[b]a:cat:120"


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_no_text_in_a_file_or_its_name_forges_a_line(flags, tmp_path):
    forged = "a\nFORGED\u2028FORGED\x9b"
    match = {"title": forged, "players": [forged, "b", "c", "d"], "hands": [record("sandayi", "2 SA", id=forged)]}
    (tmp_path / "match.json").write_text(json.dumps(match))
    (tmp_path / "bad.json").write_text(json.dumps(record(id=forged, trump=forged)))
    printed = koudi("check", *flags, tmp_path / "match.json", tmp_path / "bad.json", tmp_path / forged).stdout
    assert "FORGED" in printed and "\x9b" not in printed
    assert not [line for line in printed.splitlines() if line.startswith("FORGED")]
