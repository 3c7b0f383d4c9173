"""The frame round every page: language, navigation and the URL."""

from importlib import import_module

import streamlit as st

from replay.dashboard import ui
from replay.dashboard.desk import PAGES, Desk, current_desk
from replay.dashboard.lan import admitted
from replay.locales import both_languages
from replay.report import html

# Streamlit fetches emoji and Material icons from the network.
ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
    "<text y='14' font-size='18' fill='#1d7a52'>♠</text></svg>"
)


def main() -> None:
    if not admitted():
        st.set_page_config(page_title="Koudi", page_icon=ICON)
        st.text("\n".join(both_languages("app.locked")))
        return
    desk = current_desk()
    st.set_page_config(page_title=desk.words("app.name"), page_icon=ICON, layout="wide")
    st.html(f"<style>{ui.web_source('page.css')}{html.web_source('blocks.css')}</style>")
    st.html(f"<style>:root {{ --choose-file: '{desk.words('app.choose_file')}'; }}</style>")
    _navigation(desk)
    notices = st.container(key="notices")
    import_module(f"replay.dashboard.screens.{desk.page}").show(desk)
    with notices:
        ui.blocks(desk.notices, desk.words)
        desk.notices.clear()
    desk.write_url()


def _navigation(desk: Desk) -> None:
    words = desk.words
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="navigation"):
        st.html(f"<b class='brand'>♠ {words('app.name')}</b>", width="content")
        ui.switch(words("app.page"), {page: words(f"page.{page}") for page in PAGES}, desk, "page")
        st.button(words("app.other_language"), key="language", type="tertiary", on_click=desk.switch_language)


if __name__ == "__main__":
    main()
