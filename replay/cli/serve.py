"""`koudi serve`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common
from replay.formats.reading import read_file
from replay.problems import RecordError, refusal
from replay.wording.words import Words


def serve(
    file: Annotated[
        Path | None, typer.Argument(help="A record to open in place of the samples.", readable=False)
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default the first free port from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network in, by a QR code with a passcode.")
    ] = False,
    address: Annotated[
        str | None, typer.Option(help="With --lan: the one address to listen on and put in the link.")
    ] = None,
    library: common.LibraryOption = None,
    no_library: Annotated[
        bool, typer.Option("--no-library", help="Store nothing; each visitor sees only their own hands.")
    ] = False,
    language: common.LanguageOption = None,
) -> None:
    """Open the dashboard."""
    from replay.dashboard.network import EVERY_INTERFACE, LOOPBACK, free_port, own_address
    from replay.dashboard.server import run_server
    from replay.dashboard.settings import Settings

    words = common.words_for(language)
    with common.reporting_errors(words):
        if library and no_library:
            raise refusal("flags_conflict", text="--library, --no-library")
        if address and not lan:
            raise refusal("address_needs_lan")
        if library and library.exists() and not library.is_dir():
            raise refusal("not_a_folder", text=str(library))
        if file and not any(entry.hand for entry in read_file(file)):
            raise RecordError(problem for entry in read_file(file) for problem in entry.problems)
        listen_on = (address or EVERY_INTERFACE) if lan else LOOPBACK
        port = free_port(listen_on, port)
    if address == EVERY_INTERFACE:
        address = None  # no link can lead there
    passcode = secrets.token_urlsafe(12) if lan else None
    query = f"/?key={passcode}" if lan else ""
    url = f"http://{address or LOOPBACK}:{port}{query}"
    lan_link = f"http://{address or own_address() or LOOPBACK}:{port}{query}" if lan else None
    typer.echo(words("serve.open", url=url))
    if lan_link:
        _show_qr_code(lan_link, words)
    settings = Settings(
        file=str(file.resolve()) if file else None,
        language=language.value if language else None,
        library=str(library.resolve()) if library else None,
        stores=not no_library,
        passcode=passcode,
        lan_link=lan_link,
    )
    run_server(settings, listen_on, port, url if browser else None)


def _show_qr_code(link: str, words: Words) -> None:
    import segno

    typer.echo(words("serve.lan", url=link))
    segno.make(link).terminal(compact=True)
