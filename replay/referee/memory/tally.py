"""The points of a remembered hand, as ranges that the cards and the stated totals narrow."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from replay.problems import refusal
from replay.record.parts import Forgotten, MissedTrick
from replay.referee.memory.facts import Span
from replay.referee.memory.slots import EARLIER, KITTY
from replay.referee.memory.whereabouts import Whereabouts
from replay.rules.options import Side
from replay.rules.seats import SEATS, side_of

# Narrowing goes on until nothing changes, which takes far fewer steps than this.
MOST_STEPS = 3000


class Clash(Exception):
    """No figures fit."""


class Sums:
    """Figures, each known to lie in a range, and sums that tie them together. A figure is named by its index."""

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self._sums: list[tuple[int, Sequence[int]]] = []
        self._sums_with: dict[int, list[int]] = defaultdict(list)
        self._pending: dict[int, None] = {}

    def copy(self) -> "Sums":
        twin = copy(self)
        twin.spans, twin._pending = list(self.spans), dict(self._pending)
        return twin

    def figure(self, span: Span) -> int:
        self.spans.append(span)
        return len(self.spans) - 1

    def total(self, parts: Sequence[int], span: Span) -> int:
        """A new figure that is the sum of others."""
        total = self.figure(span)
        for figure in (total, *parts):
            self._sums_with[figure].append(len(self._sums))
        self._pending[len(self._sums)] = None
        self._sums.append((total, parts))
        return total

    def limit(self, figure: int, least: int, most: int) -> None:
        old = self.spans[figure]
        if least > old.least or most < old.most:
            self.spans[figure] = new = Span(max(least, old.least), min(most, old.most))
            if new.least > new.most:
                raise Clash
            self._pending.update(dict.fromkeys(self._sums_with[figure]))

    def settle(self) -> None:
        for _ in range(MOST_STEPS):
            if not self._pending:
                return
            index = next(iter(self._pending))
            total, parts = self._sums[index]
            spans = [self.spans[part] for part in parts]
            least, most = sum(span.least for span in spans), sum(span.most for span in spans)
            self.limit(total, least, most)
            whole = self.spans[total]
            for part, span in zip(parts, spans, strict=True):
                self.limit(part, whole.least - (most - span.most), whole.most - (least - span.least))
            del self._pending[index]


class Share(NamedTuple):
    """The figures of one stretch: its points, each side's part of them, and the defenders' total after it."""

    points: int
    defenders: int
    banker: int
    running: int


class Tally:
    """Raises `RecordError` at the first stated figure that does not fit. `table_points` is not one of them."""

    def __init__(self, cards: Whereabouts, winners: Sequence[Sequence[int]]) -> None:
        outline = self._outline = cards.outline
        self._sums = sums = Sums()
        self._any = Span(0, outline.rules.deck_points)
        earlier = outline.hand.position.defender_points if outline.hand.position else 0
        self.defenders = sums.figure(Span(earlier, earlier))
        self.head_start = sums.figure(self._any)
        self.kitty = sums.figure(self._any)
        self._earlier = sums.total([self.defenders, self.head_start], self._any)
        self.shares: list[Share] = []
        # For each stretch that is one trick, the sides that may have taken it.
        self.sides: dict[int, set[Side]] = {}
        for index, stretch in enumerate(outline.stretches):
            if stretch.closed:
                self._add_stretch(cards, index, winners[index])
        self.banker = sums.total([self.head_start, *(share.banker for share in self.shares)], self._any)
        self.untaken = sums.figure(self._any)  # in no finished trick, and not in the kitty
        whole_deck = Span(self._any.most, self._any.most)
        sums.total([self.defenders, self.banker, self.kitty, self.untaken], whole_deck)
        sums.total([self._earlier, *(share.points for share in self.shares), self.kitty, self.untaken], whole_deck)
        try:
            self._bound_by_cards(cards)
            self._settle()
        except Clash:
            raise refusal("points_cannot_lie", path="position" if outline.hand.position else "tricks") from None
        self._state_figures()

    def __getitem__(self, figure: int) -> Span:
        return self._sums.spans[figure]

    def state(self, figure: int, value: int, code: str, *, path: str | None = None, trick: int | None = None) -> None:
        least, most = self[figure]
        try:
            self._sums.limit(figure, value, value)
            self._settle()
        except Clash:
            why = "_between" if least <= value <= most else "_exactly" if least == most else ""
            raise refusal(code + why, path=path, trick=trick, count=value, least=least, most=most) from None

    def if_taken_by(self, index: int, side: Side) -> "Tally | None":
        """The tally if a stretch that is one trick went to this side, or None if it cannot have."""
        if index not in self.sides:
            return self
        twin = copy(self)
        twin._sums = self._sums.copy()
        twin.sides = {**self.sides, index: self.sides[index] & {side}}
        try:
            twin._settle()
        except Clash:
            return None
        return twin

    def _add_stretch(self, cards: Whereabouts, index: int, winners: Sequence[int]) -> None:
        outline, sums = self._outline, self._sums
        stretch = outline.stretches[index]
        worth = self._any if stretch.is_gap else cards.points(self._slots(cards, [index]))
        defenders, banker = sums.figure(self._any), sums.figure(self._any)
        self.defenders = sums.total([self.defenders, defenders], self._any)
        self.shares.append(Share(sums.total([defenders, banker], worth), defenders, banker, self.defenders))
        if not isinstance(stretch.told, Forgotten) or stretch.told.count == 1:
            self.sides[index] = {side_of(outline.rules, outline.banker, seat) for seat in winners}

    def _slots(self, cards: Whereabouts, stretches: Iterable[int | None]) -> list[int]:
        return [slot for stretch in stretches for seat in SEATS for slot in cards.slots_in(seat, stretch)]

    def _bound_by_cards(self, cards: Whereabouts) -> None:
        outline, sums = self._outline, self._sums
        sums.limit(self.kitty, *cards.points(cards.slots_in(KITTY, None)))
        sums.limit(self._earlier, *cards.points(cards.slots_in(EARLIER, None)))
        open_trick = [index for index, stretch in enumerate(outline.stretches) if not stretch.closed]
        in_gaps = [self.shares[gap].points for gap in outline.gaps]
        sums.total([*in_gaps, self.untaken], cards.points(self._slots(cards, [None, *open_trick])))
        on_table = cards.points(self._slots(cards, open_trick))
        sums.limit(self.untaken, on_table.least, self._any.most if any(outline.counts.values()) else on_table.most)
        # Cards that could each be a king cannot all be one, so tricks are also counted together.
        told = [index for index in self.sides if outline.stretches[index].plays]
        for sides in ({"defenders"}, {"banker"}):
            for group in ([i for i in told if self.sides[i] == sides], [i for i in told if self.sides[i] >= sides]):
                sums.total([self.shares[index].points for index in group], cards.points(self._slots(cards, group)))

    def _state_figures(self) -> None:
        hand = self._outline.hand
        if hand.kitty_points is not None:
            self.state(self.kitty, hand.kitty_points, "kitty_points", path="kitty_points")
        for stretch, share in zip(self._outline.stretches, self.shares, strict=False):
            if isinstance(stretch.told, MissedTrick):
                self.state(share.points, stretch.told.points, "trick_points", trick=stretch.number)
            elif isinstance(stretch.told, Forgotten) and stretch.told.defender_points is not None:
                self.state(share.running, stretch.told.defender_points, "total_points", trick=stretch.number)

    def _settle(self) -> None:
        """A trick's points all go to one side, so a side that cannot have had them all had none."""
        decided = None
        while decided != self.sides:
            decided = dict(self.sides)
            for index, sides in decided.items():
                if "defenders" not in sides:
                    self._sums.limit(self.shares[index].defenders, 0, 0)
                if "banker" not in sides:
                    self._sums.limit(self.shares[index].banker, 0, 0)
            self._sums.settle()
            self.sides = {index: self._sides_left(self.shares[index], sides) for index, sides in decided.items()}

    def _sides_left(self, share: Share, sides: set[Side]) -> set[Side]:
        parts: dict[Side, tuple[Span, Span]] = {
            "defenders": (self[share.defenders], self[share.banker]),
            "banker": (self[share.banker], self[share.defenders]),
        }
        left = {side for side in sides if parts[side][0].most >= self[share.points].least and not parts[side][1].least}
        if not left:
            raise Clash
        return left
