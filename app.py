"""For `streamlit run app.py`, which finds `app` here and serves it."""

from replay.dashboard.main import main
from replay.dashboard.server import dashboard_app

if __name__ == "__main__":  # as Streamlit's AppTest runs this file, with no server
    main()
else:
    app = dashboard_app()
