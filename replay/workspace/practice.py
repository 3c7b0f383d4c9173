"""The hands that have questions to answer."""

from collections.abc import Iterable
from typing import NamedTuple

from replay.library.rows import HandRow
from replay.workspace.places import Place
from replay.workspace.shelf import Shelved, samples
from replay.workspace.workspace import Workspace


class Exercise(NamedTuple):
    """A sample has no `title`, since its own gives the answer away."""

    source: Shelved
    game: str
    quizzes: int
    title: str | None = None


def sample_exercises() -> list[Exercise]:
    hands = ((sample, sample.hands[0]) for sample in samples())
    return [Exercise(sample, hand.game, len(hand.quizzes)) for sample, hand in hands if hand.quizzes]


def own_exercises(workspace: Workspace, rows: Iterable[HandRow]) -> list[Exercise]:
    library, words = workspace.visit.library, workspace.words
    return [
        Exercise(Place(library, row.key), row.game, row.quizzes, row.title(words.language) or words("word.untitled"))
        for row in rows
        if row.quizzes
    ]


def begin(workspace: Workspace, exercise: Exercise) -> None:
    """At the first question, and in the seat that it is put to."""
    open = workspace.open
    with workspace.notices.action():
        workspace.shelf.show(exercise.source, panel="score")
        for step, frame in enumerate(open.lines.frames("")):
            if quizzes := frame.get("quizzes"):
                open.seek(step)
                open.look_from(quizzes[0]["seat"])
                return
