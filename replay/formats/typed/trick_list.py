"""A hand's tricks in order: their numbers, their lines and their notes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from replay.formats.typed.tricks import TypedTrick
from replay.problems import refusal
from replay.rules.seats import SEATS


class TypedNote(NamedTuple):
    """`place` is that of the play that it follows, where the trick has a line for each."""

    text: str
    place: int = -1


@dataclass
class Listed:
    """`takes_lines` is set while the trick is being typed with one play on each line."""

    trick: TypedTrick
    line: int
    takes_lines: bool = False
    under_a_heading: bool = False
    notes: list[TypedNote] = field(default_factory=list)

    @property
    def count(self) -> int | None:
        """How many tricks it is, if that is known."""
        count = self.trick.forgotten["forgotten"] if self.trick.forgotten else 1
        return None if count is True else count


class TrickList:
    def __init__(self) -> None:
        self.listed: list[Listed] = []
        self.opening_notes: list[str] = []
        self._due = 1
        self._any_numbered = False
        self._open_gaps: list[Listed] = []  # of unknown length, since the last numbered trick
        self._heading: int | None = None  # a line that holds only a trick's number

    def numbered(self) -> list[tuple[int, Listed]]:
        """As the record numbers them, from 1."""
        found, number = [], 1
        for listed in self.listed:
            found.append((number, listed))
            number += listed.count or 1
        return found

    def add_note(self, text: str) -> None:
        if not self.listed:
            self.opening_notes.append(text)
            return
        last = self.listed[-1]
        last.notes.append(TypedNote(text, len(last.trick.cells) - 1 if last.takes_lines else -1))

    def add_unreadable(self, line: int) -> None:
        """Keeps the later numbers right."""
        last = self.listed[-1] if self.listed else None
        if self._heading is None and last and last.takes_lines and len(last.trick.cells) < len(SEATS):
            return
        self.listed.append(Listed(TypedTrick(None, []), line, self._heading is not None, self._heading is not None))
        self._due += 1
        self._heading = None

    def add(self, trick: TypedTrick, line: int, is_ending: bool) -> None:
        """An ending may keep the numbers that its tricks had in the whole hand."""
        if not (trick.cells or trick.forgotten):
            self._heading = trick.number
            return
        heading, self._heading = self._heading, None
        is_one_play = len(trick.cells) == 1 and not trick.in_columns and "cards" in trick.cells[0].play
        if is_one_play and heading is None and trick.number is None:
            if self._continues_the_last(trick):
                self.listed[-1].trick.cells.extend(trick.cells)
                return
            if not trick.cells[0].seat and set(trick.cells[0].play["cards"]) <= {"x", "?"}:
                raise refusal("only_blanks")
        if is_one_play and trick.number is None:
            trick = trick._replace(number=heading)
        listed = Listed(trick, line, is_one_play, heading is not None)
        self.listed.append(listed)
        if trick.note:
            self.add_note(trick.note)
        self._count(listed, is_ending)

    def _continues_the_last(self, trick: TypedTrick) -> bool:
        """Plays with no names need a heading such as 第1轮 to show where each trick starts."""
        if not (self.listed and self.listed[-1].takes_lines):
            return False
        last, seat = self.listed[-1], trick.cells[0].seat
        seats = [cell.seat for cell in last.trick.cells]
        if len(seats) >= len(SEATS) or (seat and seat in seats):
            return False
        return last.under_a_heading or bool(seat and all(seats))

    def _count(self, listed: Listed, is_ending: bool) -> None:
        number, due = listed.trick.number, self._due
        is_anchored = self._any_numbered or not is_ending
        open_gaps = self._open_gaps
        if number is not None:
            self._any_numbered, self._open_gaps = True, []
        self._due = (due if number is None else number) + (listed.count or 1)
        if listed.count is None:
            self._open_gaps.append(listed)
        if number is None or number == due or not is_anchored:
            return
        if number < due or not open_gaps:
            raise refusal("trick_number", count=number, due=due)
        if len(open_gaps) == 1 and open_gaps[0].trick.forgotten:
            open_gaps[0].trick.forgotten["forgotten"] = number - due + 1  # the next number tells how many
