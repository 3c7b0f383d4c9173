"""Lays the told tricks out in time: where the gaps are, and whether the hand ended."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from replay.formats.drafts import Choice
from replay.formats.messages.clauses import PLACINGS
from replay.formats.messages.events import Gap, Grouped, Remark, ToldTrick, Total
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.last_trick import LastTrickTold
from replay.formats.messages.sides import Sides
from replay.formats.messages.tricks import MadeTrick, TrickMaker, with_leads_apart
from replay.record.parts import Shape
from replay.rules.options import Rules, Side
from replay.rules.seats import SEATS

_LED_OUT_OF_TURN = "out_of_turn"


@dataclass
class Untold:
    """A stretch of tricks that the message leaves out."""

    count: int | None = None
    defender_points: int | None = None
    last_trick: Side | None = None
    won_with: Shape | None = None


@dataclass
class Timeline:
    """`totals` are the defenders' points as told, each with the number of `items` that came before it."""

    items: list[MadeTrick | Untold] = field(default_factory=list)
    totals: list[tuple[int, Total]] = field(default_factory=list)
    is_finished: bool = False
    placings: list[int] = field(default_factory=list)

    @property
    def has_gaps(self) -> bool:
        return len(self.items) > len(self.tricks)

    @property
    def tricks(self) -> list[MadeTrick]:
        return [item for item in self.items if isinstance(item, MadeTrick)]


