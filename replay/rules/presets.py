"""The five games, and the rules in force once a table's overrides are laid over one."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from pydantic import TypeAdapter, ValidationError

from replay.problems import Problem, RecordError
from replay.rules.declaration import Value
from replay.rules.options import OPTIONS, Rules
from replay.validation import problems_from, unknown

# "preset" is the choice of a preset whose game has no text.
Source: TypeAlias = Literal["text", "ruling", "preset", "table"]

_PRESETS = tomllib.loads(Path(__file__).with_name("presets.toml").read_text(encoding="utf-8"))
GAMES = tuple(_PRESETS)
_VALIDATOR = TypeAdapter(Rules)
# Every hand asks for its rules, and a repr is a far quicker key than JSON.
_RESOLVED: dict[tuple[str, str], Rules] = {}
_MOST_RESOLVED = 1024
_FINDING_FRIENDS = ("找朋友", "friend", "zhaopengyou")


def rules_for(game: str, overrides: Mapping[str, Any] | None = None) -> Rules:
    """The rules in force. Raises `RecordError` for an unknown game, option or value, or options that conflict."""
    key = (game, repr(overrides))
    rules = _RESOLVED.get(key)
    if rules is None:
        if len(_RESOLVED) >= _MOST_RESOLVED:
            _RESOLVED.clear()
        rules = _RESOLVED[key] = _resolve(game, json.dumps(overrides or {}, sort_keys=True, default=str))
    return rules


@lru_cache(maxsize=_MOST_RESOLVED)
def _resolve(game: str, overrides_json: str) -> Rules:
    overrides = {name: value for name, value in json.loads(overrides_json).items() if not name.startswith("x_")}
    if never_judged := list(_never_judged(game, overrides)):
        raise RecordError(never_judged)
    if game not in _PRESETS:
        raise RecordError([unknown("game", game, GAMES).at(path="game")])
    problems = [unknown("option", name, OPTIONS).at(path="rules") for name in overrides if name not in OPTIONS]
    try:
        rules = _VALIDATOR.validate_python(_PRESETS[game]["options"] | overrides)
    except ValidationError as error:
        raise RecordError([*problems, *problems_from(error, under="rules")]) from None
    facts = {"deck": len(rules.deck), "kitty": rules.kitty}
    problems += [Problem(code, facts, path="rules") for code in rules.conflicts()]
    problems += _unmet_needs(rules)
    if problems:
        raise RecordError(problems)
    return rules


def is_finding_friends(name: object) -> bool:
    return isinstance(name, str) and any(word in name.lower().replace(" ", "") for word in _FINDING_FRIENDS)


def _never_judged(game: str, overrides: Mapping[str, object]) -> Iterator[Problem]:
    if is_finding_friends(game):
        yield Problem("finding_friends", path="game")
    elif any(map(is_finding_friends, (*overrides, overrides.get("teams")))):
        yield Problem("finding_friends", path="rules")
    if overrides.get("decks") in (3, 4):
        yield Problem("three_decks", path="rules.decks")


def _unmet_needs(rules: Rules) -> Iterator[Problem]:
    """An option that would be ignored in silence is refused."""
    for name, option in OPTIONS.items():
        if not option.has_what_it_needs(rules.values) and rules.values[name] != default_of(name):
            needed = ", ".join(f"{other}={value}" for other, value in option.needs.items())
            yield Problem("option_needs", {"option": name, "text": needed}, path="rules")


def default_of(option: str) -> object:
    return Rules.__dataclass_fields__[option].default


@cache
def option_schemas() -> dict[str, dict[str, Any]]:
    """The JSON Schema of each option: its type, and its values or bounds."""
    return dict(_VALIDATOR.json_schema()["properties"])


def named_values(option: str) -> tuple[str, ...]:
    """The choices of an option that has names for them. Quicker to get than its schema."""
    return tuple(value for value in get_args(Rules.__annotations__[option]) if isinstance(value, str))


def values_to_try(option: str, rules: Rules) -> Sequence[Value]:
    tried = OPTIONS[option].tried
    if tried is None:
        return named_values(option) or (False, True)
    return tried(rules) if callable(tried) else tried


def overrides_in(game: str, rules: Rules) -> dict[str, Any]:
    """Where these rules differ from the game's preset."""
    preset = rules_for(game).values
    return {option: value for option, value in rules.values.items() if value != preset[option]}


def with_value(game: str, rules: Rules, option: str, value: object) -> Rules:
    """One option changed, with whatever it needs, and less whatever needed its old value. Raises `RecordError`."""
    values = rules.values | {option: value}
    preset = rules_for(game).values
    for name, needed in OPTIONS[option].needs.items():
        values[name] = preset[name] if value == default_of(option) else needed
    kept = (name for name in OPTIONS if values[name] != preset[name] and OPTIONS[name].has_what_it_needs(values))
    return rules_for(game, {name: values[name] for name in kept})


def source_of(game: str, rules: Rules, option: str) -> Source:
    """Who decided this option's value."""
    if rules.values[option] != rules_for(game).values[option]:
        return "table"
    if "rulings" not in _PRESETS[game]:
        return "preset"
    return "ruling" if option in _PRESETS[game]["rulings"] else "text"


def options_in_play(rules: Rules) -> list[str]:
    """The options, less those that others make idle."""
    return [name for name, option in OPTIONS.items() if option.when(rules) and option.has_what_it_needs(rules.values)]


def example_rules() -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The game, name and overrides of each set of house rules that comes with Koudi."""
    for game, preset in _PRESETS.items():
        yield from ((game, name, overrides) for name, overrides in preset.get("examples", {}).items())
