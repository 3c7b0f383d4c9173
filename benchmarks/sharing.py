"""python -m benchmarks.sharing: the table and each download of a hand with 200 variations, and of a 500-hand match."""

import json
import statistics
import time
from collections.abc import Callable
from random import Random

from replay.analysis.dealing import generated_hand
from replay.analysis.policy import plain_play
from replay.formats.files import dumps
from replay.record.hand import Hand
from replay.record.match import MOST_HANDS, Match, MatchHands
from replay.record.parts import Play
from replay.record.study import MOST_VARIATIONS, Variation
from replay.referee.judge import judge
from replay.referee.positions import positions, table_at
from replay.referee.variations import next_step
from replay.report.export import exported_replay
from replay.report.lesson import lesson_blocks
from replay.report.picture import picture_of
from replay.report.sheet import verdict_sheet
from replay.viewer.lines import Lines
from replay.wording.words import Words

GAME = "shuangkou"  # two decks, so the longest hands
ROUNDS = 5
WORDS = Words("zh")


def with_most_variations(hand: Hand) -> Hand:
    """They start at each step in turn, and the plain policy plays each to the end."""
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


def measure(name: str, make: Callable[[], object]) -> None:
    seconds = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        made = make()
        text = made if isinstance(made, str) else json.dumps(made)
        seconds.append(time.perf_counter() - began)
    print(f"  {name}: median {statistics.median(seconds):.2f} s, {len(text.encode()) / 1e6:.1f} MB")


def heaviest_records() -> tuple[Hand, MatchHands]:
    """The longest match's longest hand with the most variations, and that match."""
    hands = tuple(generated_hand(GAME, seed) for seed in range(MOST_HANDS))
    longest = max(hands, key=lambda hand: len(positions(hand)))
    return with_most_variations(longest), MatchHands.of(Match(hands=hands))


def main() -> None:
    hand, match = heaviest_records()
    plays = sum(len(variation.plays) for variation in hand.variations)
    print(f"The longest of the hands, with {len(hand.variations)} variations, of {plays} plays in all")
    measure("the table, on the last variation", lambda: Lines(judge(hand), WORDS).view(str(MOST_VARIATIONS - 1)))
    measure("the replay as HTML", lambda: exported_replay(hand, WORDS))
    measure("the long picture's text", lambda: picture_of(lesson_blocks(hand, WORDS), WORDS))
    measure("as JSON", lambda: dumps([hand]))
    measure("as text", lambda: dumps([hand], format="text"))

    print(f"A match of {len(match)} hands")
    measure("as JSON", lambda: dumps(match))
    measure("as text", lambda: dumps(match, format="text"))
    measure("the verdict sheet", lambda: verdict_sheet(match, WORDS))


if __name__ == "__main__":
    main()
