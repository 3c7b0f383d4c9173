"""`koudi pocket`."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_cache_path

from replay.cli import common
from replay.formats.paths import shown_path
from replay.wording.words import one_line


def pocket(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The folder to write the site to.")],
    language: common.LanguageOption = None,
) -> None:
    """Build the pocket referee: a static site that works offline on a phone. Needs npm."""
    from replay.pocket.building import fetching, packing, site

    words = common.words_for(language)
    runtime, cache = fetching.pinned_runtime(), user_cache_path("koudi", appauthor=False) / "pocket"
    with common.reporting_errors(words):
        site.refuse_another_site(out)
        typer.echo(words("building.fetching"), err=True)
        fetching.fetch(runtime, cache)
        typer.echo(words("building.compiling"), err=True)
        files = {"koudi-licences.txt": packing.licences(runtime, cache).encode()}
        files |= site.site_files(packing.packed_runtime(runtime, cache))
        site.write_site(files, out)
    size = sum(map(len, files.values())) / 1e6
    typer.echo(words("building.written", path=one_line(shown_path(out)), size=f"{size:.1f}"))
