"""`koudi convert`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common
from replay.formats.files import FORMAT_OF_SUFFIX, Format, dumps, write_whole
from replay.formats.json.records import with_controls_escaped
from replay.problems import refusal


class FormatName(StrEnum):
    json = "json"
    jsonl = "jsonl"
    text = "text"


def convert(
    file: Annotated[Path, typer.Argument(help="A record in any format, or - for standard input.", readable=False)],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="A .json, .jsonl or .txt file; by default it prints.")
    ] = None,
    to: Annotated[
        FormatName | None, typer.Option(help="By default the suffix of --out, or the other of JSON and text.")
    ] = None,
    language: common.LanguageOption = None,
) -> None:
    """Turn a typed hand or a sheet into JSON, or JSON into text for a chat."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        target: Format = "text" if file.suffix.lower() in (".json", ".jsonl") else "json"
        if to:
            target = to.value
        elif out:
            if out.suffix.lower() not in FORMAT_OF_SUFFIX:
                raise refusal("bad_suffix", path="--out", text=out.name, choices=", ".join(FORMAT_OF_SUFFIX))
            target = FORMAT_OF_SUFFIX[out.suffix.lower()]
        text = dumps(common.load_hands(file, words), format=target, language=words.language)
        if out:
            write_whole(out, text.encode())
        else:
            # Typed text holds control characters only on its lines of JSON.
            print(with_controls_escaped(text), end="")
