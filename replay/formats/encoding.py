"""Bytes to text, in the encodings that players' files come in."""

import codecs

from replay.problems import refusal


def utf16_kind(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" not in start:
        return None
    # With no byte-order mark, the zero bytes of spaces and digits tell the two orders apart.
    return "utf-16-le" if start[1::2].count(0) >= start[::2].count(0) else "utf-16-be"


def decode(data: bytes) -> str:
    """Strict, in a fixed order: a statistical guess can turn a short record's names into other characters."""
    wide = utf16_kind(data[:4096])
    for encoding in (wide,) if wide else ("utf-8", "gb18030"):
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise refusal("bad_encoding")
