"""What do you want to do? The four jobs, a box to paste into, what was left unfinished, and a sample."""

from replay.screens import inputs, ui
from replay.screens.front_end import front_end
from replay.screens.paste import page as paste
from replay.workspace.shelf import first_sample
from replay.workspace.unfinished import Unfinished, unfinished
from replay.workspace.workspace import Workspace

MOST_UNFOLDED = 4


def show(workspace: Workspace) -> None:
    visit, words = workspace.visit, workspace.words
    ui.text(words("home.question" if visit.features.has_engine else "home.pocket_question"), "quiet")
    with ui.box(horizontal=True, gap="small", key="jobs"):
        for job in visit.features.jobs:
            inputs.tile(words(f"page.{job}"), words(f"job.{job}"), workspace.begin_job, job, key=job)
    paste.box_and_answer(workspace, words("home.paste"))
    with ui.slot("unfinished"):
        _unfinished(workspace)
    inputs.tile(words("home.sample"), words("home.sample_is"), workspace.shelf.pick, first_sample(), key="sample")
    with ui.box(horizontal=True, horizontal_alignment="distribute", key="side_pages"):
        for page in visit.features.side_pages:
            inputs.button(words(f"page.{page}"), visit.go_to, page, key=f"go_{page}", type="tertiary")
    front_end().extra("storage", workspace)


def _unfinished(workspace: Workspace) -> None:
    found = unfinished(workspace)
    _tiles(workspace, found[:MOST_UNFOLDED])
    if rest := found[MOST_UNFOLDED:]:
        with ui.fold(workspace.words("home.more", count=len(rest))):
            _tiles(workspace, rest)


def _tiles(workspace: Workspace, found: list[Unfinished]) -> None:
    for left in found:
        title = workspace.words(f"unfinished.{left.kind}")
        inputs.tile(title, left.detail, left.resume, key=f"unfinished_{left.kind}_{left.key}")
