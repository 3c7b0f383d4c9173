"""The code at the end of a lesson file. report/web/result_code.js writes it.

It is `KOUDI1-` and then base 32 of: the edition (4 bytes), the length of the pupil's name (1), the name in UTF-8,
the answers, and a CRC-32 of all that (4). A card is its place in `ALL_CARDS`, and 128 more if it ends its answer.
"""

import base64
import re
import unicodedata
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from replay.cards import ALL_CARDS, Card, Cards
from replay.record.lessons import Submission

_ENDS_AN_ANSWER, _GAVE_UP, _NOT_TRIED = 128, 254, 255
_EDITION_BYTES = _CHECK_BYTES = 4
_LEAST_BYTES = _EDITION_BYTES + 1 + _CHECK_BYTES
# A long press selects only the part after the hyphen, so that alone counts too.
_START = re.compile(r"(?i:KOUDI\d\s?[-‐-―−]\s?)(?=[A-Za-z0-9])|(?<![A-Za-z0-9])(?=[A-Z2-7]{20})")
# A code may be wrapped, inside a quotation too.
_LETTERS = re.compile(r"[A-Za-z2-7\s>]{0,15000}")
_SHORTENED = re.compile(r"([A-Za-z2-7]+)\s?\.\.\.")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_LONGEST_QUOTE = 40


class PastedCode(NamedTuple):
    """`quote` is its start and the words before it. A damaged code has no `submission`."""

    line: int
    quote: str
    submission: Submission | None


def codes_in(chat: str) -> list[PastedCode]:
    """Whatever else the chat holds is passed over, and so is a shortened quotation of a code that is there whole."""
    text = "\n".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", chat)).splitlines())
    found: list[tuple[int, str, Submission | None]] = []
    begun_at = read_to = -1
    for start in _START.finditer(text):
        run = _LETTERS.match(text, start.end())
        assert run is not None
        letters = re.sub(r"[\s>]", "", run[0]).upper()
        submission = _decoded(letters)
        is_rest_of_a_code = not start[0] and start.start() <= read_to
        if is_rest_of_a_code and (submission is None or start.start() == begun_at):
            continue
        begun_at, read_to = run.span()
        shortened = None if submission else _SHORTENED.match(text, begun_at)
        found.append((start.start(), letters if submission else shortened[1].upper() if shortened else "", submission))
    whole = [letters for _, letters, submission in found if submission]
    line_starts = [0, *(ending.end() for ending in re.finditer("\n", text))]
    return [
        PastedCode(bisect_right(line_starts, place), _quote(text, place), submission)
        for place, letters, submission in found
        if submission or not (letters and any(each.startswith(letters) for each in whole))
    ]


def _quote(text: str, place: int) -> str:
    """A chat puts the sender's name before the message, on its line or the one above."""
    lines_before = text[max(0, place - _LONGEST_QUOTE) : place].strip().splitlines()
    return " ".join([*lines_before[-1:], text[place : place + 13].partition("\n")[0]])


def _decoded(letters: str) -> Submission | None:
    """Other words may follow without a space, so the code ends wherever its checksum fits."""
    data, check = base64.b32decode(letters + "A" * (-len(letters) % 8))[: 5 * len(letters) // 8], 0
    for end in range(1, len(data) - _CHECK_BYTES + 1):
        check = zlib.crc32(data[end - 1 : end], check)
        if end + _CHECK_BYTES >= _LEAST_BYTES and check.to_bytes(_CHECK_BYTES) == data[end : end + _CHECK_BYTES]:
            return _submission(data[:end])
    return None


def _submission(body: bytes) -> Submission | None:
    name_ends = _EDITION_BYTES + 1 + body[_EDITION_BYTES]
    try:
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
