"""Turns pydantic's errors into problems that name a place and a cause."""

import difflib
import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from replay.problems import Problem

_EXPECTED_TYPE = {
    "int": "number",
    "string": "text",
    "bool": "boolean",
    "tuple": "list",
    "list": "list",
    "dict": "object",
    "model": "object",
    "date": "date",
}
_BOUNDS = {
    "greater_than_equal": ("too_small", "ge"),
    "less_than_equal": ("too_large", "le"),
    "too_short": ("too_few", "min_length"),
    "too_long": ("too_many", "max_length"),
    "string_too_short": ("too_few", "min_length"),
    "string_too_long": ("text_too_long", "max_length"),
    "multiple_of": ("not_a_multiple", "multiple_of"),
}
MOST_PROBLEMS = 50


def quoted(value: Any) -> str:
    """A user's value, short enough for a message."""
    text = value if isinstance(value, str) else repr(value)
    return text if len(text) <= 60 else text[:57] + "…"


def unknown(kind: str, name: str, known: Iterable[str]) -> Problem:
    """A name that is none of `known`, with the likeliest fix."""
    choices = list(known)
    close = difflib.get_close_matches(name[:60].lower(), choices, n=1)
    facts = {"text": quoted(name), "choices": ", ".join(choices)}
    return Problem(f"unknown_{kind}", facts | ({"suggestion": close[0]} if close else {}))


def problems_from(error: ValidationError, *, under: str = "", field_names: Sequence[str] = ()) -> list[Problem]:
    details = error.errors(include_url=False)[:MOST_PROBLEMS]
    # A list whose item was refused is also reported as too short; the item is the cause.
    inner = {detail["loc"][:depth] for detail in details for depth in range(len(detail["loc"]))}
    return [
        _cause(detail, field_names).at(path=_path(under, detail["loc"]) or None)
        for detail in details
        if not (detail["type"] == "too_short" and detail["loc"] in inner)
    ]


def _path(under: str, location: tuple[int | str, ...]) -> str:
    # Names in angle brackets are the branches of a union, which the user never wrote. Lists count from 1.
    parts = (
        f"[{part + 1}]" if isinstance(part, int) else f".{quoted(part)}" for part in location if str(part)[:1] != "<"
    )
    return (under + "".join(parts)).lstrip(".")


def _cause(detail: ErrorDetails, field_names: Sequence[str]) -> Problem:
    kind, context, given = detail["type"], detail.get("ctx", {}), quoted(detail["input"])
    if kind == "string_pattern_mismatch":
        return (
            Problem("reserved_field", {"text": given})
            if given in ("pass", "as")
            else unknown("field", given, field_names)
        )
    if kind == "missing":
        return Problem("missing")
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"])
        return Problem("not_a_card", {"text": given}) if "BJ" in choices else unknown("value", given, choices)
    if kind in _BOUNDS:
        code, bound = _BOUNDS[kind]
        return Problem(code, {"text": given, "limit": context[bound]})
    if expected := _EXPECTED_TYPE.get(kind.split("_")[0]):
        return Problem(f"expected_{expected}", {"text": given})
    if kind == "recursion_loop":
        return Problem("too_deep")
    if kind.startswith("record_"):
        return Problem(kind.removeprefix("record_"), context)
    return Problem("bad_value", {"text": given})
