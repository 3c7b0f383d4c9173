"""The calculator's figures as people give them: "75", "10 or 15", "60-75", "♠K ♥5"."""

import re
from collections.abc import Callable
from typing import TypeVar

from replay.cards import points
from replay.formats.json.records import validated
from replay.formats.spelling import plain, read_cards, read_number, read_side
from replay.formats.typed.fields import items_in
from replay.formats.typed.names import Names, folded
from replay.formats.typed.shapes import read_shape
from replay.problems import RecordError, refusal
from replay.record.parts import Shape
from replay.rules.options import Side
from replay.validation import quoted, unknown

Value = TypeVar("Value")
MOST_POINTS = 1000


def versions(text: str, read: Callable[[str], list[Value]]) -> list[Value]:
    parts = [part.strip() for part in re.split(r"/|\bor\b|(?<=[0-9])or|或者?|还是", plain(text))]
    return list(dict.fromkeys(value for part in parts if part for value in read(part)))


def point_values(text: str) -> list[int]:
    """A number, a range in fives, or cards."""
    cards, rejected = read_cards(text)
    if cards and not rejected:
        return [points(cards)]
    ends = [read_number(end) for end in re.split(r"\s*(?:-|–|—|~|\.\.|to|到|至)\s*", text, maxsplit=1)]
    known = sorted(end for end in ends if end is not None and end % 5 == 0 and 0 <= end <= MOST_POINTS)
    if len(known) < len(ends):
        raise refusal("not_points", text=quoted(text))
    return list(range(known[0], known[-1] + 1, 5))


def sides(text: str) -> list[Side]:
    side = read_side(text)
    if side is None:
        raise RecordError([unknown("value", text, ("banker", "defenders"))])
    return [side]


def shapes(text: str) -> list[Shape]:
    return [validated(Shape, read_shape(folded(text)))]


def placings(text: str, names: Names) -> list[tuple[int, ...]]:
    items = items_in(text, or_spaces=True)
    return [tuple(map(names.seat, items[0] if len(items) == 1 and not names.find(items[0]) else items))]
