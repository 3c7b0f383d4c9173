"""The `koudi` command. Heavy libraries are imported inside the commands that need them, so `check` starts fast."""

import gc
import io
import os
import sys


def main() -> None:
    # Starting up makes only long-lived objects and needs no pydantic plug-in; looking for either takes a fifth of it.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.disable()
    from replay.cli.commands import app

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 on every platform; a terminal keeps its own encoding.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    app(arguments, prog_name="koudi")
