"""Which saved hands are the same hand. A score sheet saved as a match holds hands that were also saved alone."""

import datetime
import re
import secrets
from collections.abc import Iterable
from typing import Any

from replay.library.rows import Row
from replay.library.store import fingerprint
from replay.locales import LANGUAGES
from replay.record.hand import Hand
from replay.wording.words import Words

_STAMPED_ID = re.compile(r"[0-9-]{10} [0-9:]{8} [0-9a-f]{6}")


def stamp(game: str) -> dict[str, Any]:
    """For a hand entered just now: a title, the date, and an id that is unique and sorts by time."""
    now = datetime.datetime.now()
    return {
        "id": f"{now:%Y-%m-%d %H:%M:%S} {secrets.token_hex(3)}",
        "date": now.date().isoformat(),
        "title": {
            language: Words(language)("library.stamp", game=game, when=f"{now:%m-%d %H:%M}") for language in LANGUAGES
        },
    }


def identity(hand: Hand) -> str | None:
    """A stamped id lasts through edits. People's own may be "1" in every file, so other hands go by their content,
    unless they have no cards: two hands can well have the same totals.
    """
    if _STAMPED_ID.fullmatch(hand.id or ""):
        return hand.id
    has_cards = hand.deal or any(isinstance(trick, tuple) for trick in hand.tricks)
    # A match marks its later hands as not the first.
    return fingerprint([hand.model_copy(update={"first_hand": None})]) if has_cards else None


def counted_once(rows: Iterable[Row]) -> list[Row]:
    """Of a hand that stands in several files, only its row in the first."""
    homes: dict[str, str] = {}
    return [
        row for row in rows if not row.get("identity") or homes.setdefault(row["identity"], row["key"]) == row["key"]
    ]
