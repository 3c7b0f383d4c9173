"""The dashboard compiles the engine ahead of its first use."""

import subprocess
import sys

from tests.support import ROOT


def test_the_dashboard_starts_the_compile_without_loading_numba_itself():
    code = """
import sys
from replay.analysis import warming
import app
warming.start_compiling()
assert "numba" not in sys.modules
warming.wait_for_the_compile()
print([compiler.returncode for compiler in warming._compilers])

from replay.analysis.engine import load_the_kernel
from replay.analysis.kernel import sampling, trials
load_the_kernel()
print([len(function.stats.cache_misses) for function in (sampling.draw_deals, trials.try_plays, trials.plain_play)])
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["[0]", "[0, 0, 0]"], done.stderr
