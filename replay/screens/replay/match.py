"""A match's running score sheet."""

from replay.screens import inputs, ui
from replay.screens.front_end import front_end
from replay.wording.match import match_blocks
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    blocks = open.remember_for_record("sheet_blocks", lambda: list(match_blocks(open.sheet_rows, words)))
    _contested(workspace)
    ui.blocks(blocks, words)
    with ui.slot("go_on"):
        if workspace.evening.can_resume(open.place):
            inputs.button(words("evening.resume"), workspace.evening.resume, open.place.sheet)
        elif open.place.sheet == workspace.evening.sheet_id:
            inputs.button(words("evening.go_on"), workspace.evening.go_on, type="primary")
    _this_hand(workspace)
    front_end().extra("totals_chart", workspace)


def _contested(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    waiting = set(open.place.library.hands.contested()) - {open.place.hand}
    for number, hand_id in enumerate(open.hand_ids, 1):
        if hand_id in waiting:
            with ui.row(f"contested_{hand_id}"):
                ui.text(words("edit.contested", text=words("match.hand", count=number)), "warning")
                inputs.button(words("edit.choose"), workspace.shelf.turn_to, hand_id, key=f"choose_{hand_id}")


def _this_hand(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    place, number = open.place, open.number
    with ui.box(horizontal=True, key=f"this_hand_{place.hand}"):
        inputs.button(words("evening.correct", count=number), open.show, place, "correct")
        with ui.menu(words("evening.take_off", count=number)):
            ui.text(words("evening.take_off_warning", count=number))
            inputs.button(
                words("trash.delete_hand"), workspace.collection.take_off, place, key=f"take_off_{place.hand}"
            )
