"""A hand that is being tapped in. Each tap edits its stored copy, so a correction made meanwhile stands."""

from pydantic import Field

from replay.cards import Cards
from replay.library.hands import Hands
from replay.library.history import Cause, History
from replay.library.merge import merge
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.parts import Part
from replay.recorder.taps import Draft, after_tap, draft_of
from replay.referee.match import Standing

_CAUSE = Cause("recording", series="recording")


class Pending(Part):
    """The play that is being tapped in, which is not yet in the record."""

    cards: Cards = ()
    attempt: Cards = ()
    chosen_seat: int | None = None
    held_open: bool = False


class WayBack(Part):
    """What was pending before a tap, and the change that the tap made to the hand."""

    pending: Pending = Pending()
    change: str | None = None


class Progress(Part):
    """All that a recording holds besides its hand. `heard` has the number of each sender's latest tap."""

    hand: str
    pending: Pending = Pending()
    done: tuple[WayBack, ...] = ()
    undone: tuple[WayBack, ...] = ()
    taps: int = 0
    refused: tuple[int, Problem] | None = None
    heard: dict[str, int] = Field(default_factory=dict)


class Recording:
    """Raises `RecordError` if the hand is impossible. A tap that is impossible is kept in `refused`."""

    def __init__(self, hands: Hands, progress: Progress) -> None:
        self._hands = hands
        self._id = progress.hand
        self._done = list(progress.done)
        self._undone = list(progress.undone)
        self._heard = dict(progress.heard)
        self.taps = progress.taps
        self.standing: Standing | None = None  # of the sheet that the hand is to join
        self.refused = progress.refused
        self.draft = _with_pending(draft_of(hands.read(self._id)), progress.pending)

    @property
    def progress(self) -> Progress:
        return Progress(
            hand=self._id,
            pending=_pending(self.draft),
            done=tuple(self._done),
            undone=tuple(self._undone),
            taps=self.taps,
            refused=self.refused,
            heard=self._heard,
        )

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def hear(self, sender: str, number: int, tap: str) -> None:
        """A browser numbers its taps, and sends each until it is heard."""
        if number > self._heard.get(sender, 0):
            self._heard[sender] = number
            self.tap(tap)

    def tap(self, tap: str) -> None:
        """`undo`, `redo`, `dismiss`, or any that `after_tap` takes."""
        self.taps += 1
        if tap in ("undo", "redo", "dismiss"):
            self.refused = None
        try:
            if tap == "undo":
                self._go_back(self._done, self._undone)
            elif tap == "redo":
                self._go_back(self._undone, self._done)
            elif (after := after_tap(self.draft, tap)) is not self.draft:
                self._done.append(self._move_to(after))
                self._undone.clear()
        except RecordError as error:
            self.refused = (self.taps, error.problems[0])

    def _move_to(self, draft: Draft) -> WayBack:
        saved = self._hands.change(self._id, lambda _: draft.hand, _CAUSE)
        way_back = WayBack(pending=_pending(self.draft), change=saved.change)
        self.draft = draft
        return way_back

    def _go_back(self, ways: list[WayBack], other_ways: list[WayBack]) -> None:
        if not ways:
            return
        hand = self.draft.hand
        if ways[-1].change:
            hand = without_change(self._hands.history(self._id), ways[-1].change, hand)
        other_ways.append(self._move_to(_with_pending(draft_of(hand), ways[-1].pending)))
        ways.pop()


def without_change(history: History, change: str, hand: Hand, refused_as: str = "corrected_since") -> Hand:
    """The hand with one change taken back and every later one kept. Raises `RecordError` if they collide."""
    ids = [made.id for made in history.changes]
    if change not in ids:
        raise refusal(refused_as)
    place = ids.index(change)
    merged = merge(history.version(place + 1), history.version(place), hand)
    if merged.collided:
        raise refusal(refused_as)
    return merged.ours


def _pending(draft: Draft) -> Pending:
    fields = {name: getattr(draft, name) for name in Pending.model_fields}
    return Pending(**{name: value for name, value in fields.items() if value})


def _with_pending(draft: Draft, pending: Pending) -> Draft:
    return draft._replace(**dict(pending))
