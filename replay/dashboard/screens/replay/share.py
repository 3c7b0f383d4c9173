"""The hand as text and files."""

import segno
import streamlit as st

from replay.dashboard import inputs, ui
from replay.dashboard.components import copyable, long_picture
from replay.dashboard.settings import settings
from replay.formats.files import dumps
from replay.record.anonymous import without_names
from replay.report.export import exported_replay
from replay.report.lesson import lesson_blocks
from replay.workspace.workspace import Workspace

# No chat takes the text of a longer match.
MOST_HANDS_AS_TEXT = 30


def show(workspace: Workspace) -> None:
    open, words = workspace.open, workspace.open.words
    hands, language = open.record, words.language
    if not open.hand.figures:
        _replay(workspace)
    is_long = len(hands) > MOST_HANDS_AS_TEXT
    ui.text(words("share.text"), "heading")
    if is_long:
        ui.text(words("collection.one_hand_as_text", total=len(hands)), "quiet")
    copyable.show(dumps(open.hand if is_long else hands, format="text", language=language), words, "share_text")
    with st.container(horizontal=True):
        st.download_button(
            words("share.json"), lambda: dumps(hands), "hand.json", "application/json", on_click="ignore"
        )
        st.download_button(
            words("share.txt"),
            lambda: dumps(hands, format="text", language=language),
            "hand.txt",
            "text/plain",
            on_click="ignore",
        )
    if link := settings().lan_link:
        ui.text(words("share.lan"), "heading")
        st.image(segno.make(link).svg_inline(scale=5, light="white", omitsize=True, svgclass=None), width=220)
        ui.text(link, "quiet")


def _replay(workspace: Workspace) -> None:
    open = workspace.open
    ui.text(workspace.words("study.heading"), "heading")
    inputs.toggle(inputs.attribute(open, "shares_without_names"), workspace.words("study.anonymous"))
    hand = without_names(open.hand) if open.shares_without_names else open.hand
    words = workspace.words.about(hand.players)
    st.download_button(
        words("study.export"),
        lambda: exported_replay(hand, words),
        "replay.html",
        "text/html",
        on_click="ignore",
        type="primary",
    )
    name = f"lesson {open.shares_without_names}"
    long_picture.show(lambda: open.remember(name, lambda: lesson_blocks(hand, words)), words, "lesson_picture")
