"""The number at the start of a trick's line."""

import re

from replay.formats.spelling import plain

_DIGITS = "一二三四五六七八九"
NUMERAL = f"[0-9]{{1,3}}|[{_DIGITS}十]{{1,3}}"
_NUMBER = re.compile(
    rf"(?:第\s*({NUMERAL})\s*[轮輪墩手圈]|(?:trick|round)\s*([0-9]{{1,3}}))\s*[.:、)]?"
    r"|\(?([0-9]{1,3})(?:\.0+$|\s*[.:、)]|$|\s+(?![0-9]*\s*号))",
    re.IGNORECASE,
)


def numeral_value(text: str) -> int:
    if text.isdigit():
        return int(text)
    tens, ten, ones = text.rpartition("十")
    return 10 * (_DIGITS.find(tens) + 1) * bool(ten) + (_DIGITS.find(ones) + 1 if ones else 0)


def split_number(text: str) -> tuple[int | None, str]:
    """The number, if the text starts with one, and the rest."""
    match = _NUMBER.match(text)
    if match is None:
        return None, text
    return numeral_value(match[1] or match[2] or match[3]), text[match.end() :].strip()


def number_cell(text: str) -> int | None:
    """A cell that holds only a number, as a sheet may have reformatted it."""
    number, rest = split_number(plain(text))
    if number is not None and not rest:
        return number
    return int(float(text)) if re.fullmatch(r"[0-9](?:\.[0-9]+)?E\+0[01]", text) else None