class TimelineMaker:
    """`start` is the leader and the cards in each hand where the message begins with an ending."""

    def __init__(
        self, rules: Rules, sides: Sides, says: set[str], inquiry: Inquiry, start: tuple[int, int] | None
    ) -> None:
        self._rules, self._sides, self._says, self._inquiry = rules, sides, says, inquiry
        self._line = Timeline()
        self._is_an_ending = start is not None
        leader, self._hand_size = start or (sides.seating.banker, rules.hand_size)
        self._due = [leader]
        self._number: int | None = None if start else 0
        self._from_end: int | None = None
        self._cards_left = 0

    def made(self, told: Grouped, maker: TrickMaker) -> Timeline:
        tricks = with_leads_apart(told.tricks)
        remarks = list(told.opening.remarks)
        for trick in tricks:
            maker.out = self._gone_out(remarks)
            is_last = trick is tricks[-1]
            self._add(trick, maker, is_last, may_stop=is_last and not _goes_on_untold(told))
            remarks += trick.remarks
        if self._rules.finish != "none":
            self._line.placings = self._placings(remarks)
        self._close(told.ending, remarks)
        return self._line

    def _placings(self, remarks: Sequence[Remark]) -> list[int]:
        """From the first, as far as each is told."""
        placings = []
        for place in PLACINGS:
            seats = self._gone_out([remark for remark in remarks if remark.says(place)])
            if not seats:
                break
            placings.append(seats[0])
        return placings

    def _gone_out(self, remarks: Sequence[Remark]) -> list[int]:
        """Only bombs let one player run out of cards before the others."""
        about_it = [remark for remark in remarks if remark.people and remark.says("goes_out")]
        return [seat for remark in about_it for seat in self._sides.seats_of(remark) if self._rules.bombs != "none"]

    def _add(self, trick: ToldTrick, maker: TrickMaker, is_last: bool, may_stop: bool) -> None:
        line, marker = self._line, trick.marker
        from_end = marker.from_end or (self._from_end and self._from_end - 1) or None
        cards_left = marker.cards_left or self._cards_left
        if is_last and _ends_the_hand(trick):
            from_end = 1
        if self._from_end == 1:
            self._inquiry.doubt(trick.plays[0].told.clause.span, "after_the_last", [])
        if trick.is_abrupt:
            self._inquiry.doubt(trick.plays[0].told.clause.span, "new_trick", [Choice("yes", "new_trick")])
        gap = self._gap_before(trick, from_end)
        self._take_totals(self._with_early_totals_placed(trick.since, gap, from_end), gap)
        former = line.items[-1].plays[0].seat if line.items and isinstance(line.items[-1], MadeTrick) else None
        made = maker.made(trick, self._due, former, may_stop and from_end != 1)
        if made.plays[0].seat not in self._due and _LED_OUT_OF_TURN not in self._says:
            self._wrong_leader(made)
        line.items.append(made)
        self._due = made.winners
        self._number = marker.number or (None if self._number is None else self._number + 1)
        self._from_end = from_end
        if cards_left:
            self._cards_left = max(0, cards_left - len(made.plays[0].cards))
            self._from_end = None if self._cards_left else 1

    def _gap_before(self, trick: ToldTrick, from_end: int | None) -> Untold | None:
        number, first = trick.marker.number, trick.plays[0]
        if self._is_an_ending:
            return None
        if number and number <= (self._number or len(self._line.tricks)):
            self._inquiry.doubt(first.told.clause.span, "trick_again", [], count=number)
        if number and self._number is not None:
            return Untold(number - self._number - 1) if number > self._number + 1 else None
        is_said = any(isinstance(each, Gap) for each in trick.since)
        if (from_end and self._from_end == from_end + 1) or (self._cards_left and not is_said):
            return None
        if self._line.items:
            previous = self._line.tricks[-1].told.marker.number
            skips = number and not (previous and number == previous + 1)
            return Untold() if is_said or from_end or skips else None
        has_points = any(isinstance(each, Total) and each.amount and each.says("so_far") for each in trick.since)
        is_bankers_lead = first.seat in (None, self._sides.seating.banker) or _LED_OUT_OF_TURN in self._says
        return Untold() if is_said or from_end or has_points or not is_bankers_lead else None

    def _with_early_totals_placed(
        self, told: Sequence[Gap | Total], gap: Untold | None, tricks_after: int | None
    ) -> list[Gap | Total]:
        """前五轮闲家20分 says nothing of the later part of the gap. Returns what is left to place."""
        if gap is None:
            return list(told)
        gap_ends = self._rules.hand_size - (tricks_after or 0)
        if gap.count and self._number is not None:
            gap_ends = self._number + gap.count
        left: list[Gap | Total] = []
        for each in told:
            if isinstance(each, Total) and _is_counted_before(each, gap_ends):
                self._place_early(each, gap)
            else:
                left.append(each)
        return left

    def _place_early(self, total: Total, gap: Untold) -> None:
        line = self._line
        count = None if total.after_trick is None or self._number is None else total.after_trick - self._number
        if count is None or count > 0:
            line.items.append(Untold(count))
            gap.count = gap.count - count if gap.count and count else None
            self._number = total.after_trick
        line.totals.append((len(line.items), total))

    def _take_totals(self, told: Sequence[Gap | Total], gap: Untold | None) -> None:
        """A total that is told ahead of the gap stands ahead of it."""
        line = self._line
        before = len(line.items)
        if gap:
            line.items.append(gap)
            self._due = list(SEATS)
            self._number = self._number + gap.count if gap.count and self._number is not None else None
        for place, total in enumerate(told):
            if isinstance(total, Total):
                gap_follows = any(isinstance(each, Gap) and each.is_certain for each in told[place:])
                is_ahead = gap_follows and before and not total.says("before")
                line.totals.append((before if is_ahead else len(line.items), total))

    def _wrong_leader(self, made: MadeTrick) -> None:
        winners = [self._sides.names()[seat - 1] or str(seat) for seat in self._due]
        choices = [Choice("gap", "tricks_between"), Choice(_LED_OUT_OF_TURN, "led_out_of_turn")]
        span = made.told.plays[0].told.clause.span
        answer = self._inquiry.doubt(span, "wrong_leader", choices[self._is_an_ending :], names=winners)
        if answer != _LED_OUT_OF_TURN and not self._is_an_ending:
            self._line.items.append(Untold())
            self._number = None

    def _close(self, ending: Sequence[Gap | Total], remarks: Sequence[Remark]) -> None:
        line = self._line
        led = sum(len(trick.plays[0].cards) for trick in line.tricks)
        is_whole = bool(line.tricks) and len(line.tricks[-1].plays) == len(SEATS) and led == self._hand_size
        if (is_whole and self._rules.bombs == "none") or (is_whole and self._from_end == 1):
            self._drop_empty_gaps()
        reaches_the_end = self._from_end == 1 or self._number == self._rules.hand_size or is_whole
        line.is_finished = reaches_the_end and line.has_gaps
        last = LastTrickTold(remarks, self._rules, self._sides)
        if reaches_the_end:
            self._take_totals(ending, None)
            last.settle(line.tricks[-1], self._inquiry)
            return
        totals = [each for each in ending if isinstance(each, Total)] + [total for _, total in line.totals]
        is_forgotten = any(isinstance(each, Gap) and each.is_certain for each in ending)
        is_final = [total for total in totals if not total.says("so_far", "before")]
        says_it_ended = any(total.says("at_the_end", "finally", "including") for total in is_final)
        jumps = is_forgotten or not line.items or any(isinstance(each, Gap) for each in ending)
        line.is_finished = not self._is_an_ending and bool(last.endings or says_it_ended or (is_final and jumps))
        stretch = Untold() if line.is_finished or is_forgotten else None
        self._take_totals(self._with_early_totals_placed(ending, stretch, 0), stretch)
        if stretch and last.endings:
            stretch.last_trick, stretch.won_with = last.side(), last.shape()

    def _drop_empty_gaps(self) -> None:
        line = self._line
        line.totals = [(sum(isinstance(item, MadeTrick) for item in line.items[:place]), t) for place, t in line.totals]
        line.items = [*line.tricks]


def _is_counted_before(total: Total, trick: int) -> bool:
    return total.says("midway") if total.after_trick is None else total.after_trick < trick


def _ends_the_hand(trick: ToldTrick) -> bool:
    """A dig that is told in one breath with the plays."""
    sentence = trick.plays[-1].told.clause.sentence
    told = (*trick.remarks, *(play.told for play in trick.plays))
    in_one_breath = [each for each in told if each.clause.sentence == sentence and not each.says("finally", "later")]
    return any(each.says("digs", "guards") for each in in_one_breath) and trick.marker.number != 1


def _goes_on_untold(told: Grouped) -> bool:
    """Whether play went on after the last told play, so that its trick was finished."""
    earlier = [each for trick in told.tricks for each in trick.since if isinstance(each, Total)]
    return (
        any(each.is_certain if isinstance(each, Gap) else not each.says("so_far") for each in told.ending)
        or any(remark.says("digs", "guards") for remark in told.remarks)
        or any(total.says("at_the_end", "finally", "including") for total in earlier)
    )
