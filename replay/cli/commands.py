"""The commands, gathered."""

from importlib import import_module

import typer

_NAMES = (
    "serve",
    "check",
    "rules",
    "convert",
    "score",
    "report",
    "export",
    "analyze",
    "hint",
    "simulate",
    "standings",
    "backup",
    "restore",
    "pocket",
)
_MODULES = {"report": "pages", "export": "pages", "standings": "library", "backup": "library", "restore": "library"}


def app_for(wanted: str | None = None) -> typer.Typer:
    """Only the command that is wanted is loaded; help and a misspelt name need them all."""
    app = typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_about)
    for name in [wanted] if wanted in _NAMES else _NAMES:
        app.command()(getattr(import_module(f"replay.cli.{_MODULES.get(name, name)}"), name))
    return app


def _about() -> None:
    """Replay and judge recorded hands of 三打一, 双扣 and their relatives. With no command, opens the dashboard."""
