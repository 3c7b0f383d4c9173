"""`koudi rules`."""

from typing import Annotated

import typer

from replay.cli import common, terminal
from replay.formats.json.records import validated
from replay.formats.spelling import read_game
from replay.library.files import Files
from replay.library.folder import FolderStore
from replay.library.house_rules import HouseRules, save_rules
from replay.rules.options import OPTIONS
from replay.rules.presets import rules_for, source_of
from replay.wording.blocks import Block, table_block
from replay.wording.rules import fixed_rulings, rule_rows
from replay.wording.words import one_line


def rules(
    game: common.GameArgument,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Save these rules under a name, for --house.")
    ] = None,
    library: common.LibraryOption = None,
    as_json: common.JsonOption = False,
    language: common.LanguageOption = None,
) -> None:
    """Print a game's rules in force, and where each comes from."""
    words = common.words_for(language)
    game = read_game(game) or game
    with common.reporting_errors(words):
        overrides = common.overrides_from(rule, house, library).for_game(game)
        in_force = rules_for(game, overrides)
        if save:
            house_rules = validated(HouseRules, {"name": save, "game": game, "rules": overrides})
            if displaced := save_rules(Files(FolderStore(library)), house_rules):
                typer.echo(one_line(words("rule_book.displaced", name=save, text=displaced)), err=True)
    if as_json:
        options = {
            name: {"value": getattr(in_force, name), "source": source_of(game, in_force, name)} for name in OPTIONS
        }
        print(terminal.json_line(options))
        return
    rows = [
        (
            f"{row.name} ({row.option})",
            row.meaning + (f" ({row.value})" if isinstance(row.value, str) else ""),
            words(f"source.{row.source}"),
        )
        for row in rule_rows(game, in_force, words)
    ]
    terminal.show(
        [
            Block("title", words(f"game.{game}")),
            Block("plain", words(f"about.{game}")),
            table_block([words(f"heading.{name}") for name in ("rule", "value", "source")], rows),
            Block("heading", words("heading.rulings")),
            *(Block("plain", f"- {ruling}") for ruling in fixed_rulings(in_force, words)),
        ]
    )
