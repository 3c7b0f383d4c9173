"""Seats by their players' names or their numbers."""

import re
from collections.abc import Iterator, Sequence

from replay.formats.spelling import plain, read_number
from replay.problems import RecordError
from replay.rules.seats import COMPASS, SEATS
from replay.validation import unknown

_NUMBERED = re.compile(r"seat\s*([1-4])(?![0-9])|([1-4])\s*(?:号位|号|(?=:))", re.IGNORECASE)


def folded(text: str) -> str:
    return " ".join(plain(text).lower().replace("東", "东").split())


class Names:
    """Without a list of players, 东南西北 are seats 1 to 4; `used_compass` tells if that was needed."""

    def __init__(self, players: Sequence[str] | None) -> None:
        self.players = players
        self.used_compass = False
        names = [folded(name) for name in players or COMPASS]
        self._seats = {name: seat for seat, name in zip(SEATS, names, strict=True) if name and names.count(name) == 1}

    def find(self, text: str) -> int | None:
        name = folded(text)
        if name in self._seats:
            return self.claim(self._seats[name], name)
        match = _NUMBERED.fullmatch(name)
        number = int(match[1] or match[2]) if match else read_number(name)
        return number if number in SEATS else None

    def seat(self, text: str) -> int:
        if seat := self.find(text):
            return seat
        raise RecordError([unknown("player", text.strip(), self.players or ("1", "2", "3", "4"))])

    def openings(self, text: str) -> Iterator[tuple[int, str, str]]:
        """Each way to read the text as a name and then more: (seat, name, the rest), longest name first."""
        whole = folded(text)
        for name in sorted(self._seats, key=len, reverse=True):
            if whole.startswith(name):
                yield self._seats[name], name, whole[len(name) :]
        if match := _NUMBERED.match(whole):
            yield int(match[1] or match[2]), match[0], whole[match.end() :]

    def claim(self, seat: int, name: str) -> int:
        self.used_compass |= self.players is None and name in COMPASS
        return seat
