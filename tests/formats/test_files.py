"""Saving a file, finding the files of a folder, and odd names."""

import csv
import json
import os
import sys

import pandas as pd
import pytest

from replay.formats.files import write_whole
from replay.formats.paths import files_under
from tests.support import koudi, record

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs modes, and file names of any bytes")


@linux_only
def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own(tmp_path):
    usual, new, private = (tmp_path / name for name in ("usual", "new", "private"))
    usual.touch()
    private.touch(0o600)
    write_whole(new, b"a")
    write_whole(private, b"b")
    assert (new.stat().st_mode, private.stat().st_mode & 0o777) == (usual.stat().st_mode, 0o600)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"usual": b"", "new": b"a", "private": b"b"}


def test_a_failed_save_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch):
    def disk_full(_file):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "hand.json").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"hand\.json"):
        write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("mark", [".lock", "club/catalogue.json"])
def test_a_librarys_own_folders_hold_no_hands(mark, tmp_path):
    own = [f"{name}/a.json" for name in ("trash", "rules", "club", "sheets", "history/b", "tables", "originals")]
    hands = ["history/a.json", "library/a.json", "library/friday/a.txt"]
    for name in (*hands, *(f"library/{name}" for name in (mark, *own, ".index.json", "~$open.xlsx"))):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert files_under(tmp_path) == [tmp_path / name for name in hands]
    assert files_under(tmp_path / "library") == [tmp_path / name for name in hands[1:]]


@linux_only
@pytest.mark.parametrize(
    ("name", "shown"),
    [(os.fsdecode("周五".encode("gbk")), r"\xd6\xdc\xce\xe5"), ("20:30", "20:30")],
    ids=["gbk", "colon"],
)
def test_an_odd_file_name_works_in_every_command(name, shown, tmp_path):
    (folder := tmp_path / "hands").mkdir()
    (good := folder / f"{name}.json").write_text(json.dumps(record("sandayi", "1 SA | 2 S5 | 3 SK | 4 H3")))
    (folder / f"{name}.jsonl").write_text(json.dumps(record(bid="x")))
    files = [f"{folder}/{shown}.json", f"{folder}/{shown}.jsonl"]

    assert [line.startswith(files[0]) for line in koudi("check", folder).stdout.splitlines()[:2]] == [True, True]
    answers = [json.loads(line) for line in koudi("check", "--json", folder).stdout.splitlines()]
    assert (answers[0]["status"], answers[1]["errors"][0]["file"]) == ("clean", files[1])

    out = tmp_path / "out"
    koudi("check", folder, "--out", out)
    koudi("check", folder, "--out", out, "--format", "parquet")
    with (out / "hands.csv").open(encoding="utf-8-sig") as table:
        assert [row["file"] for row in csv.DictReader(table)] == files
    with (out / "hands.parquet").open("rb") as table:
        assert list(pd.read_parquet(table).file) == files

    for command, suffix in (("convert", "txt"), ("report", "html"), ("export", "htm")):
        written = out / f"{name}.{suffix}"
        assert (koudi(command, good, "-o", written).returncode, written.exists()) == (0, True)
