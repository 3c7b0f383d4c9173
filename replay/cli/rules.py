"""`koudi rules`."""

from typing import Annotated

import typer

from replay.cli import common
from replay.formats.json_record import one_line
from replay.formats.spelling import read_game
from replay.rules.presets import GAMES, OPTIONS, rules_for, source_of
from replay.wording.rules import fixed_rulings, rule_rows


def rules(
    game: Annotated[str, typer.Argument(help=f"One of {', '.join(GAMES)}, or its Chinese name.")],
    rule: common.RuleOption = None,
    as_json: common.JsonOption = False,
    language: common.LanguageOption = None,
) -> None:
    """Print a game's rules in force, and where each comes from."""
    from replay.cli import terminal

    words = common.words_for(language)
    game = read_game(game) or game
    with common.reporting_errors(words):
        in_force = rules_for(game, common.overrides_from(rule))
    if as_json:
        print(
            one_line(
                {
                    name: {"value": getattr(in_force, name), "source": source_of(game, in_force, name)}
                    for name in OPTIONS
                }
            )
        )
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
        terminal.line(words(f"game.{game}"), "bold"),
        terminal.line(words(f"about.{game}")),
        terminal.grid([words(f"heading.{name}") for name in ("rule", "value", "source")], rows),
        terminal.line(words("heading.rulings"), "bold"),
        *(terminal.line(f"- {ruling}") for ruling in fixed_rulings(in_force, words)),
    )
