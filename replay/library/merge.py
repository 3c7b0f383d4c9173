"""Combines two edits of one hand."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from pydantic import ValidationError

from replay.library.content import content_of, digest
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.omissions import renumbered, renumbering_between, said_about
from replay.rules.presets import rules_for


class _Absent(Enum):
    ABSENT = "absent"


_ABSENT = _Absent.ABSENT


def _step_and_author(item: Any) -> Hashable:
    return item.get("at"), item.get("author")


def _first_play(variation: Any) -> Hashable:
    return variation["at"], digest(variation["plays"][0])


# Lists whose items are known by what they are about, wherever they stand.
_KEYED: dict[str, Callable[[Any], Hashable]] = {
    "notes": _step_and_author,
    "quizzes": _step_and_author,
    "variations": _first_play,
    "claims": digest,
    "incidents": digest,
    "tags": digest,
}
# Lists whose items are known by their place. Any other list, such as a play's cards, is one value.
_POSITIONAL = ("tricks", "plays", "players", "hands", "bids", "calls", "exchanges")
# Half of one and half of another would be something that nobody said.
_WHOLE = ("decision", "ending", "won_with")


class Merged(NamedTuple):
    """Both have every change that only one side made. They differ only where the edits collide."""

    ours: Hand
    theirs: Hand

    @property
    def collided(self) -> bool:
        return content_of(self.ours) != content_of(self.theirs)


def merge(base: Hand, ours: Hand, theirs: Hand) -> Merged:
    """`ours` and `theirs` were both made from `base`."""
    before, mine, other = content_of(base), content_of(ours), content_of(theirs)
    if other == before:
        return Merged(ours, ours)
    if mine in (before, other):
        return Merged(theirs, theirs)
    # What one side said of a trick goes with that trick, wherever the other side has moved it.
    for moving, still in ((ours, theirs), (theirs, ours)):
        if still.tricks == base.tricks and (moved := renumbering_between(base, moving)):
            if any(item not in said_about(base, moved.removed) for item in said_about(still, moved.removed)):
                return Merged(ours, theirs)
            before, following = (content_of(renumbered(hand, *moved)) for hand in (base, still))
            mine, other = (mine, following) if moving is ours else (following, other)
    try:
        return Merged(_sound(_value("", before, mine, other)), _sound(_value("", before, other, mine)))
    except (ValidationError, RecordError):
        return Merged(ours, theirs)  # each edit is possible, but not both


def _sound(content: Any) -> Hand:
    hand = Hand.model_validate(content)
    rules_for(hand.game, hand.rules)
    return hand


def _value(field: str, base: Any, winner: Any, other: Any) -> Any:
    """`winner` is taken where both sides changed the same thing."""
    if winner == base:
        return other
    if other in (base, winner):
        return winner
    versions = (base, winner, other)
    if field in _KEYED and _all_are(list, versions):
        by_key = [_by_key(_present(items, []), _KEYED[field]) for items in versions]
        return list(_entries(*by_key).values())
    if field == "rules":
        return _entries(*(_present(rules, {}) for rules in versions))
    if field not in _WHOLE and not field.startswith("x_") and all(isinstance(version, dict) for version in versions):
        return _entries(*versions)
    if field in _POSITIONAL and _all_are(list, versions):
        merged = _places(field, *(_present(items, []) for items in versions))
        return winner if merged is None else merged
    return winner


def _present(value: Any, empty: Any) -> Any:
    return empty if value is _ABSENT else value


def _all_are(kind: type, versions: Sequence[Any]) -> bool:
    return all(version is _ABSENT or isinstance(version, kind) for version in versions)


def _entries(base: dict[Any, Any], winner: dict[Any, Any], other: dict[Any, Any]) -> dict[Any, Any]:
    # The order must not depend on which side wins, or a mere difference of order would count as a collision.
    added_by_each = sorted(([key for key in side if key not in base] for side in (winner, other)), key=repr)
    merged = {}
    for key in dict.fromkeys([*base, *added_by_each[0], *added_by_each[1]]):
        field = key if isinstance(key, str) else ""
        value = _value(field, base.get(key, _ABSENT), winner.get(key, _ABSENT), other.get(key, _ABSENT))
        if value is not _ABSENT:
            merged[key] = value
    return merged


def _by_key(items: list[Any], key_of: Callable[[Any], Hashable]) -> dict[Hashable, Any]:
    seen: Counter[Hashable] = Counter()
    keyed: dict[Hashable, Any] = {}
    for item in items:
        key = key_of(item)
        seen[key] += 1
        keyed[key, seen[key]] = item
    return keyed


def _places(field: str, base: list[Any], winner: list[Any], other: list[Any]) -> list[Any] | None:
    """None if a place does not mean the same thing on both sides."""
    if _shifted(base, winner) or _shifted(base, other):
        return None
    inner = "plays" if field == "tricks" else ""
    merged = []
    for place in range(max(len(base), len(winner), len(other))):
        versions = [items[place] if place < len(items) else _ABSENT for items in (base, winner, other)]
        merged.append(_value(inner, *versions))
    while merged and merged[-1] is _ABSENT:
        merged.pop()
    return None if _ABSENT in merged else merged


def _shifted(base: list[Any], edited: list[Any]) -> bool:
    """Whether an item has moved, as when one is put in before it."""
    return any(item in edited and edited[place : place + 1] != [item] for place, item in enumerate(base))
