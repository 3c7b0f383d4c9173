"""For `streamlit run app.py`."""

from replay.dashboard.main import main

main()
