"""The five games, and the rules in force once a table's overrides are laid over one."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from pydantic import TypeAdapter, ValidationError

from replay.problems import Problem, RecordError
from replay.rules.options import Rules
from replay.validation import problems_from, unknown

Source: TypeAlias = Literal["text", "ruling", "table"]

_PRESETS = tomllib.loads(Path(__file__).with_name("presets.toml").read_text(encoding="utf-8"))
GAMES = tuple(_PRESETS)
OPTIONS = tuple(option.name for option in fields(Rules))
_VALIDATOR = TypeAdapter(Rules)


def rules_for(game: str, overrides: Mapping[str, Any] | None = None) -> Rules:
    """The rules in force. Raises `RecordError` for an unknown game, option or value, or options that conflict."""
    return _resolve(game, json.dumps(overrides, sort_keys=True, default=str) if overrides else "{}")


@lru_cache(maxsize=1024)
def _resolve(game: str, overrides_json: str) -> Rules:
    if game not in _PRESETS:
        raise RecordError([unknown("game", game, GAMES).at(path="game")])
    overrides = {name: value for name, value in json.loads(overrides_json).items() if not name.startswith("x_")}
    problems = [unknown("option", name, OPTIONS).at(path="rules") for name in overrides if name not in OPTIONS]
    try:
        rules = _VALIDATOR.validate_python(_PRESETS[game]["options"] | overrides)
    except ValidationError as error:
        raise RecordError([*problems, *problems_from(error, under="rules")]) from None
    facts = {"deck": len(rules.deck), "kitty": rules.kitty}
    problems += [Problem(code, facts, path="rules") for code in rules.conflicts()]
    if problems:
        raise RecordError(problems)
    return rules


@cache
def option_schemas() -> dict[str, dict[str, Any]]:
    """The JSON Schema of each option: its type, and its values or bounds."""
    return dict(_VALIDATOR.json_schema()["properties"])


def named_values(option: str) -> tuple[str, ...]:
    """The choices of an option that has names for them. Quicker to get than its schema."""
    return tuple(value for value in get_args(Rules.__annotations__[option]) if isinstance(value, str))


def overrides_in(game: str, rules: Rules) -> dict[str, Any]:
    """Where these rules differ from the game's preset."""
    preset = rules_for(game)
    return {option: getattr(rules, option) for option in OPTIONS if getattr(rules, option) != getattr(preset, option)}


@cache
def example_cards() -> dict[str, list[str]]:
    examples = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    return {option: cards.split() for option, cards in examples.items()}


def source_of(game: str, rules: Rules, option: str) -> Source:
    """Who decided this option's value."""
    if getattr(rules, option) != getattr(rules_for(game), option):
        return "table"
    return "ruling" if option in _PRESETS[game]["rulings"] else "text"


def is_presets_choice(game: str, option: str) -> bool:
    """Whether the game has no text, and tables differ on this option as much as on a ruling."""
    return option in _PRESETS[game].get("choices", ())


def options_in_play(rules: Rules) -> list[str]:
    """The options, less those that others make idle."""
    no_throws = rules.throws == "none"
    idle = {
        "bids": rules.auction != "bids",
        "trump_named": rules.auction == "level_call",
        "tractors": rules.pairs == "none",
        "follow": rules.pairs == "none",
        "failed_throw": no_throws,
        "throw_fine": no_throws,
        "throw_compare": rules.throws != "any_suit",
        "kitty_multiplier": rules.dig == "wins_hand",
        "kitty_throw": no_throws or rules.dig == "wins_hand",
        "line": rules.contract != "fixed_line",
        "exactly_on_line": rules.contract != "fixed_line",
        "next_banker": rules.auction == "bids",
        "penalty_points": rules.penalty != "points",
    }
    return [option for option in OPTIONS if not idle.get(option)]
