"""The chapters of a lesson file, and the questions that they ask."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.library.content import digest
from replay.practice.puzzle_view import puzzle_view
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.lessons import MOST_QUESTIONS, Edition, Question
from replay.record.puzzle import Puzzle
from replay.referee.judge import judge
from replay.viewer.lines import Lines
from replay.viewer.messages import Frame, PuzzleView, ShownQuiz, TableView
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

    title: str
    chapters: list[ShownChapter]
    edition: Edition


def shown_chapter(material: Material, words: Words) -> ShownChapter:
    hand, words = material.hand, words.about(material.hand.players)
    if material.puzzle:
        return ShownChapter(material, puzzle=puzzle_view(hand, material.puzzle, words))
    return ShownChapter(material, replay=None if hand.figures else Lines.whole_view(judge(hand), words))


def edition_of(set_id: str, chapters: Sequence[ShownChapter], chapter_ids: Sequence[str]) -> Edition:
    """Its id changes only with which questions are asked, so a file in another language gives the same codes."""
    questions: list[Question] = []
    for number, (chapter, chapter_id) in enumerate(zip(chapters, chapter_ids, strict=True), 1):
        places: list[object] = []
        for frame, quiz in chapter.asked():
            places.append([frame["hands"][quiz["seat"] - 1], frame.get("plays")])
            id = digest(chapter_id, places[-1], places.count(places[-1]))
            answers = tuple(tuple(cards.split()) for cards in quiz["answers"])
            questions.append(Question(id=id, chapter=number, answers=answers))
    if len(questions) > MOST_QUESTIONS:
        raise refusal("too_many_questions", count=len(questions), limit=MOST_QUESTIONS)
    return Edition(id=digest(set_id, [question.id for question in questions])[:8], questions=tuple(questions))
