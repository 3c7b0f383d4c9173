"""The puzzles that come with Koudi. `python -m replay.practice.generated` finds them again."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path

from replay.analysis.dealing import generated_hand
from replay.formats.json.records import one_line
from replay.record.hand import Hand
from replay.record.parts import Part, Translated
from replay.record.puzzle import Puzzle, Theme
from replay.referee.judge import judge
from replay.wording.words import translated

_FILE = Path(__file__).with_name("generated_puzzles.jsonl")
_WANTED: dict[str, dict[Theme, int]] = {
    "sandayi": {"guard": 3, "dig": 3, "feed": 3, "draw": 3, "throw": 3},
    "shuangkou": {"guard": 2, "dig": 2, "feed": 3, "draw": 2, "throw": 3, "bomb": 3},
}
# Before this, the seat has seen too little for its reasoning to be worth a puzzle.
_FIRST_TRICK = 4


class GeneratedPuzzle(Part):
    hand: Hand
    puzzle: Puzzle


@cache
def generated_puzzles() -> tuple[GeneratedPuzzle, ...]:
    return tuple(map(GeneratedPuzzle.model_validate_json, _FILE.read_text(encoding="utf-8").splitlines()))


def _title(game: str, seed: int) -> Translated:
    return translated(lambda words: words("puzzle.generated_hand", game=game, count=seed))


def _found(game: str) -> Iterator[GeneratedPuzzle]:
    """One from a hand at most, in order of seed, until each theme has its share."""
    from replay.analysis.puzzles import puzzles_in

    wanted = Counter(_WANTED[game])
    for seed in count():
        hand = generated_hand(game, seed)
        fitting = [each for each in puzzles_in(judge(hand)) if each.at.trick >= _FIRST_TRICK]
        fitting = [each for each in fitting if each.theme and wanted[each.theme]]
        if fitting:
            puzzle = max(fitting, key=lambda each: len(each.turns))
            assert puzzle.theme
            wanted[puzzle.theme] -= 1
            yield GeneratedPuzzle(hand=hand.changed(title=_title(game, seed)), puzzle=puzzle.changed(played=None))
        if not wanted.total():
            return


if __name__ == "__main__":
    in_turn = [each for pair in zip(*map(_found, _WANTED), strict=True) for each in pair]
    _FILE.write_text("".join(one_line(each.as_data()) + "\n" for each in in_turn), encoding="utf-8")
