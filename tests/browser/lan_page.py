"""Stands in for the dashboard's script in test_lan.py, with one of each thing that the server guards."""

import streamlit as st

from replay.dashboard.lan import admitted
from replay.dashboard.visitors import visitor_id

if admitted():
    st.text(f"visitor {visitor_id()}")
    st.download_button("Download", "东 ♠A", "hand.txt")
    uploaded = st.file_uploader("Upload")
    if uploaded:
        st.text(f"received {uploaded.getvalue().decode()}")
else:
    st.text("locked")
