"""Takes a message out of its chat: who sent each line, and what the chat program added."""

import re
import unicodedata
from bisect import bisect_right
from typing import NamedTuple

from replay.formats.messages.vocabulary import any_of, listed

_TIME = r"(?:[上下中]午|晚上|凌晨|早上|昨天|今天|today at|yesterday at)? ?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m)?"
_DATE = r"(?:[0-9]{2,4}[-/.年])?[0-9]{1,2}[-/.月][0-9]{1,2}日?(?:[-/][0-9]{2,4})?"
_STAMP = rf"[\[(]?(?:{_DATE},? *)?{_TIME}(?:, {_DATE})?[\])]?"
_SENDER = r"(?P<sender>[^\s:,。\[\]][^:,。\[\]\n]{0,19}?)"
_HEADINGS = (
    re.compile(rf"{_SENDER} *[:,—-]? +{_STAMP} *:? *$", re.IGNORECASE),
    re.compile(rf"{_STAMP} +(?P<sender>[^\s:,。\d]{{1,12}}) *$", re.IGNORECASE),
    re.compile(rf"{_STAMP} +(?:{_SENDER} *:)?", re.IGNORECASE),
    re.compile(rf"{_SENDER} *{_STAMP} *:", re.IGNORECASE),
)
_STAMP_ALONE = re.compile(f"{_STAMP}$", re.IGNORECASE)
_NAME_ALONE = re.compile(r"[^\s\d,。:?!]{1,6}|[A-Z][a-z]{1,12}")
_BRACKETED = re.compile(r"^[\[【](?P<sender>(?!语音)[^\]】\n0-9][^\]】\n]{0,19})[\]】]:? *(?=\S)", re.MULTILINE)
_DIVIDER = re.compile(rf"[-—=_ ]*(?:[0-9]{{4}}[-/.年][0-9]{{1,2}}[-/.月][0-9]{{1,2}}日?)? *(?:{_STAMP})?[-—=_ ]*$")
_NOTICE = re.compile(any_of(listed("chat", "notice")))
_SIMPLIFIED = {pair[0]: pair[1] for pair in listed("chat", "traditional")}
_CIRCLED = {chr(0x2460 + index): f"第{index + 1}轮" for index in range(20)}


class Line(NamedTuple):
    """Characters `start` to `end` of the plain text."""

    start: int
    end: int
    sender: str | None


class Chat:
    """`text` is the message without full-width forms or invisible characters, and `lines` what people wrote."""

    def __init__(self, original: str) -> None:
        self.original = original
        pieces = [_plain(character) for character in original]
        self.text = self.as_written = "".join(pieces)
        self._origins = [place for place, piece in enumerate(pieces) for _ in piece]
        self._breaks = [found.start() for found in re.finditer("\n", self.text)]
        self.lines: list[Line] = []
        self.notices: list[Line] = []
        self._has_bracketed_senders = len(_BRACKETED.findall(self.text)) > max(1, len(self._breaks) // 2)
        self._find_lines()

    def _find_lines(self) -> None:
        sender = None
        for found in re.finditer(r"\S[^\n]*", self.text):
            start, words = found.start(), found[0].rstrip()
            end = start + len(words)
            if _STAMP_ALONE.match(words) and self.lines and _NAME_ALONE.fullmatch(self._text_of(self.lines[-1])):
                sender = self._text_of(self.lines.pop())
                continue
            if _NOTICE.search(words.lower()) or (len(words) < 80 and _DIVIDER.match(words)):
                self.notices.append(Line(start, end, None))
                continue
            heading = next(filter(None, (pattern.match(words) for pattern in _HEADINGS)), None)
            heading = heading or (_BRACKETED.match(words) if self._has_bracketed_senders else None)
            if heading:
                sender = (heading["sender"] or "").strip() or None
                start += heading.end()
            if start < end:
                self.lines.append(Line(start, end, sender))

    def blank(self, start: int, end: int) -> None:
        """Takes words that have been read out of `text`. `as_written` keeps them."""
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def _text_of(self, line: Line) -> str:
        return self.text[line.start : line.end]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        after = self._origins[end] if end < len(self._origins) else len(self.original)
        return self._origins[start], max(after, self._origins[end - 1] + 1)

    def line_number(self, place: int) -> int:
        return bisect_right(self._breaks, place - 1) + 1


def _plain(character: str) -> str:
    if character.isascii():
        return "|" if character == "\t" else character  # cells copied from a sheet
    if character in _CIRCLED:
        return _CIRCLED[character]
    if unicodedata.category(character) in ("Cf", "Mn"):
        return ""
    plain = unicodedata.normalize("NFKC", character).replace("’", "'")
    # Words are matched in lower case, which must not move any later character.
    plain = _SIMPLIFIED.get(plain, plain)
    return plain if len(plain.lower()) == len(plain) else plain.lower()
