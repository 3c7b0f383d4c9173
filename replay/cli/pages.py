"""`koudi report` and `koudi export`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from replay.cli import common
from replay.formats.files import write_whole
from replay.formats.paths import shown_path
from replay.problems import refusal
from replay.record.anonymous import Placeholders, without_names
from replay.record.hand import Hand
from replay.record.match import MatchHands
from replay.referee.match import score_sheet, with_levels_stated
from replay.report.book import exported_match
from replay.report.export import CHAT_FRIENDLY_BYTES, exported_replay
from replay.report.sheet import verdict_sheet
from replay.wording.words import Words, one_line

FileArgument = Annotated[Path, typer.Argument(help="A record in any format.", readable=False)]
OutOption = Annotated[Path, typer.Option("--out", "-o", help="The HTML file to write.")]


def report(
    file: FileArgument,
    out: OutOption,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Write the verdict sheet: one printable page that needs no network."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        common.refuse_to_overwrite(file, out)
        hands = common.load_hands(file, words, common.overrides_from(rule, house, library))
        write_whole(out, verdict_sheet(hands, words).encode())
    typer.echo(words("sheet.written", path=one_line(shown_path(out))))


def export(
    file: FileArgument,
    out: OutOption,
    number: Annotated[
        int | None,
        typer.Option("--hand", min=1, help="One hand of a match or archive. Without it, a match goes whole."),
    ] = None,
    no_names: Annotated[
        bool, typer.Option("--no-names", help="Call the players 东南西北 and leave out authors.")
    ] = False,
    language: common.LanguageOption = None,
) -> None:
    """Write an annotated replay as one HTML file that works offline, on a phone too."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        common.refuse_to_overwrite(file, out)
        hands = common.load_hands(file, words)
        match = hands.match if isinstance(hands, MatchHands) and number is None else None
        if match:
            page = exported_match(Placeholders(hands).hidden(match) if no_names else match, words).encode()
        else:
            page = _one_hand(hands, number or 1, no_names, words).encode()
        write_whole(out, page)
    typer.echo(words("sheet.written", path=one_line(shown_path(out))))
    if len(hands) > 1 and not match:
        typer.echo(words("study.one_of", count=number or 1, total=len(hands)), err=True)
    if len(page) > CHAT_FRIENDLY_BYTES:
        typer.echo(words("study.large", count=len(page) // 1000), err=True)


def _one_hand(hands: Sequence[Hand], number: int, no_names: bool, words: Words) -> str:
    if number > len(hands):
        raise refusal("no_such_hand", path="--hand", total=len(hands))
    hand = hands[number - 1]
    if isinstance(hands, MatchHands):
        hand = with_levels_stated(score_sheet(hands.match)[number - 1].judgement)
    return exported_replay(without_names(hand, among=hands) if no_names else hand, words)
