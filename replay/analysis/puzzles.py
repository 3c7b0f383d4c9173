"""Finds the puzzles in a hand, and makes one from a step that a coach has chosen. This loads numba."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from replay.analysis import real_deal
from replay.analysis.annotating import play_digest
from replay.analysis.candidates import distinct
from replay.analysis.choice_wording import next_play_texts, puzzle_reason
from replay.analysis.choices import Choice, choice_due, choices_in, is_ending
from replay.analysis.dealing import with_play
from replay.analysis.engine import choose, plays_as_good
from replay.analysis.findings import Finding
from replay.analysis.goal import Goal
from replay.analysis.imagining import NoDealFits
from replay.analysis.reasons import reasons_against
from replay.analysis.review import EXACT_NODES
from replay.analysis.solver import OutOfReach, Solver
from replay.analysis.suggestion import Candidate, Suggestion
from replay.analysis.themes import theme_of
from replay.cards import Cards
from replay.problems import RecordError, refusal
from replay.record.hand import Hand
from replay.record.parts import Play
from replay.record.puzzle import Puzzle, Turn
from replay.record.step import Step
from replay.record.study import MOST_ANSWERS
from replay.referee.judge import Judgement, judge
from replay.referee.positions import positions
from replay.referee.variations import is_open, stopped_before
from replay.wording.words import translated

TURNS_IN_A_FOUND_PUZZLE = 3
# The best play must beat the plain one in this share of the deals, and so many times for each time that it loses.
_LEAST_SHARE_BETTER, _ODDS_ON = 0.25, 3


class _Advice(NamedTuple):
    """What to play, and the question that the choice makes, if it makes one."""

    cards: Cards
    turn: Turn | None = None
    ends_the_puzzle: bool = False


def puzzles_in(judgement: Judgement) -> Iterator[Puzzle]:
    """Each choice with one right play, which the plain player would miss."""
    if judgement.errors:
        return
    # A seat that keeps missing the same play makes one puzzle.
    taught: set[tuple[int, Cards]] = set()
    for _, choice in choices_in(judgement):
        with suppress(NoDealFits):
            puzzle = _found_at(judgement.hand, choice) if isinstance(choice, Choice) else None
            if puzzle and (puzzle.seat, puzzle.turns[0].answers[0]) not in taught:
                taught.add((puzzle.seat, puzzle.turns[0].answers[0]))
                yield puzzle


def _is_clearly_worse(candidate: Candidate, suggestion: Suggestion) -> bool:
    edge = candidate.behind
    return suggestion.is_mistake(candidate) and edge.better >= max(_LEAST_SHARE_BETTER, _ODDS_ON * edge.worse)


def _found_at(hand: Hand, choice: Choice) -> Puzzle | None:
    suggestion = choose(choice.view, 0, None)
    plain = suggestion.candidate_for(suggestion.plain)
    if plain is None or not _is_clearly_worse(plain, suggestion):
        return None
    theme = theme_of(suggestion, plain, reasons_against(suggestion, plain))
    if theme is None:
        return None

    def only_the_clear(later: Choice) -> _Advice:
        advice = _from_own_view(hand, later)
        found = choose(later.view, 0, None)
        others = found.candidates[1:]
        is_clear = later is choice or all(_is_clearly_worse(each, found) for each in others)
        if is_clear and advice.turn and len(distinct(later.view, advice.turn.answers)) == 1:
            return advice
        return _Advice(advice.cards, ends_the_puzzle=bool(others))

    puzzle = _played_on(hand, choice, choice.view.seat, TURNS_IN_A_FOUND_PUZZLE, only_the_clear, _own_view_reply)
    if puzzle is None or suggestion.plain in puzzle.turns[0].answers:
        return None
    # A right answer that the real deal sends back would teach nothing.
    if any(play.attempt and play.seat == puzzle.seat for play in puzzle.plays):
        return None
    return puzzle.changed(theme=theme)


def puzzle_from(judgement: Judgement, at: Step, seat: int, most_turns: int) -> Puzzle:
    """The seat's next choices that matter, from the play `at` on. An ending is solved with open hands if it can be."""
    hand = judgement.hand
    if judgement.errors:
        raise RecordError(judgement.errors)
    choice = dict(choices_in(judgement)).get(at)
    if choice is None:  # a forced play, which may lead up to a choice
        _, choice = choice_due(judge(stopped_before(hand, at))) or (at, None)
    if not isinstance(choice, Choice):
        raise refusal("cannot_ask")
    try:
        puzzle = _solved(judgement, choice, seat, most_turns) if is_ending(judgement) else None
        puzzle = puzzle or _played_on(
            hand, choice, seat, most_turns, lambda each: _from_own_view(hand, each), _own_view_reply
        )
    except NoDealFits:
        raise refusal("hint_no_deal", trick=at.trick, seat=at.seat) from None
    if puzzle is None:
        raise refusal("nothing_to_ask")
    return puzzle


