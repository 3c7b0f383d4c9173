"""The card table, with one panel under it or beside it."""

from collections.abc import Callable

from replay.screens import inputs, ui
from replay.screens.components import card_table
from replay.screens.front_end import Field, front_end
from replay.screens.replay import correct, keeping, match, score, share
from replay.workspace.open_hand import Panel
from replay.workspace.workspace import Workspace

_PANELS: dict[Panel, Callable[[Workspace], None]] = {
    "match": match.show,
    "score": score.show,
    "review": lambda workspace: front_end().extra("review", workspace),
    "coach": lambda workspace: front_end().extra("coach", workspace),
    "correct": correct.show,
    "share": share.show,
}
# A longer sheet's hands are chosen from a list.
MOST_HAND_TABS = 30


def show(workspace: Workspace) -> None:
    keeping.warnings(workspace)
    if workspace.open.hand.figures:
        with ui.box(key="narrow"):
            _hands_of_sheet(workspace)
            _panel(workspace)
        return
    _hands_of_sheet(workspace)
    with ui.box(key="workspace"):
        left, right = ui.columns(3, 2)
    with left:
        if workspace.open.panel == "correct" and not workspace.open.is_veiled:
            correct.board(workspace)
        else:
            _table(workspace)
    with right:
        _panel(workspace)
        front_end().extra("practising", workspace)


def _table(workspace: Workspace) -> None:
    open, variations = workspace.open, workspace.variations
    workspace.reviews.follow_the_table()
    card_table.show(
        open.lines,
        open.cursor,
        variations.hints(),
        open.moved,
        lambda tried: variations.try_play(tried, workspace.coach.author),
        workspace.reviews.advice(),
    )


def _panel(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.open.words
    panel = Field("panel", open.panel, open.turn_to_panel)
    inputs.tabs(panel, words("replay.panel"), open.panels, lambda name: words(f"panel.{name}"))
    if open.is_veiled:
        with ui.row("veil"):
            ui.text(words("replay.veiled", seat=open.cursor.seen_from), "quiet")
            inputs.button(words("replay.unveil"), open.unveil, key="unveil")
        return
    with ui.slot(open.panel):
        _PANELS[open.panel](workspace)
    keeping.status(workspace)


def _hands_of_sheet(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    with ui.slot("hands_of_sheet"):
        labels = {id: words("match.hand", count=number) for number, id in enumerate(open.hand_ids, 1)}
        hand = Field("picked_hand", open.place.hand, workspace.shelf.turn_to)
        if len(labels) > MOST_HAND_TABS:
            inputs.select(hand, words("match.pick"), open.hand_ids, labels.__getitem__, label_visibility="collapsed")
        elif len(labels) > 1:
            inputs.tabs(hand, words("match.pick"), open.hand_ids, labels.__getitem__)
