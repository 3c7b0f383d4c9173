"""The card table, with the panels beside it."""

from collections.abc import Callable

import streamlit as st

from replay.analysis.dealing import GENERATED
from replay.dashboard import inputs, ui
from replay.dashboard.components import card_table
from replay.dashboard.inputs import Field
from replay.dashboard.screens.replay import coach, correct, dispute, keeping, match, review, score, share
from replay.workspace.open_hand import PANELS, Panel
from replay.workspace.workspace import Workspace

_PANELS: dict[Panel, Callable[[Workspace], None]] = {
    "match": match.show,
    "score": score.show,
    "dispute": dispute.show,
    "coach": coach.show,
    "review": review.show,
    "correct": correct.show,
    "share": share.show,
}
# A longer sheet's hands are chosen from a list.
MOST_HAND_TABS = 30


def show(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.words
    keeping.warnings(workspace)
    with st.container(key="workspace"):
        left, right = st.columns([3, 2], gap="medium")
    with left:
        _picker(workspace)
        if not open.hand.figures:
            _table(workspace)
        generated = words("replay.generated") if GENERATED in open.hand.tags else None
        ui.text(words.sentences(generated, words(f"about.{open.hand.game}")), "quiet")
    with right:
        keeping.buttons(workspace)
        panels = [panel for panel in PANELS if open.match or panel != "match"]
        inputs.tabs(inputs.attribute(open, "panel"), words("replay.panel"), panels, lambda name: words(f"panel.{name}"))
        with ui.slot(open.panel):
            _PANELS[open.panel](workspace)


def _table(workspace: Workspace) -> None:
    open, variations = workspace.open, workspace.variations
    hints = variations.hints() if open.panel == "coach" else None
    card_table.show(
        open.lines, open.cursor, hints, open.moved, lambda tried: variations.try_play(tried, workspace.coach.author)
    )


def _picker(workspace: Workspace) -> None:
    shelf, open, words = workspace.shelf, workspace.open, workspace.words
    titles = {item: f"{number}. {title}" for number, (item, title) in enumerate(shelf.titles().items(), 1)}
    with st.container(horizontal=True, gap="small", key="picker"):
        chosen = Field("picked", shelf.chosen, shelf.pick)
        label = words("replay.pick")
        inputs.select(chosen, label, list(titles), titles.__getitem__, label_visibility="collapsed", filter_mode=None)
        with st.popover(words("replay.open")):
            inputs.upload(words("replay.upload"), workspace.paste_box.open_file, "upload")
    with ui.slot("hands_of_sheet"):
        labels = {id: words("match.hand", count=number) for number, id in enumerate(open.hand_ids, 1)}
        hand = Field("picked_hand", open.place.hand, shelf.turn_to)
        if len(labels) > MOST_HAND_TABS:
            inputs.select(hand, words("match.pick"), open.hand_ids, labels.__getitem__, label_visibility="collapsed")
        elif len(labels) > 1:
            inputs.tabs(hand, words("match.pick"), open.hand_ids, labels.__getitem__)
