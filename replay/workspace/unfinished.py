"""What a visitor has left unfinished, for the front door."""

import datetime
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

MOST_CONTESTED = 3


class Unfinished(NamedTuple):
    """`key` tells it from the others, and `resume` goes back to it."""

    kind: Literal["recording", "scoring", "evening", "game", "contested", "unsaved", "open"]
    detail: str
    resume: Callable[[], None]
    key: str = ""


def unfinished(workspace: Workspace) -> list[Unfinished]:
    found: list[Unfinished] = []
    for kind in (_recording, _scoring, _evening, _game, _contested, _unsaved):
        # One damaged file must not hide the rest.
        with workspace.notices.reporting():
            found += kind(workspace)
    open = workspace.open
    is_listed = any(each.key == open.place.hand for each in found)
    if not (workspace.shelf.is_untouched or open.is_deleted or is_listed):
        found.insert(0, _open_hand(workspace))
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


def _game(workspace: Workspace) -> Iterator[Unfinished]:
    playing = workspace.playing
    for game in [game for game in playing.games() if not game.is_over][:1]:
        yield Unfinished("game", playing.summary(game), partial(playing.show, game.id), game.id)


def _contested(workspace: Workspace) -> Iterator[Unfinished]:
    library = workspace.visit.library
    for hand_id in list(filter(library.hands.is_live, library.hands.contested()))[:MOST_CONTESTED]:
        yield _hand_to_open(workspace, "contested", Place(library, hand_id))


def _unsaved(workspace: Workspace) -> Iterator[Unfinished]:
    """The one that was edited last comes first. The time tells two of one title apart."""
    edited = _last_edits(workspace)
    for place in sorted(edited, key=edited.__getitem__, reverse=True):
        found = _hand_to_open(workspace, "unsaved", place)
        yield found._replace(detail=f"{found.detail} · {edited[place].astimezone():%H:%M}")
    for hand_id in dict.fromkeys(workspace.visit.visitor.reopened.values()):
        place = Place(workspace.visit.scratch, hand_id)
        if place not in edited and _is_unsaved(workspace, place):
            yield _hand_to_open(workspace, "unsaved", place)


def _last_edits(workspace: Workspace) -> dict[Place, datetime.datetime]:
    """Of the hands that any tab of this browser has edited, and none has saved."""
    scratch, found = workspace.visit.scratch, {}
    for name in scratch.files.listing(layout.HISTORY):
        place = Place(scratch, stem(name))
        if _is_unsaved(workspace, place) and (edits := scratch.hands.history(place.hand).undoable()):
            found[place] = edits[-1].last.when
    return found


def _is_unsaved(workspace: Workspace, place: Place) -> bool:
    return place.library.hands.is_live(place.hand) and settled(workspace.visit, place) == place


def _hand_to_open(workspace: Workspace, kind: Literal["contested", "unsaved"], place: Place) -> Unfinished:
    if place.hand == workspace.open.place.hand:
        return _open_hand(workspace)._replace(kind=kind)
    title = verdict.title(place.library.hands.read(place.hand), workspace.words)
    return Unfinished(kind, title, partial(workspace.shelf.pick, place), place.hand)


def _open_hand(workspace: Workspace) -> Unfinished:
    open = workspace.open
    return Unfinished("open", open.heading, partial(workspace.visit.go_to, "replay"), open.place.hand)