def _solved(judgement: Judgement, first: Choice, seat: int, most_turns: int) -> Puzzle | None:
    """None if the solver cannot do it."""
    if first.table is None:
        return None
    hand, goal = judgement.hand, Goal(judgement.rules, judgement.kitty_points or 0, judgement.contract.bid)
    solver = Solver(first.table, goal, most_nodes=EXACT_NODES)

    def exactly(choice: Choice) -> _Advice:
        assert choice.table is not None
        lay = real_deal.solved(choice, choice.table, solver)
        answers = tuple(cards for cards, value in lay.values.items() if value == lay.values[lay.best])
        if len(answers) == len(lay.values) or len(answers) > MOST_ANSWERS:
            return _Advice(lay.best)
        finding = Finding(choice.at, None, choose(choice.view, 0, None), as_it_lay=lay)
        reason = translated(lambda words: next_play_texts(finding, True, words)[0], hand.players)
        return _Advice(lay.best, Turn(at=choice.at, answers=answers, reason=reason))

    try:
        puzzle = _played_on(hand, first, seat, most_turns, exactly, lambda each: exactly(each).cards, to_the_end=True)
    except OutOfReach:
        return None
    if puzzle is None:
        raise refusal("nothing_to_ask")
    return puzzle.changed(all_hands=True)


def _own_view_reply(choice: Choice) -> Cards:
    return choose(choice.view, 0, None).cards


def _from_own_view(hand: Hand, choice: Choice) -> _Advice:
    """It is a question if some play would be a mistake."""
    suggestion = choose(choice.view, 0, None)
    if not any(map(suggestion.is_mistake, suggestion.candidates)):
        return _Advice(suggestion.cards)
    answers = tuple(plays_as_good(suggestion))
    reason = translated(lambda words: puzzle_reason(suggestion, answers, words), hand.players)
    turn = Turn(at=choice.at, answers=answers, reason=reason) if len(answers) <= MOST_ANSWERS else None
    return _Advice(suggestion.cards, turn)


def _played_on(
    hand: Hand,
    first: Choice,
    seat: int,
    most_turns: int,
    advise: Callable[[Choice], _Advice],
    reply: Callable[[Choice], Cards],
    *,
    to_the_end: bool = False,
) -> Puzzle | None:
    """Plays go on to the end of the last question's trick. Where a hand is unknown there can be no reply."""
    line = stopped_before(hand, first.at)
    can_reply = first.table is not None and is_open(positions(line)[-1])
    turns: list[Turn] = []
    made: list[tuple[Step, Play]] = []
    choice: object = first
    is_asking = True
    while isinstance(choice, Choice):
        if turns and not (is_asking or to_the_end) and choice.at.trick > turns[-1].at.trick:
            break
        advice = advise(choice) if is_asking and choice.view.seat == seat else _Advice(reply(choice))
        turns += [advice.turn] if advice.turn else []
        is_asking = is_asking and len(turns) < most_turns and not advice.ends_the_puzzle
        if not can_reply or not (turns or is_asking):
            break
        line = with_play(line, advice.cards)
        trick = line.tricks[-1]
        assert isinstance(trick, tuple)
        made.append((choice.at, trick[-1]))
        _, choice = choice_due(judge(line)) or (None, None)
    if not turns:
        return None
    plays = [play for at, play in made if to_the_end or at.trick <= turns[-1].at.trick]
    played = first.played if turns[0].at == first.at else None
    return Puzzle(made_for=play_digest(hand), at=first.at, turns=tuple(turns)).changed(
        plays=plays or None, played=played
    )
