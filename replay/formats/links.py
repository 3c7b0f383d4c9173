"""A hand packed small enough for a URL, so that a reload or a shared link needs no storage."""

import base64
import zlib

from replay.formats.json_record import hand_from, one_line, parse, record_data
from replay.formats.reading import LARGEST_RECORD
from replay.problems import refusal
from replay.record.hand import Hand


def packed(hand: Hand) -> str:
    return base64.urlsafe_b64encode(zlib.compress(one_line(record_data(hand)).encode(), 9)).decode().rstrip("=")


def unpacked(text: str) -> Hand:
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), LARGEST_RECORD).decode()
    except (ValueError, zlib.error):
        raise refusal("empty") from None
    return hand_from(parse(data))
