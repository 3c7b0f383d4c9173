"""Long commands are really stopped here: by signals, and by killing their workers."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd
import pytest

from replay.cli import workers
from tests.support import ROOT, sample_path

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs /proc, and two cores for workers"
)
STOPPED = "Stopped before the end, so the output is incomplete.\n"
WORKER_DIED = "Part of the work failed, perhaps for lack of memory, so the output is incomplete.\n"
SIMULATE = ["simulate", "-n", "10000000"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


class Run:
    """A command in a process group of its own, as a shell would start it."""

    def __init__(self, process, output):
        self.process, self.output = process, output

    def living(self):
        """The command line of each process in the group."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getpgid(int(folder.name)) == self.process.pid:
                    found[int(folder.name)] = (folder / "cmdline").read_bytes()
        return {pid: command for pid, command in found.items() if command}  # a zombie has none

    def workers(self):
        return [pid for pid, command in self.living().items() if b"spawn_main" in command]

    def wait_for_output(self):
        wait_until(lambda: self.output.stat().st_size or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.stderr.read()

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def ending(self):
        """The status and the errors, once every process of the group has gone."""
        status = self.process.wait(timeout=120)
        wait_until(lambda: not self.living())
        return status, self.process.stderr.read()


@pytest.fixture
def start(tmp_path):
    @contextmanager
    def started(*arguments, stdout=None, program=("-m", "replay")):
        output = tmp_path / "output"
        command = [sys.executable, *program, *map(str, arguments)]
        with (
            output.open("wb") as file,
            subprocess.Popen(
                command, cwd=ROOT, stdout=stdout or file, stderr=subprocess.PIPE, encoding="utf-8", process_group=0
            ) as process,
        ):
            try:
                yield Run(process, output)
            finally:
                process.kill()

    return started


@pytest.fixture(scope="module")
def long_check(tmp_path_factory):
    archive = tmp_path_factory.mktemp("season") / "season.jsonl"
    hand = json.dumps(json.loads(sample_path("revoke").read_text("utf-8")))
    archive.write_text(f"{hand}\n" * 500)
    return ["check", "--json", *[archive] * 2000]


@pytest.fixture(params=["check", "simulate"])
def batch(request, long_check):
    return long_check if request.param == "check" else SIMULATE


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_a_signal_ends_a_batch_with_one_line(start, batch, send, number, status):
    with start(*batch) as run:
        run.wait_for_output()
        assert run.workers()
        getattr(os, send)(run.process.pid, number)
        assert run.ending() == (status, STOPPED)


def test_ctrl_c_while_the_workers_are_starting(start, batch):
    with start(*batch) as run:
        wait_until(lambda: len(run.workers()) > 1)
        time.sleep(0.05)  # by now Python is loading their modules
        run.press_ctrl_c()
        assert run.ending() == (130, STOPPED)


def test_a_signal_between_the_birth_of_a_worker_and_its_first_instructions(start):
    code = """
import signal
from multiprocessing import util
from replay.cli import main

def spawn_then_signal(path, arguments, descriptors, spawn=util.spawnv_passfds):
    pid = spawn(path, arguments, descriptors)
    if "spawn_main" in str(arguments):
        signal.raise_signal(signal.SIGTERM)
    return pid

util.spawnv_passfds = spawn_then_signal
main()
"""
    with start(*SIMULATE, program=("-c", code)) as run:
        assert run.ending() == (143, STOPPED)


def test_ctrl_c_held_down(start):
    with start(*SIMULATE) as run:
        run.wait_for_output()
        while run.process.poll() is None:
            run.press_ctrl_c()
            time.sleep(0.001)
        assert run.ending() == (130, STOPPED)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_dead_worker_is_reported(start, batch, number):
    with start(*batch) as run:
        run.wait_for_output()
        os.kill(run.workers()[0], number)
        assert run.ending() == (2, WORKER_DIED)


def test_workers_do_not_outlive_a_parent_that_is_killed(start):
    with start(*SIMULATE) as run:
        run.wait_for_output()
        run.process.kill()
        assert run.ending() == (-signal.SIGKILL, "")


def test_a_batch_whose_output_nobody_reads_can_be_stopped(start):
    with start(*SIMULATE, stdout=subprocess.PIPE) as run:
        run.process.stdout.read(1)
        run.process.terminate()
        assert run.ending() == (143, STOPPED)


def test_a_reader_that_has_seen_enough_ends_a_batch_quietly(start, batch):
    with start(*batch, stdout=subprocess.PIPE) as run:
        run.process.stdout.readline()
        run.process.stdout.close()
        assert run.ending() == (141, "")


def test_the_tables_of_a_stopped_audit_can_be_read(start, long_check, tmp_path):
    with start(*long_check, "--out", tmp_path, "--format", "parquet", "--lang", "zh") as run:
        wait_until(lambda: run.output.read_bytes().count(b"\n") > 500)
        run.press_ctrl_c()
        assert run.ending() == (130, "已中止，结果不全。\n")
    assert set(pd.read_parquet(tmp_path / "hands.parquet")["id"]) == {"revoke"}


def test_a_review_does_not_use_up_its_time_before_it_stops(start):
    with start("analyze", "--json", "--seconds", "80000", "no-such-file.json", sample_path("revoke")) as run:
        run.wait_for_output()
        time.sleep(1)
        run.press_ctrl_c()
        assert run.ending() == (130, STOPPED)


def test_results_come_in_the_order_of_their_jobs():
    jobs = [range(size) for size in (20_000_000, *range(30))]
    with workers.in_order(sum, jobs) as sums:
        assert list(sums) == [len(job) * (len(job) - 1) // 2 for job in jobs]


def test_an_error_in_a_job_reaches_the_caller_after_the_results_before_it():
    with workers.in_order(int, ["1", "2", "three", "4"]) as numbers:
        assert [next(numbers), next(numbers)] == [1, 2]
        with pytest.raises(ValueError, match="three"):
            next(numbers)
