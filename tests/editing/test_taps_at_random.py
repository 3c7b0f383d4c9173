"""No run of taps crashes the editor or the card table, loses a note, or makes a record that cannot be read again."""

import os
from random import Random

import pytest

import replay
from replay.editing.actions import Circumstances
from replay.editing.taps import after_tap
from replay.editing.view import editor_view
from replay.editing.work import Work
from replay.formats.files import dumps
from replay.formats.typed.writer import hand_text
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.rules.presets import GAMES
from replay.viewer.lines import Lines
from replay.wording.words import Words
from tests.support import ROOT, SAMPLES, hand

FILES = [*SAMPLES, *sorted((ROOT / "tests/frozen").glob("*.json"))]
STARTS = [
    *(Hand(game=game) for game in GAMES),
    *(hand(game) for game in GAMES),
    hand("shengji", rules={"kitty_exchange": True, "hook": "to_two", "must_play": ["5"]}, level="J"),
    hand("shengji", rules={"kitty_exchange": True}, exchanges=[{"seat": 2, "cards": "H2 H2"}]),
    *(hand(game, position={"hands": [[], [], [], []], "leader": 1}) for game in GAMES),
    *(first for first, *_ in map(replay.load, FILES) if not first.figures),
]
ROUNDS = int(os.environ.get("KOUDI_EDITOR_ROUNDS", "1"))
TAPS = 40


def offered(view):
    """The taps on show, in groups that are equally likely to be tried."""
    questions = [*view["form"], *view["folded"].values()]
    groups = [
        [tab["tap"] for tab in view["tabs"]],
        [f"at:{row['slot']}" for row in view["rows"]],
        [f"pick:{row['slot']}:{card}" for row in view["rows"] for card in row["cards"]],
        [action["tap"] for action in view["actions"][0]],
        *([answer["tap"] for answer in question["answers"]] for question in questions),
        *[[f"card:{card}" for row in view["pad"]["rows"] for card in row] if view["pad"] else []] * 4,
    ]
    groups = [[tap for tap in group if not tap.startswith(("ask:", "finish:", "undo", "redo"))] for group in groups]
    return [group for group in groups if group]


def study(record):
    return [note.text for note in record.notes], len(record.quizzes), [line.plays for line in record.variations]


@pytest.mark.parametrize("seed", range(ROUNDS * len(STARTS)))
def test_any_taps_leave_a_record_that_can_be_shown_saved_and_read(seed):
    rng, start = Random(seed), STARTS[seed % len(STARTS)]
    words = Words(rng.choice(["zh", "en"]), start.players)
    work = Work(start)
    earlier = groups = offered(editor_view(work, Circumstances(), words))
    for _ in range(TAPS):
        # A quick finger taps on a screen that is out of date.
        is_late = rng.random() < 0.15
        tap = "deal" if rng.random() < 0.01 else rng.choice(rng.choice(earlier if is_late else groups))
        before, refused = work.hand, None
        try:
            work = after_tap(work, tap, rng)
        except RecordError as error:
            refused = error.problems[0]
            assert is_late or refused.code != "bad_value", tap
        earlier, groups = groups, offered(editor_view(work, Circumstances(refused=refused), words))
        if work.hand != before:
            assert replay.loads(dumps(work.hand))[0] == work.hand, tap
            assert tap == "deal" or study(work.hand) == study(before), tap
            assert Lines(work.judgement, words).frame("", 0)
    assert replay.loads(hand_text(work.hand, words.language))[0] == work.hand
