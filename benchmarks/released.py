"""The engine of an earlier commit, run in a process of its own, since it has the same package name."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

COMMIT = "e2f9c7d"
ROOT = Path(__file__).parent.parent
# Each request is a line of JSON, and so is its answer. This runs against that commit's private modules.
_SERVER = """
import json, sys, time
import replay
from replay.analysis import estimates, own_view, review
from replay.referee.positions import table_at

def table_of(record):
    hand = replay.Hand.model_validate(record)
    table = table_at(replay.positions(hand)[-1])
    table.defender_points += sum(fine.points for fine in replay.judge(hand).fines)
    return table

def play(record, seed):
    return own_view.engines_choice(table_of(record), record["buried"], seed)

def playouts(record, count):
    table, start = table_of(record), time.perf_counter()
    for seed in range(count):
        estimates.played_out(table.copy(), record["buried"], seed)
    return time.perf_counter() - start

def whole_review(record):
    trials = [0]
    def counted(function):
        def call(*arguments):
            trials[0] += 1
            return function(*arguments)
        return call
    review.after_trying = own_view.after_trying = counted(estimates.after_trying)
    start = time.perf_counter()
    review.Reviewer(replay.judge(replay.Hand.model_validate(record))).run()
    return time.perf_counter() - start, trials[0]

for line in sys.stdin:
    name, *arguments = json.loads(line)
    print(json.dumps(globals()[name](*arguments)), flush=True)
"""


@contextmanager
def checked_out() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


class ReleasedEngine:
    """Its process ends with this one."""

    def __init__(self, folder: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _SERVER],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, name: str, *arguments: object) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([name, *arguments]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())
