"""Short ways to write hands, and shared checks."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import replay
from replay.wording.verdict_json import summary
from replay.wording.words import Words

ROOT = Path(__file__).parent.parent
SAMPLES = sorted((ROOT / "sample_games").glob("*.json"))


def sample_path(name):
    return next(path for path in SAMPLES if path.stem.endswith(name))


def sample(name):
    return replay.load(sample_path(name))[0]


def tricks(*lines):
    """'1 SA | 2 S3' is a trick, '1 SA SQ > SQ' a throw sent back, and (2, 15) a missed trick."""

    def play(text):
        seat, cards = text.split(maxsplit=1)
        attempt, _, stayed = cards.rpartition(">")
        return {"seat": int(seat), "cards": stayed.split()} | ({"attempt": attempt.split()} if attempt else {})

    return [
        [play(text) for text in line.split("|")] if isinstance(line, str) else {"winner": line[0], "points": line[1]}
        for line in lines
    ]


def record(game="sandayi", *lines, hands=None, leader=1, points=0, **fields):
    data = {"game": game, "banker": 1, "trump": "H", "tricks": tricks(*lines)}
    if game.startswith("sanda"):
        data["bid"] = 75
    if hands:
        held = [hand.split() for hand in hands.split("|")]
        data["position"] = {"hands": held, "leader": leader, "defender_points": points}
    return {name: value for name, value in (data | fields).items() if value is not None}


def hand(*args, **fields):
    return replay.loads(json.dumps(record(*args, **fields)))[0]


def judged(*args, **fields):
    return replay.judge(hand(*args, **fields))


def faults(judgement):
    return [(violation.code, violation.trick, violation.seat) for violation in judgement.violations]


def cases(name):
    data = (ROOT / "tests/cases" / name).read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if name.endswith(".gz") else data).splitlines()]


MESSAGES = cases("messages.jsonl.gz")


def message(number):
    return next(case["text"] for case in MESSAGES if case["name"].startswith(number))


def answer(hand):
    judgement = replay.judge(hand)
    return json.loads(json.dumps(summary(judgement, judgement.errors, Words("en", hand.players))))


def assert_agrees(expected, found):
    """Only the expected fields are compared."""
    for name, value in expected.items():
        if name == "violations":
            keys = [sorted((v["trick"], v["seat"], v["code"]) for v in side) for side in (value, found[name])]
            assert keys[0] == keys[1]
        elif isinstance(value, dict):
            assert_agrees(value, found[name])
        else:
            assert found[name] == value, name


def koudi(*arguments, **options):
    command = [sys.executable, "-m", "replay", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, timeout=300, **options)


def taps_for(hand):
    """How a person records a hand: each card, Done after a lead, and two more taps for an irregular play."""
    held = dict.fromkeys((1, 2, 3, 4), replay.judge(hand).rules.hand_size)
    taps = []
    for trick in hand.tricks:
        for play in trick:
            irregular = len(play.cards) != min(len(trick[0].cards), held[play.seat])
            taps += [*(f"card:{card}" for card in play.attempt), "sent_back"] if play.attempt else []
            taps += ["irregular"] * irregular + [f"card:{card}" for card in play.cards]
            held[play.seat] -= len(play.cards)
            taps += ["done"] * bool((irregular or play is trick[0]) and held[play.seat])
    return taps
