"""python -m benchmarks.sharing: the table and the export of a hand with 200 variations, and a long match's sheet."""

import json
import time
from collections.abc import Callable
from random import Random
from typing import TypeVar

from replay.analysis.dealing import generated_hand
from replay.analysis.policy import plain_play
from replay.record.hand import Hand
from replay.record.match import MOST_HANDS, Match, MatchHands
from replay.record.parts import Play
from replay.record.study import MOST_VARIATIONS, Note, Variation
from replay.referee.positions import positions, table_at
from replay.referee.variations import next_step

Made = TypeVar("Made")


def with_most_variations(hand: Hand) -> Hand:
    """Each starts at some step with another legal play, and is played out to the end."""
    rng = Random(0)
    starts = positions(hand)[:-1]
    variations = []
    for number in range(MOST_VARIATIONS):
        start = starts[number % len(starts)]
        table = table_at(start)
        plays = []
        while table.turn:
            plays.append(Play(seat=table.turn, cards=plain_play(table, hand.buried or (), rng)))
            table.play(plays[-1].cards)
        variations.append(Variation.model_validate({"at": next_step(start), "plays": plays}))
    return hand.changed(variations=variations)
