"""The chapters of a lesson file, and the questions that they ask."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.library.content import digest
from replay.practice.puzzle_view import puzzle_view, set_limits
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.lessons import MOST_QUESTIONS, Edition, Question
from replay.record.puzzle import Puzzle
from replay.referee.judge import judge
from replay.referee.positions import positions
from replay.referee.variations import line_at, next_step
from replay.rules.seats import SEATS
from replay.viewer.lines import Lines
from replay.viewer.messages import Frame, PuzzleView, ShownQuiz, TableView
from replay.viewer.study import line_path
from replay.wording.words import Words


class Material(NamedTuple):
    """A chapter with its hand at hand. `source` is that hand's id."""

    hand: Hand
    puzzle: Puzzle | None = None
    words: str = ""
    source: str = ""


class ShownChapter(NamedTuple):
    """It has a puzzle, or a replay, or for a hand that is only totals neither."""

    material: Material
    puzzle: PuzzleView | None = None
    replay: TableView | None = None

    def asked(self) -> Iterator[tuple[Frame, ShownQuiz]]:
        """In the order in which the file asks."""
        if self.puzzle:
            frames = self.puzzle["table"]["lines"][""]["frames"]
            yield from ((frames[turn["step"]], turn["quiz"]) for turn in self.puzzle["turns"])
        for place in self.replay["quizzes"] if self.replay else ():
            assert self.replay
            line = self.replay["lines"][place["line"]]
            frame = line["frames"][place["step"] - line["start"]]
            yield frame, frame["quizzes"][place["index"]]


class Handout(NamedTuple):
    """All that goes into a lesson file."""

    set_id: str
    title: str
    chapters: list[ShownChapter]
    edition: Edition


def shown_chapter(material: Material, words: Words) -> ShownChapter:
    hand, words = material.hand, words.about(material.hand.players)
    if material.puzzle:
        return ShownChapter(material, puzzle=puzzle_view(hand, material.puzzle, words))
    if hand.figures:
        return ShownChapter(material)
    view = Lines.whole_view(judge(hand), words)
    chapter = ShownChapter(material, replay=view)
    for place, (frame, quiz) in zip(view["quizzes"], chapter.asked(), strict=True):
        steps = positions(line_at(hand, line_path(place["line"])))
        for before in (step for step in steps if next_step(step) == frame.get("next")):
            set_limits(quiz, before)
    return chapter


def plays_before(frame: Frame) -> int:
    """Rises with every play of a hand, so it orders questions from different lines."""
    due = frame.get("next")
    in_trick = 0 if "why" in frame else len(frame.get("plays", ()))
    return len(SEATS) * (due.trick if due else 0) + in_trick


def questions_in(chapter: ShownChapter, chapter_id: str, number: int) -> list[Question]:
    """Raises `RecordError` for a quiz whose answer its seat no longer holds, as after a correction."""
    questions, places = [], []
    for frame, quiz in chapter.asked():
        held = frame["hands"][quiz["seat"] - 1].split()
        answers = tuple(tuple(cards.split()) for cards in quiz["answers"])
        if not any(Counter(cards) <= Counter(held) for cards in answers):
            raise refusal("chapter_quiz_outdated", count=number, cards=answers[0])
        places.append([held, frame.get("plays")])
        id = digest(chapter_id, places[-1], places.count(places[-1]))
        questions.append(Question(id=id, chapter=number, answers=answers))
    return questions


def edition_of(set_id: str, questions: Sequence[Question]) -> Edition:
    """Its id changes only with which questions are asked, so a file in another language gives the same codes."""
    if len(questions) > MOST_QUESTIONS:
        raise refusal("too_many_questions", count=len(questions), limit=MOST_QUESTIONS)
    return Edition(id=digest(set_id, [question.id for question in questions])[:8], questions=tuple(questions))
