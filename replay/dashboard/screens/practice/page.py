"""Questions to answer, and an ending of one's own to try."""

from replay.dashboard import inputs, ui
from replay.dashboard.parts import listing
from replay.workspace import practice
from replay.workspace.workspace import Workspace

MOST_LISTED = 40


def show(workspace: Workspace) -> None:
    words = workspace.words
    inputs.tile(
        words("practice.ending"), words("practice.ending_is"), workspace.hand_editor.begin, "ending", key="ending"
    )
    with ui.slot("own_exercises"):
        own = practice.own_exercises(workspace, listing.library_contents(workspace).rows)
        if own:
            ui.text(words("practice.own"), "heading")
            _exercises(workspace, own[:MOST_LISTED], "own")
        if len(own) > MOST_LISTED:
            ui.text(words("practice.more", count=len(own) - MOST_LISTED), "quiet")
    ui.text(words("practice.samples"), "heading")
    _exercises(workspace, practice.sample_exercises(), "sample")
    ui.text(words("practice.how_to_add"), "quiet")


def _exercises(workspace: Workspace, exercises: list[practice.Exercise], scope: str) -> None:
    words = workspace.words
    for number, exercise in enumerate(exercises, 1):
        title = exercise.title or words("practice.sample", count=number)
        detail = words("practice.quizzes", game=exercise.game, count=exercise.quizzes)
        inputs.tile(title, detail, practice.begin, workspace, exercise, key=f"{scope}_exercise_{number}")
