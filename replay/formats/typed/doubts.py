"""Cards that were read one way, but that some people write for another."""

import re
from collections.abc import Iterator, Sequence

from replay.formats.spelling import is_rank_first, plain, read_cards
from replay.formats.typed.rows import Row
from replay.problems import Problem

_JOKER_PICTURES = re.compile("[\U0001f0cf\U0001f0df]")
_HEART_JACKS = re.compile("(?:HJ)+")


def doubtful_jokers(rows: Sequence[Row]) -> Iterator[Problem]:
    """For the rows of a hand's tricks, in a game that has jokers."""
    if row := next((row for row in rows if _JOKER_PICTURES.search(row.text)), None):
        yield Problem("joker_picture", line=row.number)
    if not any("HJ" in row.text for row in rows):
        return
    words = [(word, row.number) for row in rows for word in re.findall(r"[A-Za-z0-9♠♥♣♦]+", plain(row.text))]
    jacks = [line for word, line in words if _HEART_JACKS.fullmatch(word)]
    others = [word for word, _ in words if read_cards(word)[0] and not re.fullmatch("(?:[HLB]J)+", word)]
    if jacks and sum(map(is_rank_first, others)) > len(others) / 2:
        yield Problem("hj_or_joker", line=jacks[0])
