import json
import shutil

import pandas as pd
import pytest

import replay
from tests.support import koudi, record, sample_path


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """More hands than one job takes, then a bad line, and a folder with one hand."""
    folder = tmp_path_factory.mktemp("season")
    koudi("simulate", "三打一", "-n", 450, "--faults", 0.1, "-o", folder / "a.jsonl")
    with (folder / "a.jsonl").open("a") as archive:
        archive.write("{broken\n" + json.dumps(record(id="=1+1")) + "\n")
    (folder / "b").mkdir()
    shutil.copy(sample_path("04-revoke"), folder / "b")
    return folder


def test_a_folder_is_checked_in_order_and_summed_up(season):
    done = koudi("check", "--json", season)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["id"] for answer in answers] == [
        *(f"generated-sandayi-{seed}" for seed in range(450)),
        None,
        "=1+1",
        "revoke",
    ]
    broken = sum(answer["status"] == "violations" for answer in answers)
    assert 10 < broken < 70
    assert done.stderr.startswith(
        f"453 hands: {452 - broken} clean, {broken} with violations, 1 invalid, 1 unfinished,"
    )
    assert done.returncode == 2


def test_the_same_seed_gives_the_same_hand(season):
    first = (season / "a.jsonl").read_text("utf-8").splitlines()[0]
    assert koudi("simulate", "-n", 1, "--faults", 0.1).stdout.strip() == first


def test_files_and_frames_hold_the_same_tables(season, tmp_path):
    frames = replay.tables(season)
    koudi("check", season, "--out", tmp_path, "--format", "parquet")
    assert "a.jsonl:1 generated-sandayi-0: " in koudi("check", season, "--out", tmp_path).stdout
    for name, frame in frames._asdict().items():
        pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / f"{name}.parquet").astype(frame.dtypes), frame)
        assert pd.read_csv(tmp_path / f"{name}.csv").shape == frame.shape
    assert "'=1+1" in list(pd.read_csv(tmp_path / "hands.csv").id)
    taken = frames.tricks[frames.tricks.side == "defenders"].groupby("hand").points.sum()
    assert (frames.hands.set_index("hand").defender_points[taken.index] == taken).all()
    assert frames.hands.violations.sum() == len(frames.violations)
