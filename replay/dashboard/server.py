"""Starts Streamlit, behind the checks that every request passes."""

import signal
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp

from replay.analysis.warming import start_compiling
from replay.dashboard.lan import require_passcode
from replay.dashboard.network import LOOPBACK, is_listening, own_host_names
from replay.dashboard.settings import Settings
from replay.dashboard.visitors import give_visitor_cookie

SCRIPT = Path(__file__).with_name("main.py")
# .streamlit/config.toml has the same, for `streamlit run app.py`.
STREAMLIT_OPTIONS = {
    "server.address": LOOPBACK,
    "server.headless": True,
    "server.showEmailPrompt": False,
    "server.maxUploadSize": 200,
    # A locked phone drops its connection, and must find its half-filled forms again.
    "server.disconnectedSessionTTL": 4 * 60 * 60,
    "browser.gatherUsageStats": False,
    # Otherwise two runs of a page can change one visitor's state at once, and a press between them is dropped.
    "runner.fastReruns": False,
    "client.toolbarMode": "minimal",
    "theme.light.primaryColor": "#1d7a52",
    "theme.dark.primaryColor": "#2f9e6d",
}


def _only_own_host_names(app: ASGIApp) -> ASGIApp:
    """Otherwise any website could point a name of its own at this computer, and read the library through it.

    Streamlit's `server.allowedHosts` guards only the WebSocket. Where it is set, as for a proxy, it is our list too.
    """
    names = st.get_option("server.allowedHosts") or own_host_names(st.get_option("server.address"))
    return TrustedHostMiddleware(app, names, www_redirect=False)


MIDDLEWARE = (
    Middleware(_only_own_host_names),
    Middleware(BaseHTTPMiddleware, dispatch=require_passcode),
    Middleware(BaseHTTPMiddleware, dispatch=give_visitor_cookie),
)


def run_server(settings: Settings, address: str, port: int, open_url: str | None) -> None:
    """Returns after Ctrl-C or SIGTERM, which are the ordinary ways to close the dashboard."""
    settings.publish()
    start_compiling()
    if open_url:
        threading.Thread(target=_open_when_ready, args=(port, open_url), daemon=True).start()
    options = STREAMLIT_OPTIONS | {
        "server.address": address,
        "server.port": port,
        "server.fileWatcherType": "none",
        "logger.hideWelcomeMessage": True,
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        st.App(SCRIPT, middleware=MIDDLEWARE).run(config=options)


def _open_when_ready(port: int, url: str) -> None:
    for _ in range(300):
        if is_listening(urlsplit(url).hostname or LOOPBACK, port):
            webbrowser.open(url)
            return
        time.sleep(0.1)
