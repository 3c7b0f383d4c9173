"""Messages from the browser, as Streamlit hands them over."""

import pytest
import streamlit as st

from replay.dashboard.widgets import drawing
from replay.screens.components.mounting import Message
from replay.viewer.messages import TriedPlay

PLAY = {"line": "", "at": "3.2", "seat": 2, "cards": ["SA"]}


def heard_of(*envelopes):
    heard, state = [], st.session_state
    state.clear()
    with drawing():
        listener = Message("tried", TriedPlay).to(heard.append)
    for envelope in envelopes:
        state["table"] = {"tried": envelope}
        listener.hear("table")
    return heard


def test_a_message_that_is_delivered_twice_is_heard_once():
    first, second = {"id": "1", "body": PLAY}, {"id": "2", "body": PLAY}
    heard = heard_of(first, first, second)
    assert [(play.at.trick, play.cards) for play in heard] == [(3, ("SA",))] * 2


@pytest.mark.parametrize("body", [None, "3.2", PLAY | {"at": "3"}, PLAY | {"seat": 5}, PLAY | {"cards": []}])
def test_an_invalid_message_is_logged_and_the_next_is_heard(caplog, body):
    assert len(heard_of({"id": "1", "body": body}, "no envelope", {"id": "2", "body": PLAY})) == 1
    assert "Ignored a tried message" in caplog.text
