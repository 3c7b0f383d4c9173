import re
import sys

import pytest

from replay.pocket.building import fetching, site
from replay.problems import RecordError
from tests.support import ROOT, koudi

RUNTIME = fetching.pinned_runtime()


def test_the_browser_gets_the_locked_versions():
    locked = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    assert [pin.requirement for pin in RUNTIME.pip if pin.requirement not in locked] == []


def test_without_npm_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = koudi("pocket", "-o", tmp_path / "site")
    assert (done.returncode, "Install Node.js" in done.stderr, (tmp_path / "site").exists()) == (2, True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("script", "code"),
    [('for last; do :; done; echo other > "$last/pyodide-314.0.7.tgz"', "wrong_hash"), ("exit 1", "tool_failed")],
)
def test_a_download_that_is_not_the_pinned_file_is_refused_and_not_kept(tmp_path, monkeypatch, script, code):
    npm, cache = tmp_path / "npm", tmp_path / "cache"
    npm.write_text(f"#!/bin/sh\n{script}\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RecordError) as refused:
        fetching.fetch(RUNTIME.model_copy(update={"pip": []}), cache)
    assert (refused.value.problems[0].code, list(cache.iterdir())) == (code, [])


def test_another_site_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("the club's own page")
    done = koudi("pocket", "-o", tmp_path)
    assert (done.returncode, "another site" in done.stderr) == (2, True)
    assert (tmp_path / "index.html").read_text() == "the club's own page"


def test_the_same_koudi_makes_the_same_site_and_a_new_one_replaces_only_its_own_files(tmp_path):
    old, new = site.site_files({"koudi.bin": b"old"}), site.site_files({"koudi.bin": b"new"})
    assert site.site_files({"koudi.bin": b"old"}) == old
    assert old["koudi-offline.js"] != new["koudi-offline.js"]
    (tmp_path / "CNAME").write_text("club.example")
    for files in (old, new):
        site.refuse_another_site(tmp_path)
        site.write_site(files, tmp_path)
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()} == {*new, "CNAME"}


def test_the_shell_has_no_chinese_of_its_own():
    files = [path for path in (ROOT / "replay/pocket").rglob("*") if path.suffix in (".py", ".js", ".html")]
    assert len(files) > 10
    assert [path.name for path in files if re.search("[\u4e00-\u9fff]", path.read_text("utf-8"))] == []
