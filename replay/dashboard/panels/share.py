"""The hand as text and files."""

import streamlit as st

from replay.dashboard import ui
from replay.dashboard.desk import Desk
from replay.dashboard.settings import settings
from replay.formats.files import dumps
from replay.record.anonymous import without_names
from replay.referee.judge import judge
from replay.report.export import exported_replay, lesson_blocks
from replay.viewer.view import table_view


def show(desk: Desk) -> None:
    words, hands = desk.hand_words, desk.hands
    if not desk.hand.figures:
        _replay(desk)
    ui.text(words("share.text"), "heading")
    text = desk.remember("text", lambda: dumps(hands, format="text", language=desk.language))
    st.code(text, language=None, wrap_lines=True, height=260)
    with st.container(horizontal=True):
        st.download_button(words("share.json"), dumps(hands), "hand.json", "application/json", on_click="ignore")
        st.download_button(words("share.txt"), text, "hand.txt", "text/plain", on_click="ignore")
    if link := settings().lan_link:
        import segno

        ui.text(words("share.lan"), "heading")
        st.image(segno.make(link).svg_inline(scale=5, light="white", omitsize=True, svgclass=None), width=220)
        ui.text(link, "quiet")


def _replay(desk: Desk) -> None:
    ui.text(desk.words("study.heading"), "heading")
    anonymous = st.toggle(desk.words("study.anonymous"))
    hand = without_names(desk.hand) if anonymous else desk.hand
    words = desk.words.about(hand.players)
    st.download_button(
        words("study.export"),
        lambda: exported_replay(hand, words),
        "replay.html",
        "text/html",
        on_click="ignore",
        type="primary",
    )
    lesson = desk.remember(f"lesson_{anonymous}", lambda: lesson_blocks(hand, table_view(judge(hand), words), words))
    ui.long_picture(lesson, words, "lesson_picture")
