"""Seeded mutations of good files. For a longer run, set KOUDI_FUZZ_ROUNDS."""

import json
import os
from random import Random

import pytest

import replay
from replay.cli.checking import Checker
from replay.cli.common import Overrides
from replay.formats.files import records_in
from replay.formats.reading import read_bytes
from replay.report.export import exported_replay
from replay.wording.words import Words
from tests.support import ROOT, SAMPLES, cases, record

ROUNDS = int(os.environ.get("KOUDI_FUZZ_ROUNDS", "400"))
FROZEN = sorted((ROOT / "tests/frozen").glob("*.json"))
RECORDS = [path.read_text("utf-8") for path in SAMPLES + FROZEN * 4] + [
    json.dumps(case["record"]) for case in cases("worked.jsonl")[::3]
]
TEXTS = [path.read_bytes() for path in sorted((ROOT / "tests/cases/typed").iterdir())]
TEXTS += [replay.dumps(replay.load(path), format="text", language="zh").encode() for path in FROZEN]
ODD_VALUES = [
    None,
    True,
    0,
    1,
    2,
    3,
    4,
    -1,
    5,
    80,
    10**30,
    1.5,
    "",
    "SA",
    "BJ",
    "NT",
    "pass",
    "1.1",
    "9.4",
    [],
    {},
    [[]],
    ["SA"],
    {"winner": 2, "points": 10},
]
ODD_TEXT = [
    *'|,;\t\n#>:："*+?[]{}0159 东南♠\0',
    "第3轮",
    "大王",
    "game: 双扣\n",
    "---\n",
    " +15",
    "手牌 1: ♠A\n",
    "比赛: x\n",
]


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutated_json(rng):
    data = json.loads(rng.choice(RECORDS))
    for _ in range(rng.randint(1, 3)):
        everywhere = list(places(data))
        owner, key = rng.choice(rng.choice([everywhere, [(data, key) for key in data]]))
        alike = [other[name] for other, name in everywhere if type(other[name]) is type(owner[key])]
        if rng.random() < 0.4:
            del owner[key]
        else:
            owner[key] = json.loads(json.dumps(rng.choice(rng.choice([ODD_VALUES, alike]))))
    return json.dumps(data).encode()


def mutated_text(rng):
    data = rng.choice(TEXTS)
    for _ in range(rng.randint(1, 3)):
        lines, at = data.split(b"\n"), rng.randrange(len(data) + 1)
        lines[rng.randrange(len(lines))] = rng.choice([b"", *lines])
        data = rng.choice(
            [b"\n".join(lines), data[:at] + rng.choice(ODD_TEXT).encode() + data[at + rng.randrange(4) :]]
        )
    return data


@pytest.mark.parametrize("mutated", [mutated_json, mutated_text])
def test_every_input_gives_a_judgement_or_a_located_error(mutated):
    statuses = set()
    for seed in range(ROUNDS):
        words = Words(("zh", "en")[seed % 2])
        entries = list(read_bytes(mutated(Random(seed)), "hand"))
        assert entries, seed
        for record_entries in records_in(entries):
            for checked in Checker(words, Overrides({}), as_json=True).check(record_entries):
                found = json.loads(checked.output)
                statuses.add(found["status"])
                assert (found["status"] == "invalid") == any(
                    error["message"].startswith("hand") for error in found.get("errors", ())
                ), seed
            if record_entries[0].hand and seed % 4 == 0:
                assert list(Checker(words, Overrides({})).check(record_entries))
                assert exported_replay(record_entries[0].hand, words)
    assert {"clean", "invalid"} <= statuses


def nested(depth):
    variation = {"at": "1.1", "plays": [{"seat": 1, "cards": ["SA"]}]}
    return variation | ({"variations": [nested(depth - 1)]} if depth > 1 else {})


@pytest.mark.parametrize(
    ("within", "past", "message"),
    [
        ({"x_filler": "a" * 5_000_000}, {"x_filler": "a" * 5_300_000}, "limit of 5 MB"),
        ({"notes": [{"text": "a" * 5000}]}, {"notes": [{"text": "a" * 5001}]}, "limit is 5000"),
        ({"variations": [nested(12)]}, {"variations": [nested(13)]}, "nested up to 12"),
        ({"variations": [nested(2)] * 100}, {"variations": [nested(2)] * 101}, "200 variations"),
        ({"x_own": json.loads("[" * 30 + "]" * 30)}, {"x_own": json.loads("[" * 300 + "]" * 300)}, "nested too deeply"),
    ],
)
def test_limits(within, past, message):
    assert replay.dumps(replay.loads(json.dumps(record(**within))))
    with pytest.raises(replay.RecordError, match=message):
        replay.loads(json.dumps(record(**past)))
