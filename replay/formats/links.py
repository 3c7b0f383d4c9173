"""A record packed small enough for a URL, so that a reload or a shared link needs no storage."""

import base64
import zlib
from collections.abc import Sequence

from replay.formats.files import dumps
from replay.formats.reading import LARGEST_RECORD, Entry, read_bytes
from replay.record.hand import Hand


def packed(hands: Sequence[Hand]) -> str:
    return base64.urlsafe_b64encode(zlib.compress(dumps(hands, format="jsonl").encode(), 9)).decode().rstrip("=")


def unpacked(text: str) -> tuple[Entry, ...]:
    """Empty if the link is damaged."""
    try:
        return tuple(read_bytes(zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), LARGEST_RECORD)))
    except (ValueError, zlib.error):
        return ()
