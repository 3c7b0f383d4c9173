"""The code at the end of a lesson file. report/web/result_code.js writes it.

It is `KOUDI1-` and then base 32 of: the edition (4 bytes), the length of the pupil's name (1), the name in UTF-8,
the answers, and a CRC-32 of all that (4). A card is its place in `ALL_CARDS`, and 128 more if it ends its answer.
"""

import base64
import re
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from replay.cards import ALL_CARDS, Card, Cards
from replay.record.lessons import Submission

_ENDS_AN_ANSWER, _GAVE_UP, _NOT_TRIED = 128, 254, 255
_EDITION_BYTES = _CHECK_BYTES = 4
# A long press selects only the part after the hyphen, so that alone counts too.
_START = re.compile(r"(?i:KOUDI\d\s?[-‐-―−]\s?)|(?<![A-Za-z0-9])(?=[A-Z2-7]{20})")
_PIECES = re.compile(r"[A-Z0-9]+(?:\s+[A-Z0-9]+){0,30}", re.IGNORECASE)
_LONGEST_CODE = 15_000
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_LONGEST_QUOTE = 40


class PastedCode(NamedTuple):
    """`quote` is the start of its line, which usually has the pupil's name. A damaged code has no `submission`."""

    line: int
    quote: str
    submission: Submission | None


def codes_in(chat: str) -> Iterator[PastedCode]:
    """Whatever else the chat holds is passed over. A code may have been wrapped over several lines."""
    text = "\n".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", chat)).splitlines())
    line, counted_to = 1, 0
    begun_at = read_to = -1
    for start in _START.finditer(text):
        line, counted_to = line + text.count("\n", counted_to, start.start()), start.start()
        pieces = _PIECES.match(text, start.end(), start.end() + _LONGEST_CODE)
        tries = map(_decoded, accumulate(pieces[0].split()) if pieces else ())
        submission = next(filter(None, tries), None)
        is_rest_of_a_code = not start[0] and start.start() <= read_to
        if is_rest_of_a_code and (submission is None or start.start() == begun_at):
            continue
        begun_at, read_to = start.end(), pieces.end() if pieces else start.end()
        before = text[max(0, start.start() - _LONGEST_QUOTE) : start.start()].rpartition("\n")[2]
        quote = before + text[start.start() : start.end() + 6].partition("\n")[0]
        yield PastedCode(line, quote.strip(), submission)


def _decoded(letters: str) -> Submission | None:
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        body, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
        if zlib.crc32(body) != int.from_bytes(check):
            return None
        name_ends = _EDITION_BYTES + 1 + body[_EDITION_BYTES]
        pupil = body[_EDITION_BYTES + 1 : name_ends].decode()
        return Submission(edition=body[:_EDITION_BYTES].hex(), pupil=pupil, given=tuple(_answers(body[name_ends:])))
    except (ValueError, IndexError):
        return None


def _answers(data: bytes) -> Iterator[Cards | None]:
    cards: list[Card] = []
    for byte in data:
        if byte in (_GAVE_UP, _NOT_TRIED):
            yield () if byte == _GAVE_UP else None
            continue
        cards.append(ALL_CARDS[byte % _ENDS_AN_ANSWER])
        if byte >= _ENDS_AN_ANSWER:
            yield tuple(cards)
            cards = []
