"""A puzzle on the table, up to each of its questions."""

from itertools import chain, islice

from replay.record.hand import Hand
from replay.record.puzzle import Puzzle
from replay.record.study import Quiz
from replay.referee.judge import judge
from replay.referee.positions import Position, positions, table_at
from replay.referee.variations import next_step, stopped_before
from replay.viewer.counter import counter
from replay.viewer.frames import FrameMaker
from replay.viewer.messages import AskedTurn, Limits, PuzzleView, ShownQuiz
from replay.viewer.one_seat import seen_by, single_line_view
from replay.viewer.study import shown_quiz
from replay.wording.words import Words

_MOST_PLAYS = 20_000


def puzzle_view(hand: Hand, puzzle: Puzzle, words: Words) -> PuzzleView:
    """Without replies it is shown on the whole record, since later plays may be all that tells the seat's cards."""
    words = words.about(hand.players)
    line = stopped_before(hand, puzzle.at, puzzle.plays) if puzzle.plays else hand
    judgement = judge(line)
    frames = FrameMaker(judgement, words, with_counter=False).whole_hand()
    steps = {frame.get("next"): step for step, frame in enumerate(frames)}
    before = {next_step(position): position for position in positions(line)}
    turns = []
    for turn in puzzle.turns:
        frames[steps[turn.at]]["counter"] = counter(judgement, table_at(before[turn.at]), words)
        quiz = Quiz(at=turn.at, answers=turn.answers, note=turn.reason, prompt=_prompt(puzzle, words))
        turns.append(AskedTurn(step=steps[turn.at], quiz=shown_quiz(quiz, judgement.order, words)))
        set_limits(turns[-1]["quiz"], before[turn.at])
    if not puzzle.plays:
        frames = frames[: turns[-1]["step"] + 1]
    seen = [seen_by(puzzle.seat, frame) for frame in frames]
    if puzzle.all_hands:
        seen = [
            own | {"hands": frame["hands"], "kitty": frame.get("kitty", "")}
            for own, frame in zip(seen, frames, strict=True)
        ]
    return PuzzleView(table=single_line_view(judgement, words, seen), turns=turns, afterword=_afterword(puzzle, words))


def set_limits(quiz: ShownQuiz, before: Position) -> None:
    """Any cards of one suit pass as a lead, since which throws would stand depends on the other hands."""
    plays = list(islice(before.legal_plays(), _MOST_PLAYS))
    if not 0 < len(plays) < _MOST_PLAYS:
        return
    table, usable = table_at(before), sorted(set(chain(*plays)))
    if table.lead:
        quiz["limits"] = Limits(groups=[usable], sizes=sorted(set(map(len, plays))))
        return
    suit = table.order.suit
    suits = [list(table.order.of_suit(usable, name)) for name in sorted({suit[card] for card in usable})]
    across_suits = [list(play) for play in plays if len({suit[card] for card in play}) > 1]
    quiz["limits"] = Limits(groups=[*suits, *across_suits], sizes=[])


def _prompt(puzzle: Puzzle, words: Words) -> str:
    return words("puzzle.open_prompt" if puzzle.all_hands else "study.usual_prompt", seat=puzzle.seat)


def _afterword(puzzle: Puzzle, words: Words) -> str:
    """The theme would give the answer away, so it comes last."""
    theme = words("puzzle.theme", text=words(f"theme.{puzzle.theme}")) if puzzle.theme else None
    played = words("puzzle.played", seat=puzzle.seat, cards=puzzle.played) if puzzle.played else None
    return words.sentences(theme, played)
