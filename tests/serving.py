"""Real servers on loopback, for the tests of who is let in."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

from replay.dashboard.network import LOOPBACK, is_listening
from tests.support import ROOT

SERVE = ["-m", "replay", "serve", "--no-browser", "--no-library"]
LAN = ["--lan", "--address", LOOPBACK]


class Server(NamedTuple):
    process: subprocess.Popen
    port: int
    key: str | None

    @property
    def url(self):
        return f"http://{LOOPBACK}:{self.port}"

    def ask(self, path, method="GET", **headers):
        connection = HTTPConnection(LOOPBACK, self.port, timeout=60)
        connection.request(method, path, headers={name.replace("_", "-"): text for name, text in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        connection.close()
        return response


@contextmanager
def running(*arguments, port_flag="--port", **environment):
    """Runs Python with these arguments and a free port."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, *map(str, arguments), port_flag, str(port)],
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": "1"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            while not is_listening(LOOPBACK, port):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.1)
            key = re.search(r"key=([\w-]+)", process.stdout.readline())[1] if "--lan" in arguments else None
            yield Server(process, port, key)
        finally:
            process.kill()
