"""Run both here and in the browser's Python, so it imports nothing but Koudi."""

import json

from replay.formats.reading import read_text
from replay.referee.judge import judge
from replay.wording.sheet import verdict_blocks
from replay.wording.verdict_json import summary, unreadable_summary
from replay.wording.words import Words


def answer_to(entry):
    if entry.hand is None:
        return unreadable_summary(None, entry.problems, Words("en"))
    judgement, players = judge(entry.hand), entry.hand.players
    told = verdict_blocks(judgement, Words("zh", players))
    return summary(judgement, judgement.errors, Words("en", players)) | {"told": told}


def answers(texts_as_json):
    return json.dumps([[answer_to(entry) for entry in read_text(text)] for text in json.loads(texts_as_json)])
