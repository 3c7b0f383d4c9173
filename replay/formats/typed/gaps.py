"""A line for tricks that are forgotten, such as `6-10. 忘了，闲家累计45分，最后一轮 闲家 对子`."""

import re
from typing import Any, NamedTuple

from replay.formats.spelling import plain, read_side
from replay.formats.typed.numbers import NUMERAL, numeral_value, split_number
from replay.formats.typed.rows import SEPARATORS
from replay.formats.typed.shapes import read_shape
from replay.problems import refusal
from replay.validation import quoted

_TRICKS = r"(?:[轮輪墩手圈]|tricks?|rounds?)"
_RANGE = re.compile(rf"(?:第|{_TRICKS})? ?({NUMERAL}) ?(?:[-–—~到至]|to) ?第?({NUMERAL}) ?{_TRICKS}? ?[.:、)]? ?")
_FORGOTTEN = re.compile(
    r"(?:忘记?了|忘记|(?:不记得|记不清|记不得)了?|forgotten|forgot|(?:don't|can't) remember)"
    rf" ?(?:(?:(?P<count>{NUMERAL}|两)|(?P<some>几|some)) ?{_TRICKS})?"
)
_SO_FAR = "累计|已得|已有|一共|共|so far|in all"
_POINTS = re.compile(
    rf"(?:闲家方?|defenders) ?(?P<before>{_SO_FAR}|total|have)? ?:? ?(?P<points>[0-9]{{1,4}})"
    rf" ?(?:分|points?|pts)? ?(?P<after>{_SO_FAR})?"
)
_LAST_TRICK = re.compile(
    r"(?:最后一[轮墩手圈]|last trick) ?:? ?(?P<side>闲家|庄家|defenders|banker)?方? ?(?:赢|拿|收)?"
)
_LONGEST = 200


class Gap(NamedTuple):
    """`fields` are those of a `Forgotten`."""

    number: int | None
    fields: dict[str, Any]


def is_gap(text: str) -> bool:
    return bool(_FORGOTTEN.match(_numbered(text)[2]))


def read_gap(text: str, is_first: bool) -> Gap:
    """Before any other trick, the stretch's own points and the running total are the same thing."""
    number, last, rest = _numbered(text)
    opening = _FORGOTTEN.match(rest)
    assert opening is not None
    counts = {last - number + 1} if number and last is not None else set()
    if opening["count"]:
        counts.add(numeral_value(opening["count"].replace("两", "二")))
    if len(counts) > 1 or min(counts, default=1) < 1 or len(text) > _LONGEST:
        raise refusal("forgotten_form", text=quoted(text.replace("\t", " ")))
    count = counts.pop() if counts else 1 if number and not opening["some"] else None
    fields: dict[str, Any] = {"forgotten": count or True}

    rest = rest[opening.end() :].strip()
    if points := _POINTS.search(rest):
        if not (points["before"] or points["after"] or is_first):
            raise refusal("forgotten_points", count=int(points["points"]))
        fields["defender_points"] = int(points["points"])
        rest = (rest[: points.start()] + rest[points.end() :]).strip()
    if last_trick := _LAST_TRICK.match(rest):
        if last_trick["side"]:
            fields["last_trick"] = read_side(last_trick["side"])
        if shape := rest[last_trick.end() :].strip():
            fields["won_with"] = read_shape(shape)
    elif rest:
        raise refusal("forgotten_form", text=quoted(text.replace("\t", " ")))
    return Gap(number, fields)


def _numbered(text: str) -> tuple[int | None, int | None, str]:
    """The first and last trick's numbers, where the line gives them, and the rest."""
    line = " ".join(re.sub(f"[{SEPARATORS}。]", " ", plain(text[:_LONGEST]).lower()).split()).rstrip(".")
    if stretch := _RANGE.match(line):
        return numeral_value(stretch[1]), numeral_value(stretch[2]), line[stretch.end() :]
    number, rest = split_number(line)
    return number, None, rest
