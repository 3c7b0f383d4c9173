"""The solver where numba's cache cannot be written."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, cases


@pytest.mark.skipif(os.name == "nt", reason="Windows does not take its cache folder from the environment")
def test_an_ending_is_solved_with_nowhere_to_write_the_cache(tmp_path):
    shutil.copytree(ROOT / "replay", tmp_path / "replay", ignore=shutil.ignore_patterns("__pycache__"))
    # A file where a folder should be stops even root, as permissions would not.
    in_the_way = tmp_path / "replay/analysis/kernel/__pycache__"
    in_the_way.touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(in_the_way))
    ending = cases("endings.jsonl")[0]
    done = subprocess.run(
        [sys.executable, "-m", "replay", "analyze", "--json", "-"],
        input=json.dumps(ending["record"]),
        cwd=tmp_path,
        # Where the code is kept does not depend on how well it is optimised, which is most of the compile.
        env=os.environ | nowhere | {"NUMBA_OPT": "0"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["best_total"] == ending["expect"]["best_total"]


@pytest.mark.parametrize(("free_bytes", "is_cached"), [(0, False), (10**9, True)])
def test_the_cache_is_used_unless_the_disk_is_full(tmp_path, free_bytes, is_cached):
    code = f"""
import shutil, types
shutil.disk_usage = lambda folder: types.SimpleNamespace(free={free_bytes})
from replay.analysis.kernel import state
print(state.compiled(state._can_cache).stats.cache_path is not None)
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == str(is_cached), done.stderr
