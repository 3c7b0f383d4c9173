"""The recorder: set up a hand, then tap its cards. The browser keeps the draft, so it outlives a reload."""

import secrets
from dataclasses import dataclass
from typing import Any

import streamlit as st

from replay import viewer
from replay.dashboard import revisions, saving, sitting, ui
from replay.dashboard.desk import Desk
from replay.dashboard.screens import record_setup
from replay.formats.json.records import hand_from
from replay.locales import section
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.recorder.recording import Recording, caught_up
from replay.recorder.view import recorder_view

_KEY = "recorder"


@dataclass
class Session:
    """`order` is a draft for the browser to adopt; one without a `start` clears the recorder."""

    heard: bool = False
    order: dict[str, Any] | None = None
    draft_id: str | None = None
    recording: Recording | None = None


def show(desk: Desk) -> None:
    session: Session = st.session_state.setdefault("recorder_session", Session())
    sitting.keep_in_browser(desk)
    with st.container(key="narrow"):
        _mount(desk, session)
        if session.recording:
            _actions(desk, session, session.recording)
        elif session.heard and (start := record_setup.show(desk)):
            _begin(session, start)
            st.rerun()


def _begin(session: Session, start: Hand | None) -> None:
    session.draft_id = secrets.token_hex(8)
    session.order = {"id": session.draft_id, "start": start.as_data() if start else None, "taps": []}
    session.recording = Recording(start) if start else None


def _mount(desk: Desk, session: Session) -> None:
    recording = session.recording
    data = {
        "labels": section("table", desk.language) | section("keys", desk.language) | section("ending", desk.language),
        "order": session.order,
        "heard": session.heard and {"id": session.draft_id, "taps": len(recording.taps) if recording else 0},
        "view": recording and recorder_view(recording, desk.words.about(recording.start.players)),
    }
    scripts = viewer.web_source("cards.js", "felt.js", "keypad.js") + ui.web_source("recorder.js")
    styles = viewer.web_source(*viewer.TABLE_STYLES, "keypad.css")
    ui.component(_KEY, scripts, styles)(key=_KEY, data=data, on_draft_change=lambda: _hear(desk, session))


def _hear(desk: Desk, session: Session) -> None:
    draft = st.session_state[_KEY].get("draft") or {}
    if session.order and draft.get("id") != session.order["id"]:
        return  # sent before the browser adopted the new draft
    first_word = not session.heard
    session.heard, session.order, session.draft_id = True, None, draft.get("id")
    try:
        if first_word and draft.get("latest"):
            record_setup.remember(desk, hand_from(draft["latest"]))
        taps = [str(tap) for tap in draft.get("taps", ())]
        session.recording = (
            caught_up(session.recording, hand_from(draft["start"]), taps) if draft.get("start") else None
        )
    except RecordError as error:
        desk.report(error.problems)
        _begin(session, None)


def _actions(desk: Desk, session: Session, recording: Recording) -> None:
    words = desk.words

    def handed_over() -> tuple[Hand, str | None]:
        return revisions.hand_over(desk, (session.recording or recording).draft.hand)

    def next_hand() -> None:
        hand, key = handed_over()
        if key or not desk.library:
            sitting.next_hand(desk, hand)
            _begin(session, None)

    with st.container(horizontal=True):
        st.button(
            words("recorder.save" if desk.library else "recorder.view"),
            type="primary" if recording.draft.judgement.complete else "secondary",
            on_click=lambda: saving.show_saved(desk, *handed_over()),
        )
        if recording.draft.judgement.complete:
            st.button(words("match.next_hand"), on_click=next_hand)
        with st.popover(words("recorder.new")):
            ui.text(words("recorder.new_warning"))
            st.button(words("recorder.discard"), on_click=_begin, args=(session, None))
