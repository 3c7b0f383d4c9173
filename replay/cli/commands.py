"""The commands, gathered."""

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


@app.callback()
def _about() -> None:
    """Replay and judge recorded hands of 三打一, 双扣 and their relatives. With no command, opens the dashboard."""
