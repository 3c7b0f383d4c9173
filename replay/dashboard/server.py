"""Starts Streamlit."""

import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from replay.dashboard.settings import Settings
from replay.problems import refusal

LOOPBACK = "127.0.0.1"
FIRST_PORT = 8501
# .streamlit/config.toml has the same, for `streamlit run app.py`.
STREAMLIT_OPTIONS = {
    "server.address": LOOPBACK,
    "server.headless": True,
    "server.showEmailPrompt": False,
    "server.maxUploadSize": 200,
    "browser.gatherUsageStats": False,
    # Otherwise two runs of a page can change one visitor's state at once, and a press between them is dropped.
    "runner.fastReruns": False,
    "client.toolbarMode": "minimal",
    "theme.light.primaryColor": "#1d7a52",
    "theme.dark.primaryColor": "#2f9e6d",
}


def own_address() -> str | None:
    """Asks the system which address it would send from. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def _is_listening(address: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((address, port), timeout=0.2):
        return True
    return False


def free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        with suppress(OSError), socket.create_server((address, port)):
            return port
    raise refusal("port_taken", port=wanted or FIRST_PORT)


def _open_when_ready(port: int, url: str) -> None:
    for _ in range(300):
        if _is_listening(urlsplit(url).hostname or LOOPBACK, port):
            webbrowser.open(url)
            return
        time.sleep(0.1)


def run_server(settings: Settings, address: str, port: int, open_url: str | None) -> None:
    from streamlit.web import cli

    settings.publish()
    if open_url:
        threading.Thread(target=_open_when_ready, args=(port, open_url), daemon=True).start()
    options = STREAMLIT_OPTIONS | {
        "server.address": address,
        "server.port": port,
        "server.fileWatcherType": "none",
        "logger.hideWelcomeMessage": True,
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(Path(__file__).with_name("main.py")), *flags], prog_name="streamlit")
