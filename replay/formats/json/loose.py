"""Brings hand-written JSON to the record's own spelling. What it cannot read, it leaves for validation to name."""

import datetime
import re
from collections.abc import Callable
from typing import Any

from replay.cards import is_named
from replay.formats.spelling import is_pass, plain, read_cards, read_game, read_number, read_rank, read_side, read_trump
from replay.problems import refusal
from replay.rules.presets import option_schemas

DEEPEST = 40
_NO_ITEMS = ("none", "无")
_TRUTH = dict.fromkeys(("true", "yes", "是"), True) | dict.fromkeys(("false", "no", "否"), False)


def _number(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if not isinstance(value, str) or (number := read_number(value)) is None else number


def _truth(value: Any) -> Any:
    return _TRUTH.get(plain(value).lower(), value) if isinstance(value, str) else value


def _word(value: Any) -> Any:
    return plain(value).lower() if isinstance(value, str) else value


def _text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _read_with(reader: Callable[[str], str | None]) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        spellings = (text for text in (value, _text(_number(value))) if isinstance(text, str))
        return next(filter(None, map(reader, spellings)), value)

    return read


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def convert_all(value: Any) -> Any:
        items = re.findall(r"[^\s,;、，；\[\]\"']+", value) if isinstance(value, str) else value
        return [convert(item) for item in items] if isinstance(items, list) else value

    return convert_all


def _cards(value: Any, vague: bool = False) -> Any:
    if isinstance(value, str):
        text = re.sub(r"[^\s,;、]+", _with_blanks, plain(value)) if vague else value
        cards, rejected = read_cards(text, vague=vague)
        return cards + rejected
    if isinstance(value, list):
        return [card for item in value for card in (_cards(item, vague) or [item] if isinstance(item, str) else [item])]
    return _number(value)


def _told_cards(value: Any) -> Any:
    return _cards(value, vague=True)


def _with_blanks(word: re.Match[str]) -> str:
    """S? is typed as S_. In SA? the sign is more likely a doubt than a second card, so that is left to be refused."""
    if "?" not in word[0]:
        return word[0]
    blanked = word[0].replace("?", "_")
    cards, rejected = read_cards(blanked, vague=True)
    return word[0] if rejected or any(map(is_named, cards)) else blanked


def _held(value: Any) -> Any:
    return [_told_cards(cards or []) for cards in value] if isinstance(value, list) else value


def _one_card(value: Any) -> Any:
    cards = _cards(value)
    return cards[0] if isinstance(cards, list) and len(cards) == 1 else value


def _date(value: Any) -> Any:
    """Year first only: 01/02/2026 means different days to different people."""
    pattern = r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[ T]00:00(?::00)?)?"
    if isinstance(value, str) and (match := re.fullmatch(pattern, plain(value))):
        return "{}-{:0>2}-{:0>2}".format(*match.groups())
    return value if value is None or isinstance(value, datetime.date) else f"{value} "


def option_value(name: str, value: Any) -> Any:
    schema = option_schemas().get(name, {})
    if schema.get("type") != "array":
        convert = {"integer": _number, "boolean": _truth, "string": _word}.get(schema.get("type", ""))
        return convert(value) if convert else value
    if _word(value) in _NO_ITEMS:
        return []
    items = schema["items"]
    if items.get("type") == "array":
        return _rows(value)
    listed = [value] if type(value) is int else value
    if items.get("type") == "integer":
        return _each(_number)(listed)
    if "S" in items["enum"]:
        return _each(_read_with(read_trump))(_spaced(listed, r"[♠♥♣♦]|黑桃|红桃|梅花|方块|[黑红梅方SHCDshcd]"))
    ranks = _spaced(listed, "10|[2-9JQKAjqka]")
    return _each(lambda rank: _word(rank) if _word(rank) == "level" else _rank(rank))(ranks)


def _spaced(value: Any, item: str) -> Any:
    """510K and ♠♥♣♦ are lists too."""
    text = re.sub(r"[\s>]", "", plain(value)) if isinstance(value, str) else ""
    return " ".join(re.findall(item, text)) if re.fullmatch(f"(?:{item})+", text) else value


def _rows(value: Any) -> Any:
    """Pairs of numbers, however they are set apart: 0:3 5:2, or [0,3],[5,2]."""
    if isinstance(value, dict):
        value = [list(row) for row in value.items()]
    if isinstance(value, list):
        return [_each(_number)(row) for row in value]
    if not isinstance(value, str):
        return value
    numbers = [_number(part) for part in re.findall(r"[^\s,;:、()\[\]]+", plain(value))]
    return [numbers[place : place + 2] for place in range(0, len(numbers), 2)]


_rank = _read_with(read_rank)
_BY_FIELD: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(
        (
            "format",
            "seat",
            "dealer",
            "banker",
            "leader",
            "defender_points",
            "points",
            "pairs",
            "bomb",
            "trick",
            "trick_winner",
            "stake",
            "kitty_points",
            "table_points",
            "defender_total",
            "kitty_multiplier",
            "next_banker",
        ),
        _number,
    ),
    **dict.fromkeys(("cards", "attempt", "buried", "kept"), _told_cards),
    **dict.fromkeys(("first_hand", "finished", "accepted", "won", "won_with_jack"), _truth),
    "kitty": _cards,
    "held": _held,
    "forgotten": lambda value: _truth(_number(value)),
    "kind": _word,
    **dict.fromkeys(("last_trick", "side"), _read_with(read_side)),
    "payments": _each(_number),
    "levels": _each(_rank),
    "winner": lambda value: _word(_number(value)),
    "bid": lambda value: "pass" if isinstance(value, str) and is_pass(value) else _number(value),
    "game": _read_with(read_game),
    "trump": lambda value: _truth(_read_with(read_trump)(value)),
    **dict.fromkeys(("level", "defenders_level", "next_level"), _rank),
    "shown": _one_card,
    "answers": lambda value: [_cards(answer) for answer in value] if isinstance(value, list) else value,
    "id": _text,
    "title": _text,
    "date": _date,
    "players": _each(_text),
    "tags": _each(_text),
    "finish_order": _each(_number),
}


def tidy(data: Any, depth: int = 0, field: str = "") -> Any:
    if depth > DEEPEST:
        raise refusal("too_deep")
    if isinstance(data, list):
        # `hands` is four lists of cards in a deal, and whole records in a match.
        return [
            _cards(item) if field == "hands" and not isinstance(item, dict) else tidy(item, depth + 1) for item in data
        ]
    if not isinstance(data, dict):
        return data
    tidied = {}
    for key, value in data.items():
        name = key if key.startswith("x_") else _word(key)
        if name in tidied:
            raise refusal("repeated_field", text=name)
        if key.startswith("x_"):
            tidied[name] = value
        elif field == "rules":
            tidied[name] = option_value(name, value)
        elif name == "cards" and isinstance(value, str) and ">" in plain(value) and "attempt" not in data:
            tidied["attempt"], tidied["cards"] = map(_told_cards, plain(value).split(">", 1))
        elif name in ("buried", "kitty") and value in ("", "?"):
            continue  # left blank means not known, not none
        elif name in _BY_FIELD and not isinstance(value, dict):
            tidied[name] = _BY_FIELD[name](value)
        else:
            tidied[name] = tidy(value, depth + 1, name)
    return tidied
