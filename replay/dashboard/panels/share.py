"""The hand as text and files."""

import streamlit as st

from replay.dashboard import ui
from replay.dashboard.desk import Desk
from replay.dashboard.settings import settings
from replay.formats.files import dumps


def show(desk: Desk) -> None:
    words, hands = desk.hand_words, desk.hands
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
