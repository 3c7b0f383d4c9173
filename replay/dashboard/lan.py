"""With --lan, only a link that has the passcode gets in."""

import secrets

import streamlit as st

from replay.dashboard.settings import settings


def admitted() -> bool:
    passcode = settings().passcode
    if passcode and not st.session_state.get("admitted"):
        st.session_state.admitted = secrets.compare_digest(st.query_params.get("key", "").encode(), passcode.encode())
    return not passcode or bool(st.session_state.admitted)
