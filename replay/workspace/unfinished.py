"""What a visitor has left unfinished, for the front door."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from replay.library import layout
from replay.library.files import stem
from replay.wording import verdict
from replay.wording.match import totals_text
from replay.workspace.places import Place, settled
from replay.workspace.table import read_table
from replay.workspace.workspace import Workspace

MOST_HANDS_OF_A_KIND = 3


class Unfinished(NamedTuple):
    """`key` tells it from the others, and `resume` goes back to it."""

    kind: Literal["recording", "scoring", "evening", "contested", "unsaved", "open"]
    detail: str
    resume: Callable[[], None]
    key: str = ""


def unfinished(workspace: Workspace) -> list[Unfinished]:
    found: list[Unfinished] = []
    for kind in (_recording, _scoring, _evening, _contested, _unsaved, _last_open):
        # One damaged file must not hide the rest.
        with workspace.notices.reporting():
            found += kind(workspace)
    return found


def _recording(workspace: Workspace) -> Iterator[Unfinished]:
    visit = workspace.visit
    if progress := workspace.recorder.progress():
        hand = visit.own.hands.read(progress.hand)
        detail = visit.words("home.recorded_so_far", game=hand.game, count=max(1, len(hand.tricks)))
        yield Unfinished("recording", detail, partial(visit.go_to, "record"))


def _scoring(workspace: Workspace) -> Iterator[Unfinished]:
    visit, evening = workspace.visit, workspace.evening
    kept = read_table(visit).scoring
    if kept and evening.is_off_sheets(kept):
        resume = partial(workspace.calculator.go_on_with, kept)
    elif workspace.calculator.has_unkept_figures or evening.question():
        resume = partial(visit.go_to, "calculator")
    else:
        return
    yield Unfinished("scoring", visit.words("home.not_on_sheet"), resume)


def _evening(workspace: Workspace) -> Iterator[Unfinished]:
    visit, rows = workspace.visit, workspace.evening.rows()
    if rows and not rows[-1].after.champion:
        detail = visit.words("home.evening_so_far", count=len(rows), text=totals_text(rows, visit.words))
        yield Unfinished("evening", detail, workspace.evening.go_on)


def _contested(workspace: Workspace) -> Iterator[Unfinished]:
    library = workspace.visit.library
    for hand_id in list(filter(library.hands.is_live, library.hands.contested()))[:MOST_HANDS_OF_A_KIND]:
        yield _hand_to_open(workspace, "contested", Place(library, hand_id))


def _unsaved(workspace: Workspace) -> Iterator[Unfinished]:
    for place in _edited_but_unsaved(workspace)[:MOST_HANDS_OF_A_KIND]:
        yield _hand_to_open(workspace, "unsaved", place)


def _edited_but_unsaved(workspace: Workspace) -> list[Place]:
    """In any tab of this browser. The latest edit comes first."""
    scratch = workspace.visit.scratch
    last_edited = {}
    for name in scratch.files.listing(layout.HISTORY):
        place = Place(scratch, stem(name))
        is_unsaved = scratch.hands.is_live(place.hand) and settled(workspace.visit, place) == place
        if is_unsaved and (edits := scratch.hands.history(place.hand).undoable()):
            last_edited[place] = edits[-1].last.when
    return sorted(last_edited, key=last_edited.__getitem__, reverse=True)


def _hand_to_open(workspace: Workspace, kind: Literal["contested", "unsaved"], place: Place) -> Unfinished:
    title = verdict.title(place.library.hands.read(place.hand), workspace.words)
    is_open = place.hand == workspace.open.place.hand
    resume = partial(workspace.visit.go_to, "replay") if is_open else partial(workspace.shelf.pick, place)
    return Unfinished(kind, title, resume, place.hand)


def _last_open(workspace: Workspace) -> Iterator[Unfinished]:
    open = workspace.open
    is_listed = any(place.hand == open.place.hand for place in _edited_but_unsaved(workspace)[:MOST_HANDS_OF_A_KIND])
    if not (workspace.shelf.is_untouched or open.is_deleted or is_listed):
        yield Unfinished("open", verdict.title(open.hand, workspace.words), partial(workspace.visit.go_to, "replay"))
