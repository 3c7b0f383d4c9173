"""Seeded mutations of good files. For a longer run, set KOUDI_FUZZ_ROUNDS."""

import json
import os
from random import Random

import pytest

import replay
from benchmarks.log_writers import botzone_log, chat_log
from replay.analysis.dealing import generated_hand
from replay.cli.check_output import Checker
from replay.cli.common import Overrides
from replay.formats.files import records_in
from replay.formats.reading import read_bytes, read_text
from replay.report.export import exported_replay
from replay.wording.words import Words
from tests.support import MESSAGES, ROOT, SAMPLES, cases, record

ROUNDS = int(os.environ.get("KOUDI_FUZZ_ROUNDS", "400"))
FROZEN = sorted((ROOT / "tests/frozen").glob("*.json"))
RECORDS = [path.read_text("utf-8") for path in SAMPLES + FROZEN * 4] + [
    json.dumps(case["record"]) for case in cases("worked.jsonl")[::3]
]
TEXTS = [path.read_bytes() for path in sorted((ROOT / "tests/cases/typed").iterdir())]
TEXTS += [replay.dumps(replay.load(path), format="text", language="zh").encode() for path in FROZEN]
LOGGED = [generated_hand("shengji", seed) for seed in range(2)]
BOTZONE_LOGS = [
    json.dumps(botzone_log(hand.changed(tricks=hand.tricks[:count]))) for hand in LOGGED for count in (2, 30)
]
CHAT_LOGS = [path.read_bytes() for path in sorted((ROOT / "tests/cases/chat-logs").iterdir())]
CHAT_LOGS += ["\n".join(chat_log(LOGGED[0]) + chat_log(LOGGED[1])).encode()]
CHAT_LOGS += ["\n".join(["banker: 甲", "level: 5", "trump: H", *chat_log(hand)[-30:]]).encode() for hand in LOGGED]
FROM_MEMORY = """game: 三打一
banker: 东
bid: 75
trump: H
手牌 南：♠K5 ♥A ♦A
底牌：15分
闲家捡分：60
1. ♠A | ♠5 (留 ♠_) | ♠x | 主_ (大)
2-10. 忘了，闲家累计45分，最后一轮 闲家 单张
11. 南 ♦A | ♦x | 垫_ | x
12. 南 ♥A | _ | _K | 主x
"""
MEMORY_TEXTS = [FROM_MEMORY.encode(), replay.dumps(replay.loads(FROM_MEMORY), format="text").encode()]
MEMORY_TEXTS += [path.read_bytes() for path in sorted((ROOT / "tests/cases/notation").iterdir())[:2]]
MEMORY_RECORDS = [replay.dumps(replay.loads(FROM_MEMORY))]
TOLD = [case["text"] for case in MESSAGES]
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
    {"forgotten": True},
    "s?",
    "Ox",
    107,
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
    *"_x、/。(",
    "\n忘了\n",
    "\nGAME: 甲 took back their last play\n",
    "\nGAME: 乙 started the game\n",
    "\nGAME: 丙 bid HJHJ\n",
    "\nGAME: 丁 ended the game early\n",
]


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutated_json(rng, records):
    data = json.loads(rng.choice(records))
    for _ in range(rng.randint(1, 3)):
        everywhere = list(places(data))
        if not everywhere:
            break
        owner, key = rng.choice(rng.choice([everywhere, [(data, key) for key in data]]))
        alike = [other[name] for other, name in everywhere if type(other[name]) is type(owner[key])]
        if rng.random() < 0.4:
            del owner[key]
        else:
            owner[key] = json.loads(json.dumps(rng.choice(rng.choice([ODD_VALUES, alike]))))
    return json.dumps(data).encode()


def mutated_text(rng, texts):
    data = rng.choice(texts)
    for _ in range(rng.randint(1, 3)):
        lines, at = data.split(b"\n"), rng.randrange(len(data) + 1)
        lines[rng.randrange(len(lines))] = rng.choice([b"", *lines])
        data = rng.choice(
            [b"\n".join(lines), data[:at] + rng.choice(ODD_TEXT).encode() + data[at + rng.randrange(4) :]]
        )
    return data


def mutated_message(rng, texts):
    """Pieces of other messages reach further into the reader than stray signs do."""
    text = rng.choice(texts)
    for _ in range(rng.randint(1, 4)):
        other = rng.choice([text, rng.choice(texts)])
        at, start = rng.randrange(len(text) + 1), rng.randrange(len(other) + 1)
        piece = rng.choice(["", rng.choice(ODD_TEXT), other[start : start + rng.choice([1, 3, 10, 40])]])
        text = text[:at] + piece + text[at + rng.choice([0, 1, 3, 20]) :]
    return text.encode()


KINDS = {
    "json": (mutated_json, RECORDS),
    "text": (mutated_text, TEXTS),
    "json from memory": (mutated_json, MEMORY_RECORDS),
    "text from memory": (mutated_text, MEMORY_TEXTS),
    "chat log": (mutated_text, CHAT_LOGS),
    "botzone": (mutated_json, BOTZONE_LOGS),
    "message": (mutated_message, TOLD),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_input_gives_a_judgement_or_a_located_error(kind):
    mutated, sources = KINDS[kind]
    statuses = set()
    for seed in range(ROUNDS):
        words = Words(("zh", "en")[seed % 2])
        entries = list(read_bytes(mutated(Random(seed), sources), "hand"))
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


def test_any_answers_lead_to_a_hand_or_to_a_question_for_the_text():
    endings = set()
    for seed in range(ROUNDS // 2):
        rng, answers = Random(seed), {}
        text = mutated_message(rng, TOLD).decode()
        entry = next(read_text(text))
        while entry.draft and entry.draft.questions and entry.draft.questions[0].choices:
            question = entry.draft.questions[0]
            assert question.key not in answers, seed
            answers[question.key] = rng.choice(question.choices).value
            entry = next(read_text(text, answers=answers))
        if answers and entry.hand:
            assert not replay.judge(entry.hand).errors, seed
        endings.add((bool(answers), bool(entry.hand)))
    assert (True, True) in endings


def nested(depth):
    variation = {"at": "1.1", "plays": [{"seat": 1, "cards": ["SA"]}]}
    return variation | ({"variations": [nested(depth - 1)]} if depth > 1 else {})


@pytest.mark.parametrize(
    ("within", "past", "message"),
    [
        ({"x_filler": "a" * 5_000_000}, {"x_filler": "a" * 5_300_000}, "limit of 5 MB"),
        ({"notes": [{"text": "a" * 5000}]}, {"notes": [{"text": "a" * 5001}]}, "limit is 5000"),
        ({"variations": [nested(12)]}, {"variations": [nested(13)]}, "branching up to 12"),
        ({"variations": [nested(2)] * 100}, {"variations": [nested(2)] * 101}, "200 variations"),
        ({"x_own": json.loads("[" * 30 + "]" * 30)}, {"x_own": json.loads("[" * 300 + "]" * 300)}, "nested too deeply"),
    ],
)
def test_limits(within, past, message):
    assert replay.dumps(replay.loads(json.dumps(record(**within))))
    with pytest.raises(replay.RecordError, match=message):
        replay.loads(json.dumps(record(**past)))
