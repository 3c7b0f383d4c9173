"""The choices in a recorded hand: what the seat knew at each, and why some cannot be judged."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal, NamedTuple, TypeAlias

from replay.analysis.seat_view import Kitty, SeatView, SeenPlay, SeenTrick, Sighting
from replay.cards import ANY_CARD, Cards, all_named, is_named, points
from replay.record.numbering import trick_numbers
from replay.record.parts import Forgotten, MissedTrick, Play, Trick
from replay.record.step import Step
from replay.referee.burials import last_to_bury
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick, Span
from replay.referee.positions import Position, hand_sizes, positions, table_at
from replay.referee.seating import starting_sizes
from replay.referee.table import Table
from replay.referee.variations import next_step
from replay.rules.order import Order
from replay.rules.plays import legal_follows
from replay.rules.seats import ROUND_FROM, SEATS
from replay.rules.units import read_lead
from replay.rules.vague import sure_suit, trick_choices

Obstacle: TypeAlias = Literal[
    "missed", "hidden", "vague_play", "vague_lead", "kitty", "violation", "irregular", "no_deal", "too_long", "stopped"
]
LARGEST_HAND = 33  # that the kernel has room for


class Choice(NamedTuple):
    """A moment at which a seat had to choose. `played` is None where the record stops; a throw counts as attempted.

    `table` has all four hands open, where the record gives them.
    """

    at: Step
    view: SeatView
    played: Cards | None
    table: Table | None


def choices_in(judgement: Judgement) -> Iterator[tuple[Step, Choice | Obstacle | None]]:
    """For each step: its choice, or why it cannot be judged, or None if the play was forced."""
    steps = positions(judgement.hand)
    if not steps:
        return
    reader = _Reader(judgement, steps[0])
    for before, after in pairwise(steps):
        if after.plays:
            at = Step.play(after.trick, after.plays[-1].seat)
            yield at, reader.choice(before, at, after.plays[-1])
        else:
            first = before.trick + before.trick_over
            yield from ((Step.play(number, None), "missed") for number in range(first, after.trick + 1))
    due = None if judgement.complete else next_step(steps[-1])
    choice = reader.choice(steps[-1], due, None) if due else None
    # A record that simply breaks off has not left out a play.
    if due and not (choice == "hidden" and judgement.hand.tricks):
        yield due, choice


def choice_due(judgement: Judgement) -> tuple[Step, Choice | Obstacle | None] | None:
    """For the play that is due where the record stops. None if the hand is over, or it is open whose turn it is."""
    steps = positions(judgement.hand)
    due = next_step(steps[-1]) if steps and not judgement.complete else None
    return (due, _Reader(judgement, steps[0]).choice(steps[-1], due, None)) if due else None


def is_ending(judgement: Judgement) -> bool:
    """Whether the record starts at some later trick, with all four hands laid out to be solved."""
    start = judgement.hand.position
    return start is not None and max(map(len, start.hands)) < judgement.rules.hand_size


def _seen(order: Order, plays: Sequence[Play]) -> tuple[SeenPlay, ...]:
    """A whole trick as it is recorded, since a card is called small beside the cards that follow it too."""
    told = trick_choices(order, [play.cards for play in plays])
    return tuple(
        SeenPlay(play.seat, play.cards, each, play.attempt or ()) for play, each in zip(plays, told, strict=True)
    )


def _least_cards(gap: Trick) -> int:
    return (gap.count or 0) if isinstance(gap, Forgotten) else 1


class _Reader:
    def __init__(self, judgement: Judgement, start: Position) -> None:
        self._judgement, self._hand, self._order = judgement, judgement.hand, judgement.order
        self._start = start
        self._banker = judgement.contract.banker or 0
        self._sizes = starting_sizes(self._hand, judgement.rules, self._banker)
        self._burier = last_to_bury(self._hand, self._banker)
        self._numbers = trick_numbers(self._hand)
        self._told = [_seen(self._order, trick) if isinstance(trick, tuple) else () for trick in self._hand.tricks]

    def choice(self, before: Position, at: Step, play: Play | None) -> Choice | Obstacle | None:
        seat, index = at.seat or 0, self._numbers.index(at.trick)
        on_table = () if before.trick_over or not before.plays else self._told[index][: len(before.plays)]
        sizes, hand = self._hand_sizes(before, index), before.hands[seat - 1]
        if any(Step.play(violation.trick, violation.seat) == at for violation in self._judgement.violations):
            return "violation"
        if play and len(play.cards) == sizes[seat - 1] and (on_table or len(play.cards) == 1):
            return None
        if len(hand) != sizes[seat - 1] or not all_named(hand):
            return "hidden"
        view = self._view(before, seat, index, on_table, sizes)
        if obstacle := self._obstacle(view, before):
            return obstacle
        if play and view.lead and len(list(islice(legal_follows(view.order, view.lead, hand), 2))) == 1:
            return None
        played = play and (play.attempt or play.cards)
        if played and not all_named(played):
            return "vague_play"
        return Choice(at, view, self._order.sorted(played) if played else None, self._open_table(view, before))

    def _hand_sizes(self, position: Position, index: int) -> Sequence[int | None]:
        """None where a gap hides one."""
        hand, judgement = self._hand, self._judgement
        none_missed_later = all(self._told[index:])
        is_plain = judgement.rules.bombs == "none" and not judgement.violations
        if hand.finished and none_missed_later and is_plain and not position.recalled_sizes:
            return [len(cards) for cards in position.hands]  # every card was played, so these are the whole hands
        return hand_sizes(position)

    def _obstacle(self, view: SeatView, position: Position) -> Obstacle | None:
        if self._hand.position and self._judgement.kitty_points is None:
            return "kitty"
        if max(self._sizes.values()) > LARGEST_HAND:
            return "too_long"
        due = [seat for seat in ROUND_FROM[view.leader] if view.counts[seat - 1] or seat in _seats(view)]
        in_turn = due[: len(view.on_table) + 1] == [*_seats(view), view.seat]
        if not in_turn or position.turn not in (None, view.seat):
            return "irregular"
        if not view.on_table:
            return None
        led = view.on_table[0].cards
        if all_named(led):
            return "irregular" if read_lead(view.order, led).kind == "illegal" else None
        is_clear = len(led) == 1 and sure_suit(view.order, view.on_table[0].told)
        return None if is_clear else "vague_lead"

    def _view(
        self, position: Position, seat: int, index: int, on_table: tuple[SeenPlay, ...], sizes: Sequence[int | None]
    ) -> SeatView:
        hand, judgement = self._hand, self._judgement
        left = dict(self._sizes)
        for play in (play for plays in (*self._told[:index], on_table) for play in plays):
            left[play.seat] -= len(play.cards)
        # Where a gap hides the size of a hand, it took as many cards from it as from this seat's.
        own_in_gaps = left[seat] - len(position.hands[seat - 1])
        counts = [
            max(0, left[other] - own_in_gaps) if size is None else size
            for other, size in zip(SEATS, sizes, strict=True)
        ]
        in_gaps = {other: left[other] - counts[other - 1] for other in SEATS}
        starting_points = hand.position.defender_points if hand.position else 0
        number = self._numbers[index]
        return SeatView(
            self._order,
            self._banker,
            judgement.contract.bid,
            seat,
            position.hands[seat - 1],
            tuple(counts),
            self._deck(),
            self._kitty(seat),
            tuple(self._tricks(index, in_gaps)),
            on_table,
            tuple(self._sightings(seat, (*self._told[:index], on_table))),
            starting_points,
            self._points_before(index, position),
            sum(fine.points for fine in judgement.fines if fine.trick < number + bool(on_table)),
            self._seats_out(position, index, counts, on_table),
        )

    def _deck(self) -> Cards:
        """Whoever sat through the earlier tricks of an ending saw the cards that it leaves out."""
        if self._hand.position is None:
            return self._judgement.rules.deck
        return self._order.sorted((*sum(self._hand.position.hands, ()), *self._named_kitty()))

    def _named_kitty(self) -> Cards:
        kitty = self._judgement.kitty or ()
        return kitty if all_named(kitty) else ()

    def _kitty(self, seat: int) -> Kitty:
        judgement, named = self._judgement, self._named_kitty()
        if self._hand.position and not named:
            return Kitty(self._burier, (), judgement.kitty_points)
        size = len(self._deck()) - sum(self._sizes.values())
        if seat != self._burier:
            return Kitty(self._burier, (ANY_CARD,) * size)
        return Kitty(self._burier, self._order.sorted(judgement.kitty or (ANY_CARD,) * size), judgement.kitty_points)

    def _tricks(self, end: int, in_gaps: dict[int, int]) -> Iterator[SeenTrick]:
        """A gap takes a card from each seat for each of its tricks, and the first gap takes the cards left over."""
        tricks = self._hand.tricks[:end]
        gaps = [trick for trick in tricks if not isinstance(trick, tuple)]
        owed_later = sum(map(_least_cards, gaps))
        is_split_sure = len(gaps) == 1 or all(count == owed_later for count in in_gaps.values())
        left = dict(in_gaps)
        for trick, told, result in zip(tricks, self._told, self._judgement.tricks, strict=False):
            winners = result.possible_winners if isinstance(result, RecalledTrick) else (result.winner,)
            if told:
                yield SeenTrick(told, winners)
                continue
            owed_later -= _least_cards(trick)
            plays = tuple(
                SeenPlay.alone(self._order, seat, (ANY_CARD,) * (left[seat] - owed_later))
                for seat in SEATS
                if left[seat] > owed_later
            )
            left = {seat: min(count, owed_later) for seat, count in left.items()}
            if isinstance(trick, MissedTrick) and is_split_sure:
                yield SeenTrick(plays, winners, True, trick.points)
            else:
                yield SeenTrick(plays, SEATS, True)

    def _sightings(self, viewer: int, tricks: Sequence[tuple[SeenPlay, ...]]) -> Iterator[Sighting]:
        """Its own first hand, cards shown before play, and throws that were sent back."""
        hand = self._hand
        yield Sighting(viewer, 0, tuple(filter(is_named, self._start.hands[viewer - 1])))
        shows = [(call.seat, call.cards) for call in (*(hand.calls or ()), *hand.exchanges)]
        shows += [(self._banker, (hand.shown,))] if hand.shown else []
        # What an earlier burier showed may have passed through the kitty to another seat.
        earlier_buriers = {self._banker, *(exchange.seat for exchange in hand.exchanges[:-1])} if hand.exchanges else ()
        last_show = len(shows) - 1 - bool(hand.shown)
        for turn, (seat, cards) in enumerate(() if hand.position else shows):
            if seat not in earlier_buriers or turn == last_show:
                yield Sighting(seat, 0, cards, may_be_buried=seat == self._burier)
        for index, plays in enumerate(tricks):
            yield from (
                Sighting(play.seat, index, play.attempt) for play in plays if play.attempt and all_named(play.attempt)
            )

    def _points_before(self, index: int, position: Position) -> Span:
        """The score lay on the table, so whatever the record tells of it the seat knew."""
        last = self._judgement.tricks[index - 1] if index else None
        if isinstance(last, RecalledTrick):
            return last.running_total
        return Span(position.defender_points or 0, position.defender_points or 0)

    def _seats_out(
        self, position: Position, index: int, counts: Sequence[int], on_table: Sequence[SeenPlay]
    ) -> tuple[int, ...]:
        """In the order in which they went out."""
        playing = {play.seat for play in on_table}
        gone = [seat for seat in SEATS if not counts[seat - 1] and seat not in playing]
        if len(gone) < 2:
            return tuple(gone)
        last_played = [play.seat for plays in reversed(self._told[:index]) for play in reversed(plays)]
        by_last_play = list(dict.fromkeys(last_played))[::-1]
        before_the_record = [seat for seat in (*(self._hand.finish_order or ()), *SEATS) if not self._sizes[seat]]
        ranking = [*before_the_record, *table_at(position).out, *by_last_play, *SEATS]
        return tuple(sorted(gone, key=ranking.index))

    def _open_table(self, view: SeatView, position: Position) -> Table | None:
        kitty_points, so_far = self._judgement.kitty_points, view.defender_points.exact
        known = [*position.hands, *(play.cards for play in view.on_table)]
        is_open = tuple(map(len, position.hands)) == view.counts and all(map(all_named, known))
        if not is_open or kitty_points is None or so_far is None:
            return None
        hands = {seat: list(cards) for seat, cards in zip(SEATS, position.hands, strict=True)}
        for play in view.on_table:
            hands[play.seat] += play.cards
        table = Table(view.order, view.banker, hands, view.leader)
        table.burier, table.out = self._burier, list(view.out)
        table.defender_points = so_far + view.fines
        table.banker_points = view.order.rules.deck_points - kitty_points - so_far - sum(map(points, known))
        for play in view.on_table:
            table.play(play.cards)
        return table


def _seats(view: SeatView) -> list[int]:
    return [play.seat for play in view.on_table]
