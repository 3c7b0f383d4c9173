"""The hands that have questions to answer."""

from collections.abc import Iterable
from typing import NamedTuple

from replay.library.rows import HandRow
from replay.workspace.places import Place
from replay.workspace.shelf import Shelved, samples
from replay.workspace.workspace import Workspace


class Exercise(NamedTuple):
    """A hand's title often gives the answer away, so it is known by `played`: its date and players."""

    source: Shelved
    game: str
    quizzes: int
    played: str = ""


def sample_exercises() -> list[Exercise]:
    hands = ((sample, sample.hands[0]) for sample in samples())
    return [Exercise(sample, hand.game, len(hand.quizzes)) for sample, hand in hands if hand.quizzes]


def own_exercises(workspace: Workspace, rows: Iterable[HandRow]) -> list[Exercise]:
    library = workspace.visit.library
    return [
        Exercise(Place(library, row.key), row.game, row.quizzes, " ".join([str(row.date or ""), *row.players]).strip())
        for row in rows
        if row.quizzes
    ]


def begin(workspace: Workspace, exercise: Exercise) -> None:
    """At the first question, and in the seat that it is put to."""
    open = workspace.open
    with workspace.notices.action():
        workspace.shelf.show(exercise.source, panel="score")
        for first in open.lines.view()["quizzes"][:1]:
            open.seek(first["step"], first["line"])
            open.look_from(open.frame["quizzes"][first["index"]]["seat"])
