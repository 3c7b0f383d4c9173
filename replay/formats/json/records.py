"""Records as JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

import jiter
from pydantic import ValidationError

from replay.formats.json.loose import DEEPEST, tidy
from replay.formats.json.single_plays import with_single_plays_made
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import FORMAT, Hand
from replay.record.match import SHARED_FIELDS, Match
from replay.record.parts import MOST_TRICKS, Part
from replay.rules.presets import GAMES, rules_for
from replay.validation import problems_from, quoted

Model = TypeVar("Model", bound=Part)
_WIDTH = 138
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)
_TIGHT_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        names = [name for name, _ in pairs]
        raise refusal("repeated_field", text=quoted(next(name for name in data if names.count(name) > 1)))
    return data


def _no_constants(name: str) -> None:
    raise refusal("bad_value", text=name)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_fields, parse_constant=_no_constants)


def parse(text: str) -> Any:
    try:
        data = jiter.from_json(text.encode(), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError:
        data = _parse_with_reasons(text)
    if '"x_' in text:
        _check_depth(data)  # the models limit the depth of everything but the user's own fields
    return data


def _parse_with_reasons(text: str) -> Any:
    """Twice as slow, but it tells where a fault is, and of what kind."""
    try:
        data = _DECODER.decode(text)
        json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair could never be saved
    except json.JSONDecodeError as error:
        near = quoted(text[max(0, error.pos - 15) : error.pos + 25].strip().replace("\n", " "))
        facts = {"column": error.colno, "text": near, "detail": error.msg}
        raise RecordError([Problem("bad_json", facts, line=error.lineno)]) from None
    except RecursionError:
        raise refusal("too_deep") from None
    except RecordError:
        raise
    except ValueError:
        raise refusal("bad_value", text=quoted(text)) from None
    return data


def _check_depth(data: Any) -> None:
    level = [data]
    for _ in range(DEEPEST):
        nested = (
            value.values() if isinstance(value, dict) else value for value in level if isinstance(value, dict | list)
        )
        level = [item for items in nested for item in items]
    if level:
        raise refusal("too_deep")


def check_format(data: Any) -> None:
    if not isinstance(data, dict):
        raise refusal("expected_object", text=quoted(data))
    version = data.get("format")
    if type(version) is not int:
        version = tidy({key: value for key, value in data.items() if key.lower() == "format"}).get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise refusal("bad_format", path="format", text=quoted(version), due=FORMAT)
    if version > FORMAT:
        raise refusal("newer_format", path="format", count=version, due=FORMAT)


def validated(model: type[Model], data: Any) -> Model:
    """Clean data takes the quick way; anything else is tidied first."""
    try:
        return model.model_validate(data)
    except ValidationError:
        data = tidy(data)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise RecordError(
            _located(problem, data) for problem in problems_from(error, field_names=_field_names())
        ) from None


def hand_from(data: Any) -> Hand:
    """A hand whose form and rules are sound. Raises `RecordError` with every fault found."""
    check_format(data)
    try:
        hand = Hand.model_validate(with_single_plays_made(data))
    except ValidationError:
        hand = validated(Hand, data)
    try:
        rules_for(hand.game, hand.rules)
    except RecordError:
        hand = hand.changed(**tidy({"game": hand.game, "rules": hand.rules or None}))
        rules_for(hand.game, hand.rules)
    return hand


def is_match(data: Any) -> bool:
    return isinstance(data, dict) and "tricks" not in data and any(key.lower() == "hands" for key in data)


def match_parts(data: dict[str, Any]) -> tuple[Match, list[Any]]:
    """A match with stand-ins for its hands, and each hand's data with the shared fields filled in."""
    check_format(data)
    name = next(key for key in data if key.lower() == "hands")
    hands = data[name]
    stand_ins = [{"game": GAMES[0]}] * len(hands) if isinstance(hands, list) else hands
    header = validated(Match, data | {name: stand_ins})
    shared = {field: value for field, value in header.as_data().items() if field in SHARED_FIELDS}

    def filled(hand: Any) -> Any:
        if not isinstance(hand, dict):
            return hand
        given = {key.lower(): key for key in hand}
        whole = {field: value for field, value in shared.items() if field not in given} | hand
        if "rules" in shared and isinstance(own := hand.get(given.get("rules")), dict):
            whole[given["rules"]] = shared["rules"] | own
        return whole

    return header, [filled(hand) for hand in hands]


def _field_names(model: type[Part] = Part) -> list[str]:
    return list(
        dict.fromkeys([*model.model_fields, *(name for sub in model.__subclasses__() for name in _field_names(sub))])
    )


def _located(problem: Problem, data: Any) -> Problem:
    """Name the trick and seat of a fault in a play."""
    match = re.match(r"tricks\[(\d+)\](?:\[(\d+)\])?", problem.path or "")
    if not match:
        return problem
    *earlier, trick = data["tricks"][: int(match[1])]
    play = trick[int(match[2]) - 1] if match[2] else None
    seat = play.get("seat") if isinstance(play, dict) else None
    number = 1 + sum(map(_span, earlier))
    return replace(problem, trick=number, seat=seat if type(seat) is int and 1 <= seat <= 4 else None)


def _span(trick: Any) -> int:
    """As `trick_span`, for data that is not yet valid."""
    count = trick.get("forgotten") if isinstance(trick, dict) else None
    return count if type(count) is int and 0 < count <= MOST_TRICKS else 1


def record_data(record: Part) -> dict[str, Any]:
    """Saved at the lowest format that fits, so that older releases still open what they can."""
    return {"format": getattr(record, "format", 1)} | record.as_data()


def one_line(data: Any) -> str:
    return _TIGHT_ENCODER.encode(data)


def with_controls_escaped(text: str) -> str:
    """The same JSON, with nothing in it that could steer a terminal."""
    if text.isprintable():
        return text
    return _UNESCAPED_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def laid_out(data: Any) -> str:
    """JSON for people to read and edit: whatever fits stays on one line."""
    return "".join(_pieces(data, "")) + "\n"


def _pieces(data: Any, indent: str) -> Iterator[str]:
    flat = _ENCODER.encode(data)
    nested = isinstance(data, dict) or (isinstance(data, list) and any(isinstance(item, dict | list) for item in data))
    if not data or not nested or (indent and len(indent + flat) <= _WIDTH):
        yield flat
        return
    inner = indent + "  "
    items = (
        [(_ENCODER.encode(key) + ": ", value) for key, value in data.items()]
        if isinstance(data, dict)
        else [("", item) for item in data]
    )
    yield flat[0]
    for index, (label, value) in enumerate(items):
        yield f"{',' if index else ''}\n{inner}{label}"
        yield from _pieces(value, inner)
    yield f"\n{indent}{flat[-1]}"
