"""A box shows its value even if the browser never saw the run that made it."""

from streamlit.testing.v1 import AppTest


def form():
    import streamlit as st

    from replay.dashboard.widgets import drawing
    from replay.screens import inputs

    with drawing():
        inputs.text(inputs.Field("bid", "75", print), "Bid")
        inputs.pills(inputs.Field("banker", "S", print), "Banker", "ESWN")
        inputs.number(inputs.Field("stake", 3, print), "Stake", 0, 9, optional=True)
        st.session_state.runs = st.session_state.get("runs", 0) + 1
        if st.session_state.runs == 1:
            st.rerun()


def test_the_run_after_one_that_was_cut_short_sends_every_value():
    app = AppTest.from_function(form, default_timeout=60).run()
    stake = app.number_input[0].proto
    assert app.text_input[0].proto.default == "75"
    assert list(app.get("button_group")[0].proto.default) == [1]
    assert (stake.set_value, stake.value) == (True, 3)


def test_a_later_run_does_not_overwrite_what_is_being_typed():
    app = AppTest.from_function(form, default_timeout=60).run().run()
    assert [box.proto.set_value for box in (app.text_input[0], app.number_input[0])] == [False, False]
