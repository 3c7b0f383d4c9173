"""For `streamlit run app.py`, which finds `app` here and serves it."""

import streamlit as st

from replay.analysis.warming import start_compiling
from replay.dashboard.main import main
from replay.dashboard.server import MIDDLEWARE, SCRIPT

if __name__ == "__main__":  # as Streamlit's AppTest runs this file, with no server
    main()
else:
    start_compiling()
    app = st.App(SCRIPT, middleware=MIDDLEWARE)
