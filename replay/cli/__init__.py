"""The `koudi` command. pandas, numba and Streamlit load only in the commands that use them."""

import io
import signal
import sys


def main() -> None:
    # Ctrl-C while the modules load has nothing to tidy up, and needs no traceback.
    usual_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    from replay.cli.commands import app_for

    app = app_for(arguments[0])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 on every platform; a terminal keeps its own encoding.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    signal.signal(signal.SIGINT, usual_ctrl_c)
    app(arguments, prog_name="koudi")
