"""This leans on Streamlit's insides, as the module does, so an upgrade that changes them fails here."""

from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner import RerunData, RerunException
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.common import WidgetMetadata

from replay.dashboard.presses import keep_every_press


def give_way_to_a_newer_message():
    raise RerunException(RerunData())


def test_a_press_acts_although_a_newer_message_is_waiting():
    ThreadState.initialize()
    presses, state = [], SessionState()
    button = WidgetMetadata("button", bool, bool, "trigger_value", callback=lambda: presses.append("pressed"))
    state._set_widget_metadata(button)
    keep_every_press()
    session = SafeSessionState(state, give_way_to_a_newer_message)
    session.on_script_will_rerun(WidgetStates(widgets=[WidgetState(id="button", trigger_value=True)]))
    assert presses == ["pressed"]
