"""Games, puzzles, quizzes and endings to practise on, and the way to the lesson sets."""

from replay.dashboard.parts.puzzle_search import search_progress
from replay.screens import inputs, ui
from replay.screens.front_end import Field
from replay.screens.parts import listing
from replay.wording.words import one_line
from replay.workspace import practice
from replay.workspace.workspace import Workspace

MOST_LISTED = 40


def show(workspace: Workspace) -> None:
    playing, puzzles, words = workspace.playing, workspace.puzzles, workspace.words
    served = puzzles.all()
    found = sum(each.place is not None for each in served)
    inputs.tile(words("play.offer"), words("play.offer_is"), playing.show, None, key="play")
    on_offer = words("puzzle.offer_with_own" if found else "puzzle.offer_is", count=found, total=len(served) - found)
    inputs.tile(words("puzzle.offer"), on_offer, puzzles.serve, key="puzzles")
    inputs.tile(
        words("practice.ending"), words("practice.ending_is"), workspace.hand_editor.begin, "ending", key="ending"
    )
    inputs.tile(words("page.lessons"), words("lessons.offer_is"), workspace.lesson_sets.show, None, key="lessons")
    _finding(workspace, puzzles.players(served))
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


def _finding(workspace: Workspace, players: list[str]) -> None:
    puzzles, words = workspace.puzzles, workspace.words
    ui.text(words("puzzle.finding"), "heading")
    ui.text(words("puzzle.what_is_found"), "quiet")
    is_searching, search = search_progress(workspace), puzzles.search
    with ui.slot("search_library"):
        if not is_searching:
            inputs.button(words("puzzle.search_library"), puzzles.search_library, key="search_library")
        if search and search.is_of_library and not is_searching:
            ui.text(words("puzzle.searched", total=search.done, count=search.found), "quiet")
    with ui.slot("who"):
        if players:
            who = Field("player", puzzles.drill.player, puzzles.play_as)
            inputs.select(who, words("puzzle.who"), players, one_line, optional=True)


def _exercises(workspace: Workspace, exercises: list[practice.Exercise], scope: str) -> None:
    words = workspace.words
    for number, exercise in enumerate(exercises, 1):
        title = exercise.played or words("practice.sample", count=number)
        detail = words("practice.quizzes", game=exercise.game, count=exercise.quizzes)
        inputs.tile(title, detail, practice.begin, workspace, exercise, key=f"{scope}_exercise_{number}")
