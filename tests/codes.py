"""Writes a pupil's code from its documented layout, and reads a lesson file's data."""

import base64
import gzip
import json
import re
import zlib

CARDS = [suit + rank for suit in "SHCD" for rank in (*"23456789", "10", *"JQKA")] + ["LJ", "BJ"]


def code(edition, pupil, *given):
    """Each answer is some cards, or "" from a pupil who gave up, or None."""
    body = bytes.fromhex(edition) + bytes([len(pupil.encode())]) + pupil.encode()
    for answer in given:
        numbers = [CARDS.index(card) for card in (answer or "").split()]
        body += bytes([*numbers[:-1], numbers[-1] + 128] if numbers else [255 if answer is None else 254])
    return "KOUDI1-" + base64.b32encode(body + zlib.crc32(body).to_bytes(4)).decode().rstrip("=")


def book_in(page):
    return json.loads(gzip.decompress(base64.b64decode(re.search(r'openBook\("(.*)"\)', page)[1])))
