"""`koudi serve`."""

from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common
from replay.formats.reading import read_file
from replay.problems import RecordError


def serve(
    file: Annotated[
        Path | None, typer.Argument(help="A record to open in place of the samples.", readable=False)
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default the first free port from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
    language: common.LanguageOption = None,
) -> None:
    """Open the dashboard."""
    from replay.dashboard.server import free_port, run_server
    from replay.dashboard.settings import Settings

    words = common.words_for(language)
    settings = Settings(file=str(file.resolve()) if file else None, language=language.value if language else None)
    with common.reporting_errors(words):
        entries = list(read_file(file)) if file else []
        if entries and not any(entry.hand for entry in entries):
            raise RecordError(problem for entry in entries for problem in entry.problems)
        port = free_port(port)
    url = f"http://127.0.0.1:{port}"
    typer.echo(words("serve.open", url=url))
    run_server(settings, port, url if browser else None)
