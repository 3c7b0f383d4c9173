"""Run both here and in the browser's Python, so it imports nothing but Koudi."""

import json
from base64 import b64decode

from replay.formats.reading import read_bytes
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


def answers(files):
    """A JSON list of files in base64."""
    return json.dumps([[answer_to(entry) for entry in read_bytes(b64decode(file))] for file in json.loads(files)])
