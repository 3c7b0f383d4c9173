"""A hand without its people."""

import re
from typing import Any

from replay.record.hand import Hand
from replay.rules.seats import COMPASS

_FREE_TEXT = ("title", "text", "prompt", "note", "reason", "zh", "en")
_DROPPED = ("author", "by", "id", "date", "tags")


def without_names(hand: Hand) -> Hand:
    """The players become 东南西北, in notes too; authors, the id, date, tags and the user's own fields go."""
    renamed = {
        name: placeholder for name, placeholder in zip(hand.players or (), COMPASS, strict=False) if name.strip()
    }
    # A name in letters counts only as a whole word: "Al" is not in "Always".
    patterns = (
        rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])" if name.isascii() else re.escape(name)
        for name in sorted(renamed, key=len, reverse=True)
    )
    pattern = re.compile("|".join(patterns) or "(?!)")

    def cleaned(value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {
                name: cleaned(item, name)
                for name, item in value.items()
                if name not in _DROPPED and not name.startswith("x_")
            }
        if isinstance(value, list):
            return [cleaned(item) for item in value]
        return (
            pattern.sub(lambda found: renamed[found[0]], value)
            if field in _FREE_TEXT and isinstance(value, str)
            else value
        )

    return Hand.model_validate(cleaned(hand.as_data()) | {"players": COMPASS})
