"""The evening's sheet, above the calculator and the recorder."""

from replay.screens import inputs, ui
from replay.wording.match import scoreboard_blocks
from replay.workspace.workspace import Workspace


def question(workspace: Workspace) -> None:
    """Whether the last hand belongs on the sheet."""
    evening, words = workspace.evening, workspace.words
    with ui.slot("question"):
        asked = evening.question()
        if asked is None:
            return
        old, new = words.listed(name.old for name in asked.names), words.listed(name.new for name in asked.names)
        names = words("evening.names", old=old, new=new) if asked.names else ""
        ui.text(words.sentences(words(f"evening.{asked.doubt}"), names), "warning")
        with ui.box(horizontal=True, gap="small", key="choices"):
            for answer in asked.answers:
                label = words("evening.stand_in" if answer == "same_sheet" and asked.names else f"evening.{answer}")
                inputs.button(label, evening.answer, asked, answer, key=f"{answer}_{asked.hand}")


def sheet(workspace: Workspace) -> None:
    """The running totals, the bank and the levels."""
    evening, words = workspace.evening, workspace.words
    place, rows = evening.place(), evening.rows()
    with ui.slot("scoreboard"):
        if place is None or not rows:
            return
        ui.blocks(scoreboard_blocks(rows, words), words)
        with ui.box(horizontal=True, horizontal_alignment="distribute", key="sheet_buttons"):
            label = words("match.sitting", count=len(rows))
            inputs.button(label, workspace.shelf.pick, place, key="open_sheet", type="tertiary")
            with ui.menu(words("match.afresh"), type="tertiary"):
                ui.text(words("match.afresh_warning" if place.library.store.place else "match.afresh_unsaved"))
                inputs.button(words("match.clear"), evening.start_afresh, place.sheet, key=f"afresh_{place.sheet}")
