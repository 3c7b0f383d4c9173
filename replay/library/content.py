"""What a hand says, however it was spelt or laid out, and how two copies are known to be one hand."""

import datetime
import hashlib
import json
import re
import secrets
from typing import Any, NamedTuple, TypeAlias

from replay.locales import LANGUAGES
from replay.record.hand import Hand
from replay.record.parts import Part, Translated
from replay.wording.words import Words

# A record as JSON values, for the code that treats all its fields alike.
Content: TypeAlias = dict[str, Any]

_STAMPED_ID = re.compile(r"[0-9-]{10} [0-9:]{8} [0-9a-f]{6}")
_OWN_ID = re.compile(r"[0-9a-f]{20}(-[0-9]+)*")


def content_of(record: Part) -> Content:
    return record.model_dump(mode="json", exclude_defaults=True, exclude={"format"})


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:20]


def new_id() -> str:
    return secrets.token_hex(10)


def is_unique(id: str) -> bool:
    """Whether Koudi made the id, so that it means the same hand or sheet in every library. A file's name need not."""
    return bool(_OWN_ID.fullmatch(id))


class Signature(NamedTuple):
    """`fingerprint` is of the content. `identity` is None where an equal hand could well be another hand."""

    fingerprint: str
    identity: str | None


def signature_of(hand: Hand) -> Signature:
    """A stamped id lasts through edits. People's own may be "1" in every file, so other hands go by their cards."""
    content = content_of(hand)
    content.pop("first_hand", None)  # a match marks its later hands
    fingerprint = digest(content)
    if _STAMPED_ID.fullmatch(hand.id or ""):
        return Signature(fingerprint, hand.id)
    has_cards = hand.deal or any(isinstance(trick, tuple) for trick in hand.tricks)
    return Signature(fingerprint, fingerprint if has_cards else None)


def stamped(hand: Hand) -> Hand:
    """For a hand entered just now: a title, the date, and an id that is unique and sorts by time."""
    now = datetime.datetime.now()
    when = f"{now:%m-%d %H:%M}"
    titles = {language: Words(language)("library.stamp", game=hand.game, when=when) for language in LANGUAGES}
    return hand.changed(
        id=f"{now:%Y-%m-%d %H:%M:%S} {secrets.token_hex(3)}", date=now.date(), title=Translated(**titles)
    )
