"""Which play of the open hand is being corrected, and where one may be missing."""

from typing import NamedTuple

from replay.record import omissions
from replay.record.hand import Hand
from replay.record.numbering import trick_numbers
from replay.record.parts import Forgotten, MissedTrick, Play
from replay.record.step import Step
from replay.rules.seats import SEATS
from replay.workspace.editor import Editor
from replay.workspace.open_hand import OpenHand


class PlayAt(NamedTuple):
    """`place` counts from 0 within the trick."""

    trick: int
    place: int


class Omission(NamedTuple):
    """A seat's play in a trick; or without a seat, a whole trick that would take this number."""

    trick: int
    seat: int | None = None


class PlayPicker:
    def __init__(self, open: OpenHand, editor: Editor) -> None:
        self._open = open
        self._editor = editor
        self._choice: tuple[object, PlayAt] | None = None
        self.omission: Omission | None = None
        self.told_trick = 0

    def plays(self) -> dict[PlayAt, Play | MissedTrick | Forgotten]:
        """A trick whose plays are not told stands as one."""
        hand = self._open.hand
        found: dict[PlayAt, Play | MissedTrick | Forgotten] = {}
        for number, trick in zip(trick_numbers(hand), hand.tricks, strict=False):
            if isinstance(trick, tuple):
                found |= {PlayAt(number, place): play for place, play in enumerate(trick)}
            else:
                found[PlayAt(number, 0)] = trick
        return found

    def _suggested(self) -> list[Step]:
        """The plays at fault, or else the one on the table."""
        errors = self._open.judgement.errors
        at_fault = [Step.play(error.trick, error.seat) for error in errors if error.trick]
        return at_fault or [self._open.frame["at"].without_attempt()]

    def choose(self, at: PlayAt) -> None:
        """The choice lasts until the table moves or another play is at fault."""
        self._choice = ((self._open.place.hand, self._suggested()), at)

    def chosen(self) -> PlayAt:
        plays, suggested = self.plays(), self._suggested()
        if self._choice and self._choice[0] == (self._open.place.hand, suggested) and self._choice[1] in plays:
            return self._choice[1]
        steps = {at: Step.play(at.trick, play.seat if isinstance(play, Play) else None) for at, play in plays.items()}
        return next((at for at, step in steps.items() if step in suggested), next(iter(plays)))

    def take_out(self, at: PlayAt, play: Play | MissedTrick | Forgotten) -> None:
        def without(hand: Hand) -> Hand:
            if isinstance(play, Play):
                return omissions.without_play(hand, at.trick, at.place)
            return omissions.without_trick(hand, at.trick)

        if self.plays().get(at) == play:
            self._editor.edit(without, "correction", self._open.words("edit.removed"))

    def omissions(self) -> list[Omission]:
        """The last is a trick after all the others."""
        hand = self._open.hand
        numbers = trick_numbers(hand)
        missing_plays = []
        for number, trick in zip(numbers, hand.tricks, strict=False):
            if isinstance(trick, tuple):
                played = {play.seat for play in trick}
                missing_plays += [Omission(number, seat) for seat in SEATS if seat not in played]
        return [*missing_plays, *map(Omission, numbers)]

    def chosen_omission(self) -> Omission:
        """At first a play that is missing, or else a trick at the end."""
        possible = self.omissions()
        if self.omission in possible:
            return self.omission
        return possible[0] if possible[0].seat else possible[-1]

    def leader_of(self, trick: int) -> int:
        """Who should lead a trick that takes this number."""
        judgement = self._open.judgement
        winners = judgement.winners
        if 1 < trick <= len(winners) + 1:
            return winners[trick - 2] or SEATS[0]
        position = judgement.hand.position
        return position.leader if position else judgement.contract.banker or SEATS[0]
