"""The "Without names" switch, and the open hand as it may be sent to others."""

from collections.abc import Callable, Sequence
from functools import cached_property

from replay.library.roster import Roster, read_roster
from replay.problems import RecordError
from replay.record.anonymous import Placeholders
from replay.record.hand import Hand
from replay.record.match import Match, MatchHands
from replay.referee.judge import Judgement, judge
from replay.wording.blocks import Block
from replay.wording.words import Words
from replay.workspace.open_hand import OpenHand
from replay.workspace.table import change_table, read_table
from replay.workspace.visit import Visit


class Shared:
    """A hand and its sheet as they leave Koudi. Whatever is sent is made from one of these, and from nothing else."""

    def __init__(self, hand: Hand, record: Sequence[Hand], words: Words, placeholders: Placeholders | None) -> None:
        self._named_record = record
        self._placeholders = placeholders
        self._pages: dict[object, list[Block]] = {}
        self.hand = placeholders.hidden(hand) if placeholders else hand
        self.words = words.about(self.hand.players)

    @cached_property
    def match(self) -> Match | None:
        if not isinstance(self._named_record, MatchHands):
            return None
        match = self._named_record.match
        return self._placeholders.hidden(match) if self._placeholders else match

    @property
    def record(self) -> Sequence[Hand]:
        """The sheet's hands, or the hand alone."""
        return MatchHands.of(self.match) if self.match else (self.hand,)

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.hand)

    def page(self, write: "Callable[[Shared], list[Block]]") -> list[Block]:
        """Written once, however often it is drawn."""
        if write not in self._pages:
            self._pages[write] = write(self)
        return self._pages[write]


class Sharing:
    def __init__(self, visit: Visit, open: OpenHand) -> None:
        self._visit = visit
        self._open = open
        self._last: tuple[object, Shared] | None = None
        # Whether a sheet is sent whole, or only its open hand. None until the visitor chooses.
        self.whole_match: bool | None = None

    @property
    def hides_names(self) -> bool:
        """It is kept for the browser, so it holds for every hand and tab, and over reloads and restarts."""
        return read_table(self._visit).hides_names

    def hide_names(self, hides: bool) -> None:
        with self._visit.notices.reporting():
            change_table(self._visit, hides_names=hides)

    @property
    def sends_match(self) -> bool:
        """Of a hand that has only its totals, people want the evening's."""
        if self._open.match is None:
            return False
        return self._open.hand.figures is not None if self.whole_match is None else self.whole_match

    def shared(self) -> Shared:
        open, words = self._open, self._visit.words
        known_as = self._known_as() if self.hides_names else None
        state = (open.hand, open.match, words, known_as)
        if self._last is None or self._last[0] != state:
            placeholders = None if known_as is None else Placeholders(open.record, known_as)
            self._last = (state, Shared(open.hand_to_send, open.record, words, placeholders))
        return self._last[1]

    def for_a_press(self) -> Callable[[], Shared]:
        """For a button that is drawn now. It gives names only if the switch is off both now and at the press."""
        hand, record, words = self._open.hand_to_send, self._open.record, self._visit.words
        drawn, was_hiding = self.shared(), self.hides_names

        def at_the_press() -> Shared:
            if was_hiding or not self.hides_names:
                return drawn
            return Shared(hand, record, words, Placeholders(record, self._known_as()))

        return at_the_press

    def as_shared(self, version: Hand) -> Hand:
        """Any version of the open hand, as the switch lets it leave."""
        placeholders = self.placeholders_for([version, *self._open.record])
        return placeholders.hidden(version) if placeholders else version

    def placeholders_for(self, hands: Sequence[Hand]) -> Placeholders | None:
        """None while the switch is off."""
        return Placeholders(hands, self._known_as()) if self.hides_names else None

    def _known_as(self) -> list[tuple[str, ...]]:
        try:
            roster = read_roster(self._visit.library.files)
        except RecordError:  # the Library and Club pages report it
            roster = Roster()
        return [(person.name, *person.aliases) for person in roster.people]
