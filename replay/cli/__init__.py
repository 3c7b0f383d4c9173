"""The `koudi` command. Heavy libraries are imported inside the commands that need them, so `check` starts fast."""

import io
import sys

import typer

from replay.cli import analyze, check, convert, pages, rules, score, serve, simulate

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
for command in (
    serve.serve,
    check.check,
    rules.rules,
    convert.convert,
    score.score,
    pages.report,
    pages.export,
    analyze.analyze,
    simulate.simulate,
):
    app.command()(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 on every platform; a terminal keeps its own encoding.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    app(arguments, prog_name="koudi")


@app.callback()
def _about() -> None:
    """Replay and judge recorded hands of 三打一, 双扣 and their relatives. With no command, opens the dashboard."""
