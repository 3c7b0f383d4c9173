"""Bytes to text, in the encodings that players' files come in."""

import codecs

from replay.formats.card_words import card_words
from replay.problems import Problem, refusal
from replay.validation import quoted

_LAST_RESORT = "gb18030"


def utf16_kind(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start.count(0) < 2:
        return None  # one stray zero byte does not make a file UTF-16
    # With no byte-order mark, the zero bytes of spaces and digits tell the two orders apart.
    return "utf-16-le" if start[1::2].count(0) >= start[::2].count(0) else "utf-16-be"


def decode(data: bytes) -> str:
    return decode_with_warnings(data)[0]


def decode_with_warnings(data: bytes) -> tuple[str, list[Problem]]:
    """Strict, in a fixed order: a statistical guess can turn a short record's names into other characters."""
    wide = utf16_kind(data[:4096])
    for encoding in (wide,) if wide else ("utf-8", _LAST_RESORT):
        try:
            text = data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
        return text, _unconfirmed(text) if encoding == _LAST_RESORT else []
    raise refusal("bad_encoding")


def _unconfirmed(text: str) -> list[Problem]:
    """GB18030 makes some text of almost any bytes. Only a Chinese word for a game or suit shows that it was right."""
    words = card_words()
    if any(word in text for word in (*words.games, *words.suits) if len(word) > 1 and not word.isascii()):
        return []
    doubtful = " ".join(word for word in text.split() if not word.isascii())
    return [Problem("assumed_encoding", {"text": quoted(doubtful)})]
